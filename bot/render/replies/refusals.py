"""The message for each refusal, which says why and what to do next."""

import math

from bot.casino import refusals as no
from bot.casino.table.dealt_round import DealtRound
from bot.casino.table.model import Table
from bot.casino.table.refusals import NotYourTurn, Outdated
from bot.game import Move, Phase
from bot.game.hand import INSURANCE_MOVES, MAX_HANDS
from bot.game.shoe import MAX_LUCK
from bot.language import N_, Language
from bot.language.bets import share_words
from bot.match.match import MOST_PLAYERS
from bot.render import presses, words
from bot.render.board.from_table import names_at
from bot.render.page import Button, Style
from bot.render.replies import bet_choices
from bot.render.replies.private_events import daily_waiting, play_solo

_LINES: dict[type[no.Refusal], str] = {
    no.NoRound: N_("No round is being played here. Type `/blackjack` to start one."),
    no.NotSeated: N_("You're not in this round. Type `/blackjack` to play."),
    no.NotDealt: N_("The cards aren't out yet. Press **{Deal}** when everyone is in."),
    no.AlreadyIn: N_("You're already in at this table. `/blackjack` brings it to the bottom."),
    no.OldResult: N_(
        "That round is over. Press **{Play_again}** on the newest result, or type `/blackjack`."
    ),
    no.NotYourTable: N_("That is someone else's solo table. For your own: `/blackjack solo:True`."),
    no.NotInQueue: N_("That bet has left the queue. To play alone, type `/blackjack solo:True`."),
    no.PlayingSolo: N_("Finish your solo hand here first. `/blackjack` brings it to the bottom."),
    no.PlayingShared: N_(
        "You have cards at this channel's shared table. Play solo when that round is over."
    ),
    no.HintsOff: N_(
        "Hints are off in this server. After the round, `/review` shows the best moves."
    ),
    no.OldSeasonBet: N_(
        "A new season has begun since you opened that form, so the bet wasn't taken. "
        "You're back to the starting chips: bet again."
    ),
    no.NotInRound: N_("You didn't play in that round. Type `/review` alone for your last one."),
    no.Expired: N_("That confirmation is out of date, so nothing changed. Type the command again."),
    no.SeasonOver: N_("A new season has already begun, and that can't be undone."),
    no.AlreadyForgotten: N_("Your data was already deleted, and that can't be undone."),
    no.NotBanned: N_("That player isn't banned here, so nothing changed."),
    no.NothingToTake: N_(
        "That player has no chips to take, so nothing changed. Any on a table can be taken once "
        "their round is over."
    ),
    no.NoMatch: N_("That match is over. Type `/match` for a new one, or `/blackjack`."),
    no.MatchDecided: N_("The match is decided, and its podium is on its way."),
    no.InMatch: N_(
        "You're in a match, so that has to wait until it is over. `/blackjack` in its channel "
        "brings you its board, and `/leave` takes you out of it."
    ),
    no.NotStarted: N_("The match hasn't started yet. Bets come once it has."),
    no.SignedUp: N_("You're in the match already."),
    no.NotSignedUp: N_("You haven't joined this channel's match. Type `/match` to play in it."),
    no.TooFewPlayers: N_("A match takes two. Start it once a friend has pressed **{Join}**."),
    no.RoundInPlay: N_("A round is being played here. Type `/match` again when its result is up."),
    no.BetsDown: N_(
        "Others have bets on the next round here, so only they can call a match. "
        "Join them with `/blackjack`, or use another channel."
    ),
    no.OldBet: N_(
        "That bet was for an earlier round, so it wasn't taken. Bet on the match's newest board."
    ),
    no.BetsClosed: N_(
        "The cards are out, so that bet wasn't taken. If there is another round, bet on this "
        "one's result."
    ),
    no.NoTournament: N_(
        "This channel has no tournament. A server manager can start one with "
        "`/casino tournament start`."
    ),
    no.TournamentOn: N_(
        "This channel has a tournament already. Use another channel, or end it with "
        "`/casino tournament stop`."
    ),
    no.OnlyTournament: N_(
        "No round is being played here. To call the tournament off, type `/casino tournament stop`."
    ),
    no.TournamentOver: N_("That tournament is over. `/tournament` enters any new one here."),
    no.TournamentReplaced: N_(
        "That tournament has ended since you asked, and this channel has a new one or a repeat. "
        "To stop that too, type the command again."
    ),
    no.EntryForgotten: N_(
        "You deleted your entry with `/forget`, and each player enters a tournament only once. "
        "You can enter the next one."
    ),
    no.TournamentTakesButtons: N_(
        "A tournament is played with the buttons, and you can stop whenever you like. "
        "`/tournament` brings your board back."
    ),
    no.BetweenRounds: N_(
        "There is no hand to play just now. The match's board says what comes next."
    ),
}
_NEEDS = {
    Move.DOUBLE: N_(
        "You can double only on your first two cards, and after a split only if this server "
        "allows it."
    ),
    # Translators: {most} is 4.
    Move.SPLIT: N_("You can split only two cards of equal value, into at most {most} hands."),
    Move.SURRENDER: N_(
        "You can surrender only as your first move, and only if this server allows it."
    ),
}


