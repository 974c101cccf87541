"""Each refusal as a short line that says why, and what to do next."""

import math

from bot.casino import refusals as no
from bot.casino.table import Table
from bot.casino.table_refusals import NotYourTurn, Outdated
from bot.game import Move, Phase
from bot.game.hand import INSURANCE_MOVES, MAX_HANDS
from bot.game.shoe import MAX_LUCK
from bot.match.match import MOST_PLAYERS
from bot.render import words
from bot.render.from_table import names_at
from bot.render.page import Button, Style

_SOLO = "**Play solo** deals you a hand at a table of your own, for your own chips."
_LINES: dict[type[no.Refusal], str] = {
    no.NoRound: "No round is being played here. Type `/blackjack` to start one.",
    no.NotSeated: "You're not in this round. Type `/blackjack` to play.",
    no.NotDealt: "The cards aren't out yet. Press **Deal** when everyone is in.",
    no.AlreadyIn: "You're already in at this table. `/blackjack` brings it to the bottom.",
    no.OldResult: "That round is over. Press **Play again** on the newest result, or type "
    "`/blackjack`.",
    no.NotYourTable: "That is someone else's solo table. For your own: `/blackjack solo:True`.",
    no.NotInLine: "You're not in line any more. To play alone, type `/blackjack solo:True`.",
    no.PlayingSolo: "Finish your solo hand here first. `/blackjack` brings it to the bottom.",
    no.PlayingShared: "You have cards at this channel's shared table. Play solo when that round "
    "is over.",
    no.BadLuck: f"A luck word is one line of up to {MAX_LUCK} characters, like `luck:clover`.",
    no.HintsOff: "Hints are off in this server. After the round, `/review` shows the best moves.",
    no.DailyOff: "Daily chips are off in this server. If you run out, `/chips` tops you up.",
    no.ChipsStaked: "You have chips on a table. Try again when that round is over; "
    "before the deal, `/leave` takes your bet back.",
    no.NotInRound: "You didn't play in that round. Type `/review` alone for your last one.",
    no.Expired: "That confirmation is out of date, so nothing changed. Type the command again.",
    no.SeasonOver: "A new season has already begun, and that can't be undone.",
    no.AlreadyForgotten: "Your data was already deleted, and that can't be undone.",
    no.NotBanned: "That player isn't banned here, so nothing changed.",
    no.NothingToTake: "That player has no chips to take, so nothing changed. Any on a table can be "
    "taken once their round is over.",
    no.NoMatch: "That match is over. Type `/match` for a new one, or `/blackjack`.",
    no.MatchFull: f"This match is full, with {MOST_PLAYERS} players. {_SOLO}",
    no.MatchDecided: "The match is decided, and its podium is on its way.",
    no.InMatch: "You're in a match, so that has to wait until it is over. `/blackjack` in its "
    "channel brings you its board, and `/leave` takes you out of it.",
    no.NotStarted: "The match hasn't started yet. Bets come once it has.",
    no.SignedUp: "You're in the match already.",
    no.NotSignedUp: "You haven't joined this channel's match. Type `/match` to play in it.",
    no.TooFewPlayers: "A match takes two. Start it once a friend has pressed **Join**.",
    no.RoundInPlay: "A round is being played here. Type `/match` again when its result is up.",
    no.BetsDown: "Others have bets on the next round here, so only they can call a match. "
    "Join them with `/blackjack`, or use another channel.",
    no.BetsClosed: "The cards are out, so that bet wasn't taken. If there is another round, bet "
    "on this one's result.",
    no.BetweenRounds: "There is no hand to play just now. The match's board says what comes next.",
}
_NEEDS = {
    Move.DOUBLE: "You can double only on your first two cards, and after a split only if this "
    "server allows it.",
    Move.SPLIT: f"You can split only two cards of equal value, into at most {MAX_HANDS} hands.",
    Move.SURRENDER: "You can surrender only as your first move, and only if this server allows it.",
}


