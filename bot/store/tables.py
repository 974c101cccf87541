"""Tables, one a round, as the text that the casino gives."""

from sqlite3 import Connection
from typing import NamedTuple


class Row(NamedTuple):
    id: int
    version: int
    guild: int
    channel: int
    number: int
    state: str


_SELECT = f"SELECT {', '.join(Row._fields)} FROM tables"


def add(db: Connection, guild: int, channel: int, number: int) -> int:
    """A new table's id. Its board's row comes with it, so that a crash can't leave it undrawn."""
    query = "INSERT INTO tables (guild, channel, number) VALUES (?, ?, ?)"
    table_id = db.execute(query, (guild, channel, number)).lastrowid
    assert table_id is not None
    db.execute("INSERT INTO boards (table_id) VALUES (?)", (table_id,))
    delete_replaced(db, channel)
    return table_id


def save(db: Connection, table_id: int, version: int, state: str) -> None:
    db.execute("UPDATE tables SET version = ?, state = ? WHERE id = ?", (version, state, table_id))


def set_ended(db: Connection, table_id: int, at: float) -> None:
    db.execute("UPDATE tables SET ended_at = ? WHERE id = ?", (at, table_id))


def find(db: Connection, table_id: int) -> Row | None:
    return _first(db, "id = ?", table_id)


def newest(db: Connection, channel: int) -> Row | None:
    return _first(db, "channel = ? ORDER BY id DESC", channel)


def numbered(db: Connection, channel: int, number: int) -> Row | None:
    return _first(db, "channel = ? AND number = ?", channel, number)


def of_guild(db: Connection, guild: int) -> list[Row]:
    return [Row(*row) for row in db.execute(f"{_SELECT} WHERE guild = ?", (guild,))]


def unfinished(db: Connection) -> list[Row]:
    """Without versions, so that a file of format 1 can be checked as it is."""
    query = "SELECT rowid, 0, guild, channel, number, state FROM tables WHERE ended_at IS NULL"
    return [Row(*row) for row in db.execute(query)]


def delete_replaced(db: Connection, channel: int) -> None:
    """A channel's older tables stay only until their results have reached Discord."""
    db.execute(
        "DELETE FROM tables WHERE channel = ?1"
        " AND id < (SELECT max(id) FROM tables WHERE channel = ?1)"
        " AND NOT EXISTS (SELECT 1 FROM boards WHERE table_id = tables.id)",
        (channel,),
    )


def delete_channel(db: Connection, channel: int) -> None:
    db.execute("DELETE FROM tables WHERE channel = ?", (channel,))


def delete_ended(db: Connection, before: float) -> None:
    db.execute("DELETE FROM tables WHERE ended_at < ?", (before,))


def _first(db: Connection, where: str, *values: int) -> Row | None:
    row = db.execute(f"{_SELECT} WHERE {where} LIMIT 1", values).fetchone()
    return Row(*row) if row else None
