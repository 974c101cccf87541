"""What a long outage does to a table. Its players have probably left, so nothing happens unasked.

Kept seats lapse, and bets that were not dealt go back. A round in play or a match is suspended:
it has no clock until someone acts at it.
"""

from collections.abc import Iterable
from dataclasses import replace

from bot.casino.session import Session
from bot.casino.table import storage, transitions
from bot.casino.table.model import Closed, News, Notice, Table, Timer, Wait
from bot.casino.table.timing import LONG_OUTAGE_SECONDS
from bot.casino.table.transitions import Change
from bot.store import tables


def suspend_idle(s: Session, table_ids: Iterable[int]) -> Change:
    """Run this when play becomes possible again. Only an outage keeps a table idle so long."""
    changed = []
    for table_id in table_ids:
        idle = s.now - tables.saved_at(s.db, table_id)
        table = storage.load_by_id(s, table_id) if idle > LONG_OUTAGE_SECONDS else None
        if (
            table
            and _can_suspend(table)
            and idle > table.settings.turn_seconds + LONG_OUTAGE_SECONDS
        ):
            changed.append(_suspend(s, table))
    return Change(tuple(changed))


def retry_saving(s: Session, channel: int) -> Change:
    """Saves the channel's tables again, which raises if the disk is still failing."""
    suspended = suspend_idle(s, [table.id for table in storage.load_channel(s, channel)])
    return suspended + Change(tuple(_save_anew(s, t) for t in storage.load_channel(s, channel)))


def resume(s: Session, table_id: int) -> Change:
    table = storage.load_by_id(s, table_id)
    if table is None or not table.suspended:
        return Change(())
    timers = tuple(timer for timer in table.timers if timer.waits_for is not Wait.RESUME)
    return transitions.advance(s, table, replace(table, timers=timers))


def _can_suspend(table: Table) -> bool:
    """A match's last result has nothing left to lose, and goes on to its podium."""
    only_podium_left = table.finished and table.match and table.match.over
    return table.active and not (table.suspended or only_podium_left)


def _suspend(s: Session, table: Table) -> Table:
    if table.match is None:
        if table.live_round is None:
            return transitions.call_off(s, table, Closed.OUTAGE)
        table = _without_next_round(s, table)
    marker = Timer(table.version, 0, Wait.RESUME)
    return _save_anew(s, replace(table, timers=(*table.timers, marker)))


def _without_next_round(s: Session, table: Table) -> Table:
    if not (table.waiting or any(seat.kept for seat in table.seats)):
        return table
    for sitter in table.waiting:
        table.bank.refund(s, sitter.player.id, sitter.bet)
    seats = tuple(seat._replace(kept=False) for seat in table.seats)
    return replace(table, seats=seats, waiting=(), notices=(*table.notices, Notice(News.OUTAGE)))


def _save_anew(s: Session, table: Table) -> Table:
    return storage.save(s, replace(table, version=table.version + 1))