def explain(tr: Language, refusal: no.Refusal) -> str:
    match refusal:
        case Outdated(table, user):
            return _outdated(tr, table, user)
        case NotYourTurn(table, dealt, seat):
            return _not_your_turn(tr, table, dealt, seat)
        case no.WaitingForSeat(place):
            return tr(
                "You're number {place} in the queue. `/leave` returns your bet, and "
                "`/blackjack solo:True` deals it now.",
                place=place,
            )
        case no.NotAllowed(move, legal):
            return f"{_why_not(tr, move, legal)} {_choose(tr, legal)}"
        case no.CannotPay(move, cost, balance):
            return _cannot_pay(tr, move, cost, balance)
        case no.BadBet():
            return _bad_bet(tr, refusal)
        case no.BadLuck():
            return tr.plural(
                "A luck word is one line of up to {n} character, like `luck:clover`.",
                "A luck word is one line of up to {n} characters, like `luck:clover`.",
                MAX_LUCK,
            )
        case no.ChooseBet():
            return bet_choices.question(tr, refusal)
        case no.NotYourMatch(caller):
            return tr(
                "Only {name} or a server manager can start this match early. "
                "It begins by itself when its countdown ends.",
                name=words.bold(tr, caller),
            )
        case no.MatchOn() | no.MatchFull():
            return _left_out(tr, refusal)
        case no.MatchJustEnded(opens_at):
            return tr(
                "The match has just ended, so that bet wasn't taken. To play for your own chips, "
                "type `/blackjack` alone now, or give the bet again {when}.",
                when=words.countdown(opens_at),
            )
        case no.SeasonJustBegan(opens_at):
            return tr(
                "A new season has just changed everyone's chips, so that bet wasn't taken. "
                "Give it as a number now, or give it again {when}.",
                when=words.countdown(opens_at),
            )
        case no.ChipsStaked(channel):
            return tr(
                "You have chips on a table in {channel}. Finish that round first: `/blackjack` "
                "there shows it. Before the deal, `/leave` there takes your bet back.",
                channel=f"<#{channel}>",
            )
        case no.TooFewChips(low, chips, int(channel)):
            return tr.plural(
                "The smallest bet here is {low}, and you have {n} chip free. The rest are staked "
                "in {channel}, so finish that round first: `/blackjack` there shows it.",
                "The smallest bet here is {low}, and you have {n} chips free. The rest are staked "
                "in {channel}, so finish that round first: `/blackjack` there shows it.",
                chips,
                low=low,
                channel=f"<#{channel}>",
            )
        case no.TooFewChips(low, chips, _, daily):
            too_few = tr.plural(
                "The smallest bet here is {low}, and you have {n} chip. "
                "Ask a server manager for chips, or for a lower `min_bet`.",
                "The smallest bet here is {low}, and you have {n} chips. "
                "Ask a server manager for chips, or for a lower `min_bet`.",
                chips,
                low=low,
            )
            return f"{too_few} {daily_waiting(tr, daily)}" if daily else too_few
        case no.NotOpenYet(opens_at):
            return tr("The next tournament here opens {when}.", when=words.countdown(opens_at))
        case no.OutOfRange(option, low, high, is_due_to_repeat):
            limits = tr(
                "Nothing changed: {option} goes from {low} to {high}.",
                option=f"`{option}`",
                low=low,
                high=high,
            )
            why = tr("A tournament must close before it repeats.")
            return f"{limits} {why}" if is_due_to_repeat else limits
        case no.LimitsCrossed(low, high):
            return tr(
                "Nothing changed: `min_bet` ({low}) is above `max_bet` ({high}).",
                low=low,
                high=high,
            )
        case no.DailyClaimed(next_at):
            return tr(
                "You've had today's chips. The next ones come {when}.",
                when=words.countdown(next_at),
            )
        case no.DailyOff(tops_up=True):
            return tr("Daily chips are off in this server. If you run out, `/chips` tops you up.")
        case no.DailyOff():
            return tr("Daily chips are off in this server. If you run out, ask a server manager.")
        case no.JustForgot(until):
            return tr(
                "You deleted your data here with `/forget`, so you can play again {when}, "
                "as a new player. `/practice` is open meanwhile.",
                when=words.countdown(until),
            )
        case no.Banned(math.inf):
            return tr(
                "A server manager has banned you from blackjack here. Only they can lift that."
            )
        case no.Banned(until):
            return tr(
                "A server manager has banned you from blackjack here until {date}.",
                date=words.date(until),
            )
        case no.OnBreak(until):
            return tr(
                "You're on a break here until {date}. Nobody can end it sooner.",
                date=words.date(until),
            )
        case no.NotOver(number, None):
            return tr(
                "Round {number} isn't over yet. Ask again when its result is up.",
                number=str(number),
            )
        case no.NotOver(number, last):
            return tr(
                "Round {number} isn't over yet. Ask again when its result is up, or add "
                "`round:{last}` for the last one that you finished.",
                number=str(number),
                last=str(last),
            )
        case no.NoRecord(None):
            return tr("You haven't finished a round here yet. Type `/blackjack` to play one.")
        case no.NoRecord(number):
            return tr(
                "This server has no finished round {number}. Each round's result gives its number.",
                number=str(number),
            )
    return tr(_LINES[type(refusal)])


