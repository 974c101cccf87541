"""Making a move, choosing one early, and asking for a hint."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from bot.casino.players import Caller
from bot.casino.refusals import (
    CannotPay,
    HintsOff,
    NoRound,
    NotAllowed,
    NotYourTable,
    TournamentOver,
    WaitingForSeat,
)
from bot.casino.session import Session
from bot.casino.settings import settings_of
from bot.casino.table import moves, records, storage, transitions
from bot.casino.table.dealt_round import DealtRound
from bot.casino.table.model import Seen, Table
from bot.casino.table.refusals import NotYourTurn, Outdated, for_outsider
from bot.coach import Decision
from bot.game import Move
from bot.store import rounds


class HintRequest(NamedTuple):
    """What to ask the coach, and the moment that the buttons under its answer are for."""

    decision: Decision
    can_pay: bool
    seen: Seen


def play(s: Session, caller: Caller, move: Move, seen: Seen | None, early: bool = False) -> Table:
    """`seen` is the moment that the player was looking at, or None if it showed no cards.

    With `early`, a move before the player's turn is kept for it. The same move again withdraws it.
    """
    table, user = _table_as_seen(s, caller, seen), caller.player.id
    dealt, n = _seat_to_decide(table, user, early)
    round_, seat = dealt.round, dealt.seats[n]
    if seen is None:
        raise Outdated(table, user)
    if move not in round_.coming_moves(n):
        raise NotAllowed(move, round_.coming_moves(n))
    if move is seat.early_move:
        return transitions.advance(s, table, table.with_seat(replace(seat, early_move=None)))
    cost, balance = round_.cost(n, move), table.bank.balance(s, user)
    if cost > balance:
        raise CannotPay(move, cost, balance)
    if n in round_.to_act:
        moved = moves.make(s, table, dealt, n, move, balance)
    else:
        moved = table.with_seat(replace(seat, early_move=move))
    return transitions.advance(s, table, moved.mode.after_action(moved, user))


def ask_hint(s: Session, caller: Caller, seen: Seen | None = None) -> HintRequest:
    """Marks the player's coming decision as hinted, whether their turn has come or not."""
    table = _table_as_seen(s, caller, seen)
    if not settings_of(s, caller.guild).hints:
        raise HintsOff
    dealt, n = _seat_to_decide(table, caller.player.id, early=True)
    storage.save(s, table.with_seat(replace(dealt.seats[n], hinted=True)))
    round_, balance = dealt.round, table.bank.balance(s, caller.player.id)
    decision = replace(Decision.facing(round_, n), spare_bets=moves.spare_bets(round_, n, balance))
    return HintRequest(decision, moves.can_pay(round_, n, balance), Seen(table.number, dealt.step))


@contextmanager
def updating_buttons(s: Session, guild: int, user: int) -> Iterator[None]:
    """Wraps a change of the user's balance, and redraws any board whose buttons that changes."""
    tables = [table for table in storage.load_active(s, guild) if table.seat_in_play(user)]
    before = [moves.available(s, table) for table in tables]
    yield
    for table, available in zip(tables, before, strict=True):
        if moves.available(s, table) != available:
            transitions.advance(s, table, table)


def _table_as_seen(s: Session, caller: Caller, seen: Seen | None) -> Table:
    user = caller.player.id
    if seen is None:
        table = storage.load_for(s, caller)
        if table is None:
            raise NoRound
        return table
    table = storage.load_by_number(s, caller.channel, seen.number)
    table = table or _tournament_table(s, caller, seen.number)
    if table and table.mode.owner not in (None, user):
        raise NotYourTable
    if table is None or not table.has_seen_hand(user, seen):
        raise Outdated(table, user)
    return table


def _tournament_table(s: Session, caller: Caller, number: int) -> Table | None:
    """Returns the caller's table in the tournament, if that round is or was one of its hands."""
    own = storage.load_entrants_table(s, caller)
    if own and own.number == number:
        return own
    past = rounds.find(s.db, caller.guild, number)
    if past is None or past.match is None:
        return None
    if own and own.mode.match_number == past.match:
        return own
    if len(records.read_round(past).round.seats) == 1:  # a match's round has at least two seats
        raise TournamentOver
    return None


def _seat_to_decide(table: Table, user: int, early: bool) -> tuple[DealtRound, int]:
    dealt, bet = table.in_play, table.lineup.bet_of(user)
    if dealt is None:
        raise table.mode.refusal_without_cards(table, user)
    if bet:
        raise WaitingForSeat(table.lineup.bets.index(bet) + 1)
    if (n := dealt.index_of(user)) is None:
        raise for_outsider(table, user)
    may_choose_early = early and dealt.round.coming_moves(n) and not dealt.seats[n].away
    if n not in dealt.round.to_act and not may_choose_early:
        raise NotYourTurn(table, dealt, n)
    return dealt, n
