"""What a long outage does to a table. Its players have probably left, so nothing happens unasked.

Kept seats lapse, and bets that were not dealt go back. A round in play or a match is suspended:
it has no clock until someone acts at it, as `presence.py` notes.
"""

from collections.abc import Iterable
from dataclasses import replace

from bot.casino.events import CallOffReason, NextRoundCalledOff
from bot.casino.session import Session
from bot.casino.table import queue, storage, transitions
from bot.casino.table.dealt_round import DealtRound
from bot.casino.table.model import Table
from bot.store import tables

LONG_OUTAGE_SECONDS = 15 * 60
"""An outage is long once it has lasted this much more than the table would have waited anyway."""


def suspend_idle(s: Session, table_ids: Iterable[int]) -> None:
    """Run this when play becomes possible again. Only an outage keeps a table idle so long."""
    for table_id in table_ids:
        beyond_outage = s.now - tables.saved_at(s.db, table_id) - LONG_OUTAGE_SECONDS
        table = storage.load_by_id(s, table_id) if beyond_outage > 0 else None
        if table and beyond_outage > _longest_wait(table) and _can_suspend(table):
            _suspend(s, table)


def retry_saving(s: Session, channel: int) -> None:
    """Saves the channel's tables again, which raises if the disk is still failing."""
    suspend_idle(s, [table.id for table in storage.load_active_in_channel(s, channel)])
    for table in storage.load_active_in_channel(s, channel):
        _save_new_version(s, table)


def _longest_wait(table: Table) -> float:
    """The sign-up of a slow match lasts longer than a turn."""
    timers = () if table.in_play else table.countdown.timers
    return max([table.settings.turn_seconds, *(timer.seconds for timer in timers)])


def _can_suspend(table: Table) -> bool:
    """A match's last result has nothing left to lose, and goes on to its podium."""
    only_podium_left = table.mode.has_winner(table) and not table.in_play
    return bool(table.countdown.timers) and not (table.countdown.suspended or only_podium_left)


def _suspend(s: Session, table: Table) -> None:
    if table.in_play:
        table = _without_next_round(s, table, table.in_play)
    elif not table.mode.has_own_chips:
        transitions.call_off(s, table, CallOffReason.OUTAGE)
        return
    _save_new_version(s, replace(table, countdown=replace(table.countdown, suspended=True)))


def _without_next_round(s: Session, table: Table, dealt: DealtRound) -> Table:
    if not (table.lineup.bets or any(seat.bet.keep_seat for seat in dealt.seats)):
        return table
    for seat in dealt.seats:
        table = table.with_seat(replace(seat, bet=replace(seat.bet, keep_seat=False)))
    events = (*table.events, NextRoundCalledOff(CallOffReason.OUTAGE))
    return replace(queue.refund_and_clear(s, table), events=events)


def _save_new_version(s: Session, table: Table) -> None:
    storage.save(s, replace(table, version=table.version + 1))
