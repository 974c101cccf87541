"""Loading and saving tables. Each load raises `formats.Unreadable` if its table is damaged."""

from bot.casino import formats
from bot.casino.session import Session
from bot.casino.table import Playing, Result, Table
from bot.store import rounds, tables

REMEMBERED_TABLES = 1024


def load(s: Session, channel: int) -> Table | None:
    """The channel's newest table."""
    row = tables.newest(s.db, channel)
    return row and _read(s, row)


def load_by_id(s: Session, table_id: int) -> Table | None:
    row = tables.find(s.db, table_id)
    return row and _read(s, row)


def load_by_number(s: Session, channel: int, number: int) -> Table | None:
    row = tables.numbered(s.db, channel, number)
    return row and _read(s, row)


def load_guild(s: Session, guild: int) -> list[Table]:
    return [_read(s, row) for row in tables.of_guild(s.db, guild)]


def save(s: Session, table: Table) -> Table:
    state = formats.write_table(table)
    tables.save(s.db, table.id, table.version, state)
    s.last_saved.pop(table.id, None)
    if isinstance(table.phase, Result):
        tables.set_ended(s.db, table.id, table.phase.ended_at)
        return table
    s.last_saved[table.id] = state, table
    if len(s.last_saved) > REMEMBERED_TABLES:
        del s.last_saved[next(iter(s.last_saved))]
    return table


def record(s: Session, table: Table, played: Playing) -> None:
    row = formats.write_round(table, played, s.now)
    rounds.add(s.db, row, [seat.player.id for seat in table.seats])


def _read(s: Session, row: tables.Row) -> Table:
    """Skip the replay if the store holds just what was last saved, which a rollback can undo."""
    state, table = s.last_saved.get(row.id, (None, None))
    if isinstance(table, Table) and (state, table.version) == (row.state, row.version):
        return table
    return formats.read_table(row)
