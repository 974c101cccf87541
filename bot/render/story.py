"""The top of the board: what just happened, and what the table is waiting for."""

from bot.casino.flow import GRACE_SECONDS
from bot.casino.table import Away, Chosen, Closed, Table
from bot.game import Move, Phase, Round, score
from bot.game.hand import INSURANCE_MOVES
from bot.game.scoring import is_natural
from bot.render import words


def story(table: Table) -> str:
    if table.closed is Closed.VOIDED:
        return "A server manager called this round off. Every stake has been returned."
    if table.closed is Closed.EMPTY:
        return "Everyone left before the deal. Type `/blackjack` to open the table again."
    if table.round is None:
        return _lobby(table)
    lines = (_last_move(table, table.round), _now(table, table.round))
    return "\n".join(line for line in lines if line)


def _lobby(table: Table) -> str:
    deadline = table.deadline or table.since
    deal = f"The cards come {words.countdown(deadline)}"
    if not table.missing:
        return f"Press **Join** to play.\n{deal}, or when a player presses **Deal**."
    missing = words.listed([words.bold(player) for player in table.missing])
    if deadline <= table.since + GRACE_SECONDS:
        return f"Last call for {missing}: press **Join**!\n{deal}."
    return (
        f"Waiting for {missing}. Press **Join** to play.\n"
        f"{deal}, when everyone is back, or when a player presses **Deal**."
    )


def _last_move(table: Table, round_: Round) -> str:
    if not round_.actions or round_.phase is Phase.INSURANCE:
        return ""
    seat, move = round_.actions[-1]
    if move in INSURANCE_MOVES:
        return "" if round_.over else "The dealer peeked: no blackjack."
    sitter = table.seats[seat]
    who = words.name(sitter.player)
    if move is Move.SPLIT:
        return f"{who} split."
    hand = [h for h in round_.seats[seat].hands if h.ended_by or len(h.cards) > 2][-1]
    total, drew = words.total(hand.cards), f"drew {words.cards(hand.cards[-1:])}"
    if table.choices[-1].how is Chosen.FORCED:
        why = "left" if sitter.away is Away.LEFT else "ran out of time"
        return f"{who} {why} and stands on {total}."
    if move is Move.SURRENDER:
        return f"{who} surrendered."
    if move is Move.STAND:
        return f"{who} stands on {total}."
    ending = "busts with" if hand.score.bust else "stands on" if hand.done else "has"
    return f"{who} {'doubled, ' if move is Move.DOUBLE else ''}{drew} and {ending} {total}."


def _now(table: Table, round_: Round) -> str:
    if table.deadline is None:
        dealer = score(round_.dealer)
        if is_natural(round_.dealer):
            return "**The dealer has blackjack.**"
        return f"**The dealer {'busts with' if dealer.bust else 'has'} {dealer.total}.**"
    who = words.listed([words.bold(player) for player in table.to_act])
    when = words.countdown(table.deadline)
    if round_.phase is Phase.INSURANCE:
        return (
            "The dealer shows an ace. **Insurance?** It costs half your bet, and pays 2:1 if the "
            f"dealer has blackjack.\n{who} to answer, declined automatically {when}"
        )
    return f"{who} to act, stands automatically {when}"
