"""Loading and saving tables. Each load raises `formats.Unreadable` if its table is damaged."""

from dataclasses import replace

from bot.casino.players import Visit
from bot.casino.session import Session
from bot.casino.table import formats
from bot.casino.table.model import Playing, Result, Table
from bot.casino.table.timing import REGULARS_SECONDS
from bot.store import rounds, tables

REMEMBERED_TABLES = 2048


def load(s: Session, channel: int, owner: int | None = None) -> Table | None:
    """The channel's newest shared table, or that owner's newest solo one."""
    row = tables.newest(s.db, channel, owner)
    return row and _without_expired_seats(s, _read(s, row))


def load_for(s: Session, visit: Visit) -> Table | None:
    """The player's solo table while it has cards on it, or else the shared one."""
    own = load(s, visit.channel, visit.player.id)
    return own if own and own.live_round else load(s, visit.channel)


def load_by_id(s: Session, table_id: int) -> Table | None:
    row = tables.find(s.db, table_id)
    return row and _read(s, row)


def load_by_number(s: Session, channel: int, number: int) -> Table | None:
    row = tables.numbered(s.db, channel, number)
    return row and _read(s, row)


def load_mentioning(s: Session, guild: int, user: int) -> list[Table]:
    return [_read(s, row) for row in tables.mentioning(s.db, guild, user)]


def load_active(s: Session, guild: int) -> list[Table]:
    return [_read(s, row) for row in tables.active_in_guild(s.db, guild)]


def load_recent(s: Session, guild: int) -> list[Table]:
    """Those that are active, or whose players the next round would still wait for."""
    return [_read(s, row) for row in tables.recent_in_guild(s.db, guild, s.now - REGULARS_SECONDS)]


def load_open(s: Session, guild: int) -> list[Table]:
    """Those that are active, or whose kept seats a press could still bring back."""
    return [table for table in load_recent(s, guild) if table.active or table.stopped]


def channel_of_stake(s: Session, guild: int, user: int) -> int | None:
    """Returns a channel where the user has a bet or a hand, so that a refusal can name it."""
    for row in tables.active_in_guild(s.db, guild):
        table = _read(s, row) if row.state else None  # a table that is being opened has none yet
        if table and (table.dealt_to(user) or user in dict(table.stakes())):
            return table.channel
    return None


def load_channel(s: Session, channel: int) -> list[Table]:
    """The active ones, the shared table first."""
    return [_read(s, row) for row in tables.active_in_channel(s.db, channel)]


def save(s: Session, table: Table) -> Table:
    state = formats.write_table(table)
    tables.save(s.db, table.id, table.version, state, s.now)
    if isinstance(table.phase, Result) and not table.active:
        tables.set_ended(s.db, table.id, table.phase.ended_at)
    place = table.channel, table.owner
    s.last_saved.pop(place, None)
    s.last_saved[place] = (table.id, table.version, state), table
    if len(s.last_saved) > REMEMBERED_TABLES:
        del s.last_saved[next(iter(s.last_saved))]
    return table


def record(s: Session, table: Table, played: Playing) -> None:
    row = formats.write_round(table, played, s.now)
    rounds.add(s.db, row, [seat.player.id for seat in table.seats])


def _without_expired_seats(s: Session, table: Table) -> Table:
    """A result that opened no next round expects its players back only for a while."""
    result = table.phase
    if (
        isinstance(result, Result)
        and not table.active
        and s.now - result.ended_at > REGULARS_SECONDS
    ):
        return replace(table, phase=replace(result, regulars=(), keepers=()))
    return table


def _read(s: Session, row: tables.Row) -> Table:
    """Skip the replay if the store holds just what was last saved, which a rollback can undo."""
    saved, table = s.last_saved.get((row.channel, row.owner), (None, None))
    if isinstance(table, Table) and saved == (row.id, row.version, row.state):
        return table
    return formats.read_table(row)
