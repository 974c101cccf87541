"""Making a move, and asking for a hint about it."""

from typing import NamedTuple

from bot.casino import chips, flow, saving
from bot.casino.flow import Change
from bot.casino.refusals import (
    CannotPay,
    HintsOff,
    NoRound,
    NotAllowed,
    NotDealt,
    NotSeated,
    NotYourTurn,
    Outdated,
    WaitingForSeat,
)
from bot.casino.session import Session
from bot.casino.table import BoardId, Choice, Chosen, Table, Visit
from bot.coach import Decision
from bot.game import IllegalMove, Move, Phase, Round
from bot.game.hand import INSURANCE_MOVES


class Seen(NamedTuple):
    """The decision that a button was drawn for."""

    number: int
    step: int


def press(s: Session, visit: Visit, move: Move, seen: Seen) -> Change:
    return _move(s, _as_seen(s, visit, seen, move in INSURANCE_MOVES), visit.player.id, move)


def command(s: Session, visit: Visit, move: Move, typed: int | None = None) -> Change:
    """`typed` is the command's id. Ids grow with time, so a later board can't have been seen."""
    table = _live(s, visit)
    if typed and typed < (table.posted.board or 0) and move not in INSURANCE_MOVES:
        raise Outdated(table)
    return _move(s, table, visit.player.id, move)


def ask_hint(s: Session, visit: Visit, seen: Seen | None = None) -> tuple[Decision, bool]:
    """The player's decision, now marked as hinted, and whether they can pay for more."""
    table = _as_seen(s, visit, seen, for_insurance=True) if seen else _live(s, visit)
    if not table.settings.hints:
        raise HintsOff
    round_, seat = _turn_of(table, visit.player.id)
    saving.save(s, table.with_seat(seat, table.seats[seat]._replace(hinted=True)))
    balance = chips.balance_of(s, table.guild, visit.player.id)
    return Decision.facing(round_, seat), _can_pay(round_, seat, balance)


def _live(s: Session, visit: Visit) -> Table:
    table = saving.load(s, visit.channel)
    if table is None or table.finished:
        raise NoRound
    return table


def _as_seen(s: Session, visit: Visit, seen: Seen, for_insurance: bool) -> Table:
    table = saving.load(s, visit.channel)
    if table is None or table.number != seen.number:
        raise Outdated(saving.load_board(s, BoardId(visit.channel, seen.number)))
    round_ = table.live_round
    # Everyone answers insurance at once, so another's answer outdates nobody's button.
    together = for_insurance and round_ and round_.phase is Phase.INSURANCE
    if round_ is None or (table.step != seen.step and not together):
        raise Outdated(table)
    return table


def _move(s: Session, table: Table, user: int, move: Move) -> Change:
    round_, seat = _turn_of(table, user)
    try:
        played = round_.play(seat, move)
    except IllegalMove:
        raise NotAllowed(move, round_.legal_moves(seat)) from None
    cost, balance = round_.cost(seat, move), chips.balance_of(s, table.guild, user)
    if cost > balance:
        raise CannotPay(move, cost, balance)
    chips.hold(s, table, user, cost)
    sitter = table.seats[seat]
    how = Chosen.HINTED if sitter.hinted else Chosen.ALONE
    unhinted = table.with_seat(seat, sitter._replace(hinted=False)) if sitter.hinted else table
    moved = flow.apply(unhinted, played, Choice(how, _can_pay(round_, seat, balance)))
    return flow.carry_on(s, table, moved)


def _turn_of(table: Table, user: int) -> tuple[Round, int]:
    seat, placed = table.seat_of(user), table.placed(user)
    if table.round is None:
        raise NotDealt if placed else NotSeated
    if placed:
        raise WaitingForSeat(table.waiting.index(placed) + 1)
    if seat is None:
        raise NotSeated
    if seat not in table.round.to_act:
        raise NotYourTurn(table, seat)
    return table.round, seat


def _can_pay(round_: Round, seat: int, balance: int) -> bool:
    return all(round_.cost(seat, move) <= balance for move in round_.legal_moves(seat))
