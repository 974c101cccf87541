"""Making a move, and asking for a hint about it."""

from bot.casino import flow, saving
from bot.casino.flow import Change
from bot.casino.refusals import (
    CannotPay,
    HintsOff,
    NoRound,
    NotAllowed,
    NotDealt,
    NotSeated,
    WaitingForSeat,
)
from bot.casino.session import Session
from bot.casino.table import Decided, MoveInfo, Seen, Table, Visit
from bot.casino.table_refusals import NotYourTurn, Outdated
from bot.coach import Decision
from bot.game import IllegalMove, Move, Round


def play(s: Session, visit: Visit, move: Move, seen: Seen | None) -> Change:
    """`seen` is what the player had in front of them, or None if that was no hand at all."""
    table, user = _table_as_seen(s, visit, seen), visit.player.id
    round_, seat = _turn_of(table, user)
    if seen is None:
        raise Outdated(table, user)
    try:
        played = round_.play(seat, move)
    except IllegalMove:
        raise NotAllowed(move, round_.legal_moves(seat)) from None
    cost, balance = round_.cost(seat, move), table.bank.balance(s, user)
    if cost > balance:
        raise CannotPay(move, cost, balance)
    table.bank.stake(s, user, cost)
    sitter = table.seats[seat]
    how = Decided.HINTED if sitter.hinted else Decided.ALONE
    unhinted = table.with_seat(seat, sitter._replace(hinted=False)) if sitter.hinted else table
    moved = unhinted.with_move(played, MoveInfo(how, _can_pay(round_, seat, balance)))
    return flow.advance(s, table, moved)


def ask_hint(s: Session, visit: Visit, seen: Seen | None = None) -> tuple[Decision, bool]:
    """The player's decision, now marked as hinted, and whether they can pay for more."""
    table = _table_as_seen(s, visit, seen)
    if not table.settings.hints:
        raise HintsOff
    round_, seat = _turn_of(table, visit.player.id)
    saving.save(s, table.with_seat(seat, table.seats[seat]._replace(hinted=True)))
    balance = table.bank.balance(s, visit.player.id)
    return Decision.facing(round_, seat), _can_pay(round_, seat, balance)


def _table_as_seen(s: Session, visit: Visit, seen: Seen | None) -> Table:
    table, user = saving.load(s, visit.channel), visit.player.id
    if seen is None:
        if table is None or table.finished:
            raise NoRound
        return table
    if table is None or table.number != seen.number:
        raise Outdated(saving.load_by_number(s, visit.channel, seen.number), user)
    if not table.has_seen_hand(user, seen):
        raise Outdated(table, user)
    return table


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