def explain(refusal: no.Refusal) -> str:
    match refusal:
        case Outdated(table, user):
            return _outdated(table, user)
        case NotYourTurn(table, seat):
            return _not_your_turn(table, seat)
        case no.WaitingForSeat(place):
            return (
                f"You're number {place} in line for a seat. `/leave` returns your bet, and "
                "`/blackjack solo:True` deals it now."
            )
        case no.NotAllowed(move, legal):
            return f"{_why_not(move, legal)} {_choose(legal)}"
        case no.CannotPay(move, cost, balance):
            instead = "Choose **No insurance**." if move is Move.INSURE else "You can hit or stand."
            return (
                f"You need {cost:,} more chips on the table to {move}, and you have {balance:,}. "
                + instead
            )
        case no.BadBet():
            return _bad_bet(refusal)
        case no.BetRaised(usual, low):
            return (
                f"The smallest bet here is now {low:,}, and your last was {usual:,}, so nothing is "
                f"staked yet. Play for more? Give your bet with **Change bet**, or add "
                f"`bet:{low}` to your `/blackjack`."
            )
        case no.MatchOn(was_in):
            why = "Your part in this match is over" if was_in else "A match has begun without you"
            return f"{why}. {_SOLO}"
        case no.MatchJustEnded(opens_at):
            return (
                "The match has just ended, so that bet wasn't taken. To play for your own chips, "
                f"type `/blackjack` alone now, or give the bet again {words.countdown(opens_at)}."
            )
        case no.BadSetting(problem):
            return f"Nothing changed: {words.plain(problem)}."
        case no.DailyClaimed(next_at):
            return f"You've had today's chips. The next ones come {words.countdown(next_at)}."
        case no.NoDailyYet(until):
            return (
                "You used `/forget` less than a day ago, so your next daily chips come "
                f"{words.countdown(until)}."
            )
        case no.Banned(math.inf):
            return "A server manager has banned you from blackjack here. Only they can lift that."
        case no.Banned(until):
            return f"A server manager has banned you from blackjack here until {words.date(until)}."
        case no.OnBreak(until):
            return f"You're on a break here until {words.date(until)}. Nobody can end it sooner."
        case no.NotOver(number, None):
            return f"Round {number} isn't over yet. Ask again when its result is up."
        case no.NotOver(number, last):
            return (
                f"Round {number} isn't over yet. Ask again when its result is up, or add "
                f"`round:{last}` for the last one that you finished."
            )
        case no.NoRecord(None):
            return "You haven't finished a round here yet. Type `/blackjack` to play one."
        case no.NoRecord(number):
            return f"This server has no finished round {number}. A board's title has its number."
    return _LINES[type(refusal)]


def way_out(refusal: no.Refusal) -> list[Button]:
    left_out = isinstance(refusal, no.MatchOn | no.MatchFull)
    return [Button("go_solo", "Play solo", Style.GO)] * left_out


def _outdated(table: Table | None, user: int) -> str:
    moved_on = "That did nothing, as the table may have moved on since you saw it."
    if table and table.has_open_hand(user) and (round_ := table.live_round):
        seat = table.seat_of(user) or 0
        hand = words.against(round_.hand_in_play(seat).cards, round_.upcard)
        choose = f" {_choose(round_.legal_moves(seat))}" if seat in round_.to_act else ""
        return f"{moved_on} You have {hand}.{choose}"
    return f"{moved_on} Take a look, and go from there."


def _not_your_turn(table: Table, seat: int) -> str:
    who = words.listed([words.bold(names_at(table)[player.id]) for player in table.to_act])
    round_ = table.round
    if round_ is None or round_.phase is Phase.INSURANCE:
        return f"You've answered the insurance question. We're waiting for {who}."
    if table.seats[seat].away or all(hand.done for hand in round_.seats[seat].hands):
        return f"It's {who}'s turn. Your hand is finished, and is settled when the round ends."
    before = range(round_.to_act[0], seat)
    ahead = sum(not (table.seats[n].away or round_.seats[n].hands[-1].done) for n in before)
    when = "next" if ahead == 1 else f"in {ahead} turns"
    return f"It's {who}'s turn. You're up {when}. To choose now, press the move's button."


def _why_not(move: Move, legal: tuple[Move, ...]) -> str:
    if legal == INSURANCE_MOVES:
        return "The dealer shows an ace, so insurance comes first."
    return _NEEDS.get(move, "Insurance is offered only right after the deal, under an ace.")


def _choose(legal: tuple[Move, ...]) -> str:
    return f"Choose {words.listed([f'**{words.MOVES[move]}**' for move in legal], 'or')}."


def _bad_bet(bet: no.BadBet) -> str:
    limits = f"Bets here go from {bet.low:,} to {bet.high:,}"
    if bet.chips < bet.low:
        return (
            f"{limits}, and you have {words.chips(bet.chips)} free. "
            "The rest are staked, so try again when that round is over."
        )
    if bet.ambiguous:
        cause = "That can be read in two ways, so write it in plain digits."
    elif bet.amount is None:
        cause = "I can't read that as a bet."
    elif bet.amount < bet.low:
        cause = "That bet is too small."
    else:
        cause = "That bet is too big."
    return (
        f"{cause} {limits}, and you have {words.chips(bet.chips)}. "
        f"For example: `{min(5 * bet.low, bet.high, bet.chips)}`, `half` or `all`."
    )
