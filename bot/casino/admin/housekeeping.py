"""Servers that the bot has left, channels that are gone, and deleting what has expired."""

from collections.abc import Container, Set

from bot.casino.accounts import stats
from bot.casino.play import lost_boards
from bot.casino.session import DAY, Session
from bot.store import channels, deletions, evenings, restrictions, servers, shown_results, tables

KEEP_SECONDS = 30 * DAY
ROWS_A_BATCH = 1000


def channel_deleted(s: Session, channel: int, never_shown: Container[int] = ()) -> None:
    lost_boards.channel_gone(s, channel, never_shown)
    channels.delete(s.db, channel)


def server_left(s: Session, guild: int, never_shown: Container[int] = ()) -> None:
    for channel in tables.channels_in_play(s.db, guild):
        lost_boards.channel_gone(s, channel, never_shown)
    evenings.delete_server(s.db, guild)
    servers.set_removed(s.db, guild, s.now)


def server_joined(s: Session, guild: int) -> None:
    finish_purges(s)
    servers.set_removed(s.db, guild, None)


def compare_servers(s: Session, present: Set[int]) -> list[int]:
    """Notes the servers that added the bot while it was down, and returns those that removed it.

    `present` includes servers that are in an outage.
    """
    removals = servers.removals(s.db)
    for guild, removed_at in removals.items():
        if guild in present and removed_at is not None:
            server_joined(s, guild)
    return [guild for guild, at in removals.items() if at is None and guild not in present]


def purge(s: Session) -> bool:
    """Deletes one batch of expired data. Returns False if there was none."""
    before, expired = s.db.total_changes, s.now - KEEP_SECONDS
    if (guild := servers.removed_before(s.db, expired)) is not None:
        deletions.delete_part_of_server(s.db, guild)
    else:
        tables.delete_ended(s.db, expired, ROWS_A_BATCH)
        shown_results.delete_ended(s.db, expired, ROWS_A_BATCH)
        channels.delete_threads_without_tables(s.db)
        stats.drop_old_periods(s, ROWS_A_BATCH)
        restrictions.delete_ended(s.db, s.now)
    return s.db.total_changes > before


def finish_purges(s: Session) -> None:
    """Deletes the rest of any server that is partly deleted, so that nobody plays on half of it."""
    while (guild := deletions.partly_deleted_server(s.db)) is not None:
        deletions.delete_part_of_server(s.db, guild)