def refusal_buttons(tr: Language, refusal: no.Refusal) -> list[Button]:
    if isinstance(refusal, no.ChooseBet):
        return bet_choices.buttons(tr, refusal)
    left_out = isinstance(refusal, no.MatchOn | no.MatchFull)
    return [Button(presses.PlaySolo(), play_solo(tr), Style.GO)] if left_out else []


def _left_out(tr: Language, refusal: no.MatchOn | no.MatchFull) -> str:
    if isinstance(refusal, no.MatchFull):
        why = tr.plural(
            "This match is full, with {n} player.",
            "This match is full, with {n} players.",
            MOST_PLAYERS,
        )
    elif refusal.was_in:
        why = tr("Your part in this match is over.")
    else:
        why = tr("A match has begun without you.")
    # Translators: {play_solo} is the button under this message.
    instead = tr(
        "**{play_solo}** deals you a hand at a table of your own, for your own chips.",
        play_solo=play_solo(tr),
    )
    return f"{why} {instead}"


def _outdated(tr: Language, table: Table | None, user: int) -> str:
    sentences = [tr("That did nothing, as the table may have moved on since you saw it.")]
    if table and table.has_open_hand(user) and (dealt := table.in_play):
        round_, seat = dealt.round, dealt.index_of(user) or 0
        hand = words.against(tr, round_.hand_in_play(seat).cards, round_.upcard)
        # Translators: {hand} is such as "8♠ 7♦ · 15 against 9♣".
        sentences.append(tr("You have {hand}.", hand=hand))
        if seat in round_.to_act:
            sentences.append(_choose(tr, round_.legal_moves(seat)))
    else:
        sentences.append(tr("Take a look, and go from there."))
    return " ".join(sentences)


