"""Servers that the bot has left, and deleting what has expired."""

from collections.abc import Container, Set

from bot.casino import long_work
from bot.casino.accounts import stats
from bot.casino.play import timeouts
from bot.casino.session import DAY, Session
from bot.store import purges, restrictions, servers, tables

KEEP_SECONDS = 30 * DAY


def server_left(s: Session, guild: int, unshown: Container[int] = ()) -> None:
    for channel in tables.channels_in_play(s.db, guild):
        timeouts.abandon(s, channel, unshown)
    servers.set_removed(s.db, guild, s.now)


def server_joined(s: Session, guild: int) -> None:
    servers.set_removed(s.db, guild, None)


def roll_call(s: Session, present: Set[int]) -> list[int]:
    """Catch up on returns, and give the servers that the bot has left without hearing of it.

    `present` includes servers that are in an outage.
    """
    removals = servers.removals(s.db)
    for guild, removed_at in removals.items():
        if guild in present and removed_at is not None:
            server_joined(s, guild)
    return [guild for guild, at in removals.items() if at is None and guild not in present]


def sweep(s: Session) -> bool:
    """One step of unfinished long work, or of deleting what has expired. False if none was due."""
    before, expired = s.db.total_changes, s.now - KEEP_SECONDS
    if unfinished := long_work.unfinished(s):
        long_work.step(s, unfinished[0])
    elif (gone := servers.removed_before(s.db, expired)) is not None:
        purges.begin(s.db, gone)
    else:
        tables.delete_ended(s.db, expired, long_work.ROWS_A_STEP)
        stats.drop_old_periods(s, long_work.ROWS_A_STEP)
        restrictions.delete_ended(s.db, s.now)
    return s.db.total_changes > before
