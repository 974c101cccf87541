"""What a long outage does to a table. Its players have probably left, so nothing happens unasked.

Kept seats lapse, and the table is suspended: it has no clock until someone acts at it.
"""

from collections.abc import Iterable
from dataclasses import replace

from bot.casino import flow, line, saving
from bot.casino.flow import Change
from bot.casino.people import Sitter
from bot.casino.session import Session
from bot.casino.table import Closed, Lobby, News, Notice, Result, Table, Timer, Wait
from bot.casino.timing import LONG_OUTAGE_SECONDS
from bot.store import tables


def suspend_idle(s: Session, table_ids: Iterable[int]) -> Change:
    """Run this when play becomes possible again. Only an outage keeps a table idle so long."""
    changed = []
    for table_id in table_ids:
        idle = s.now - tables.saved_at(s.db, table_id)
        table = saving.load_by_id(s, table_id) if idle > LONG_OUTAGE_SECONDS else None
        if (
            table
            and _can_suspend(table)
            and idle > table.settings.turn_seconds + LONG_OUTAGE_SECONDS
        ):
            changed.append(_suspend(s, table))
    return Change(tuple(changed))


def retry_saving(s: Session, channel: int) -> Change:
    """Saves the channel's tables again, which raises if the disk is still failing."""
    suspended = suspend_idle(s, [table.id for table in saving.load_channel(s, channel)])
    return suspended + Change(tuple(_save_anew(s, t) for t in saving.load_channel(s, channel)))


def resume(s: Session, table_id: int) -> Change:
    table = saving.load_by_id(s, table_id)
    if table is None or not table.suspended:
        return Change(())
    timers = tuple(timer for timer in table.timers if timer.waits_for is not Wait.RESUME)
    return flow.advance(s, table, replace(table, timers=timers))


def _can_suspend(table: Table) -> bool:
    """A match's last result has nothing left to lose, and goes on to its podium."""
    only_podium_left = table.finished and table.match and table.match.over
    return table.active and not (table.suspended or only_podium_left)


def _suspend(s: Session, table: Table) -> Table:
    if table.match is None:
        table = _without_kept_seats(s, table)
        if table.in_lobby and not table.coming:
            return flow.call_off(s, table, Closed.OUTAGE)
        if table.finished and not table.coming:
            return _save_anew(s, flow.ended(table))
    return _save_anew(
        s, replace(table, timers=(*table.timers, Timer(table.version, 0, Wait.RESUME)))
    )


def _without_kept_seats(s: Session, table: Table) -> Table:
    """A bet that a player placed stays. One that a kept seat placed for them goes back."""
    if any(sitter.kept for sitter in table.seats + table.coming):
        table = replace(table, notices=(*table.notices, Notice(News.SEATS_LAPSED)))
    for sitter in table.undealt:
        if sitter.automatic:
            table.bank.refund(s, sitter.player.id, sitter.bet)
    table = table.with_undealt(
        _not_kept(sitter for sitter in table.undealt if not sitter.automatic)
    )
    match table.phase:
        case Lobby():
            return line.arrange(replace(table, phase=Lobby()))
        case Result() as result:
            return replace(table, phase=replace(result, regulars=(), keepers=()))
    return replace(table, seats=_not_kept(table.seats))


def _not_kept(sitters: Iterable[Sitter]) -> tuple[Sitter, ...]:
    return tuple(sitter._replace(kept=False) for sitter in sitters)


def _save_anew(s: Session, table: Table) -> Table:
    return saving.save(s, replace(table, version=table.version + 1))