def _not_your_turn(tr: Language, table: Table, dealt: DealtRound, seat: int) -> str:
    who = words.names(tr, [names_at(table)[player.id] for player in dealt.to_act], bold=True)
    round_ = dealt.round
    if round_.phase is Phase.INSURANCE:
        return tr("You've answered the insurance question. We're waiting for {names}.", names=who)
    if dealt.seats[seat].away or all(hand.done for hand in round_.seats[seat].hands):
        return tr(
            "It's {name}'s turn. Your hand is finished, and is settled when the round ends.",
            name=who,
        )
    before = range(round_.to_act[0], seat)
    ahead = sum(not (dealt.seats[n].away or round_.seats[n].hands[-1].done) for n in before)
    if ahead == 1:
        return tr(
            "It's {name}'s turn. You're up next. To choose now, press the move's button.", name=who
        )
    return tr.plural(
        "It's {name}'s turn. You're up in {n} turn. To choose now, press the move's button.",
        "It's {name}'s turn. You're up in {n} turns. To choose now, press the move's button.",
        ahead,
        name=who,
    )


def _why_not(tr: Language, move: Move, legal: tuple[Move, ...]) -> str:
    if legal == INSURANCE_MOVES:
        return tr("The dealer shows an ace, so insurance comes first.")
    if move in _NEEDS:
        return tr(_NEEDS[move], most=MAX_HANDS)
    return tr("Insurance is offered only right after the deal, under an ace.")


def _choose(tr: Language, legal: tuple[Move, ...]) -> str:
    *others, last = [f"**{words.move(tr, move)}**" for move in legal]
    # Translators: The labels of buttons.
    return tr("Choose {others} or {last}.", others=", ".join(others), last=last)


def _cannot_pay(tr: Language, move: Move, cost: int, balance: int) -> str:
    if move is Move.INSURE:
        return tr.plural(
            "You need {n} more chip on the table to insure, and you have {balance}. "
            "Choose **{No_insurance}**.",
            "You need {n} more chips on the table to insure, and you have {balance}. "
            "Choose **{No_insurance}**.",
            cost,
            balance=balance,
        )
    if move is Move.SPLIT:
        return tr.plural(
            "You need {n} more chip on the table to split, and you have {balance}. "
            "You can hit or stand.",
            "You need {n} more chips on the table to split, and you have {balance}. "
            "You can hit or stand.",
            cost,
            balance=balance,
        )
    return tr.plural(
        "You need {n} more chip on the table to double, and you have {balance}. "
        "You can hit or stand.",
        "You need {n} more chips on the table to double, and you have {balance}. "
        "You can hit or stand.",
        cost,
        balance=balance,
    )


def _bad_bet(tr: Language, bet: no.BadBet) -> str:
    if bet.chips < bet.low:
        return tr.plural(
            "Bets here go from {low} to {high}, and you have {n} chip free. "
            "The rest are staked, so try again when that round is over.",
            "Bets here go from {low} to {high}, and you have {n} chips free. "
            "The rest are staked, so try again when that round is over.",
            bet.chips,
            low=bet.low,
            high=bet.high,
        )
    if bet.ambiguous:
        cause = tr("That can be read in two ways, so write it in plain digits.")
    elif bet.amount is None:
        cause = tr("I can't read that as a bet.")
    elif bet.amount < bet.low:
        cause = tr("That bet is too small.")
    else:
        cause = tr("That bet is too big.")
    limits = tr.plural(
        "Bets here go from {low} to {high}, and you have {n} chip.",
        "Bets here go from {low} to {high}, and you have {n} chips.",
        bet.chips,
        low=bet.low,
        high=bet.high,
    )
    some = str(min(5 * bet.low, bet.high, bet.chips))
    example = tr("For example: `{amount}`, `{half}` or `{all}`.", amount=some, **share_words(tr))
    return f"{cause} {limits} {example}"
