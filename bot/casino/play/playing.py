"""Making a move, choosing one early, and asking for a hint."""

from dataclasses import replace
from typing import NamedTuple

from bot.casino.matches import entry
from bot.casino.players import Visit
from bot.casino.refusals import (
    BetweenRounds,
    CannotPay,
    HintsOff,
    NoRound,
    NotAllowed,
    NotDealt,
    NotSeated,
    NotYourTable,
    WaitingForSeat,
)
from bot.casino.session import Session
from bot.casino.table import match_rounds, moves, storage, transitions
from bot.casino.table.model import Seen, Table
from bot.casino.table.refusals import NotYourTurn, Outdated
from bot.casino.table.transitions import Change
from bot.coach import Decision
from bot.game import Move, Round


class Question(NamedTuple):
    """What the coach is asked, and the moment that its answer's buttons are for."""

    decision: Decision
    can_pay: bool
    seen: Seen


def play(s: Session, visit: Visit, move: Move, seen: Seen | None, early: bool = False) -> Change:
    """`seen` is what the player had in front of them, or None if that was no hand at all.

    With `early`, a move before the player's turn is kept for it. The same move again withdraws it.
    """
    table, user = _table_as_seen(s, visit, seen), visit.player.id
    round_, seat = _seat_to_decide(table, user, early)
    if seen is None:
        raise Outdated(table, user)
    if move not in round_.coming_moves(seat):
        raise NotAllowed(move, round_.coming_moves(seat))
    if move is table.seats[seat].early:
        return transitions.advance(
            s, table, table.with_seat(seat, table.seats[seat]._replace(early=None))
        )
    cost, balance = round_.cost(seat, move), table.bank.balance(s, user)
    if cost > balance:
        raise CannotPay(move, cost, balance)
    table = match_rounds.acted(table, user)
    if seat in round_.to_act:
        return transitions.advance(s, table, moves.make(s, table, round_, seat, move, balance))
    return transitions.advance(
        s, table, table.with_seat(seat, table.seats[seat]._replace(early=move))
    )


def ask_hint(s: Session, visit: Visit, seen: Seen | None = None) -> Question:
    """The decision is marked as hinted, whether the player's turn has come or not."""
    table = _table_as_seen(s, visit, seen)
    if not table.settings.hints:
        raise HintsOff
    round_, seat = _seat_to_decide(table, visit.player.id, early=True)
    storage.save(s, table.with_seat(seat, table.seats[seat]._replace(hinted=True)))
    balance = table.bank.balance(s, visit.player.id)
    decision = replace(
        Decision.facing(round_, seat), spare_bets=moves.spare_bets(round_, seat, balance)
    )
    return Question(decision, moves.can_pay(round_, seat, balance), Seen(table.number, table.step))


def chips_changed(s: Session, guild: int, user: int) -> list[Change]:
    """Light the buttons that the player can now pay for, and no others."""
    return [
        transitions.advance(s, table, table)
        for table in storage.load_active(s, guild)
        if table.dealt_to(user)
        and table.live_round
        and moves.note_who_can_pay(s, table, table.live_round) != table
    ]


def _table_as_seen(s: Session, visit: Visit, seen: Seen | None) -> Table:
    user = visit.player.id
    if seen is None:
        table = storage.load_for(s, visit)
        if table and table.running_match and not table.live_round:
            playing = table.entrant(user) is not None
            raise BetweenRounds if playing else entry.left_out(table, user)
        if table is None or table.finished:
            raise NoRound
        return table
    table = storage.load_by_number(s, visit.channel, seen.number)
    if table and table.owner not in (None, user):
        raise NotYourTable
    if table is None or not table.has_seen_hand(user, seen):
        raise Outdated(table, user)
    return table


def _seat_to_decide(table: Table, user: int, early: bool) -> tuple[Round, int]:
    seat, placed, round_ = table.seat_of(user), table.placed(user), table.round
    if round_ is None:
        raise NotDealt if placed else NotSeated
    if placed:
        raise WaitingForSeat(table.waiting.index(placed) + 1)
    if seat is None:
        raise entry.left_out(table, user)
    may_choose_early = early and round_.coming_moves(seat) and not table.seats[seat].away
    if seat not in round_.to_act and not may_choose_early:
        raise NotYourTurn(table, seat)
    return round_, seat
