"""Saved tables, one for each round. The casino supplies each table's state as text."""

from sqlite3 import Connection
from typing import NamedTuple

HOUSE = -1
"""The owner of a tournament's public table, which sets it apart from the channel's own table."""


class Row(NamedTuple):
    id: int
    version: int
    guild: int
    channel: int
    owner: int | None
    number: int
    state: str


_SELECT = f"SELECT {', '.join(Row._fields)} FROM tables"


def add(db: Connection, row: Row) -> int:
    """Returns the table's id. Its board's row is added too, so a crash can't leave it undrawn."""
    table_id = db.execute(
        f"INSERT INTO tables ({', '.join(Row._fields[1:])}) VALUES (?, ?, ?, ?, ?, ?)", row[1:]
    ).lastrowid
    assert table_id is not None
    db.execute("INSERT INTO boards (table_id) VALUES (?)", (table_id,))
    delete_replaced(db, row.channel, row.owner)
    return table_id


def save(db: Connection, row: Row, at: float, ended_at: float | None) -> None:
    query = "UPDATE tables SET version = ?, state = ?, saved_at = ? WHERE id = ?"
    db.execute(query, (row.version, row.state, at, row.id))
    if ended_at is not None:  # set separately, so that a move doesn't rewrite its two indexes
        db.execute("UPDATE tables SET ended_at = ? WHERE id = ?", (ended_at, row.id))


def saved_at(db: Connection, table_id: int) -> float:
    """Returns when the table was last saved, or 0 if there is no such table."""
    row = db.execute("SELECT saved_at FROM tables WHERE id = ?", (table_id,)).fetchone()
    return float(row[0]) if row else 0


def find(db: Connection, table_id: int) -> Row | None:
    return _first(db, "id = ?", table_id)


def newest(db: Connection, channel: int, owner: int | None = None) -> Row | None:
    return _first(db, "channel = ? AND owner IS ? ORDER BY id DESC", channel, owner)


def numbered(db: Connection, channel: int, number: int) -> list[Row]:
    return _all(db, "channel = ? AND number = ?", channel, number)


def of_guild(db: Connection, guild: int) -> list[Row]:
    return _all(db, "guild = ?", guild)


def mentioning(db: Connection, guild: int, user: int) -> list[Row]:
    """Returns the tables that no player owns, and whose state contains the digits of the user's id.

    A table may match by chance, without naming the user.
    """
    return _all(
        db, "guild = ? AND (owner IS NULL OR owner = ?) AND instr(state, ?)", guild, HOUSE, user
    )


def channels_in_play(db: Connection, guild: int) -> list[int]:
    """Returns the channels that have an active table, or a message still to send or delete."""
    rows = db.execute(
        "SELECT channel FROM tables WHERE guild = ?1 AND ended_at IS NULL UNION"
        " SELECT channel FROM boards CROSS JOIN tables ON id = table_id WHERE guild = ?1",
        (guild,),
    )
    return [channel for (channel,) in rows]


def active_in_guild(db: Connection, guild: int) -> list[Row]:
    return _all(db, "guild = ? AND ended_at IS NULL", guild)


def recent_in_guild(db: Connection, guild: int, since: float, owned_since: float) -> list[Row]:
    """Returns the active tables, and those that ended after `since` or, if owned, `owned_since`."""
    is_recent = "ifnull(ended_at >= CASE WHEN owner IS NULL THEN ? ELSE ? END, 1)"
    return _all(db, f"guild = ? AND {is_recent} ORDER BY owner", guild, since, owned_since)


def active_in_channel(db: Connection, channel: int) -> list[Row]:
    # The unary `+` makes SQLite search by channel, not through every active table.
    return _all(db, "channel = ? AND +ended_at IS NULL ORDER BY owner", channel)


def active(db: Connection) -> list[Row]:
    return _all(db, "ended_at IS NULL")


def delete_replaced(db: Connection, channel: int, owner: int | None) -> None:
    """Deletes the tables that a newer one has replaced, once their results have reached Discord."""
    db.execute(
        "DELETE FROM tables WHERE channel = ?1 AND owner IS ?2"
        " AND id < (SELECT max(id) FROM tables WHERE channel = ?1 AND owner IS ?2)"
        " AND NOT EXISTS (SELECT 1 FROM boards WHERE table_id = tables.id)",
        (channel, owner),
    )


def delete_channel(db: Connection, channel: int) -> None:
    db.execute("DELETE FROM tables WHERE channel = ?", (channel,))


def delete_ended(db: Connection, before: float, most: int) -> None:
    query = "DELETE FROM tables WHERE id IN (SELECT id FROM tables WHERE ended_at < ? LIMIT ?)"
    db.execute(query, (before, most))


def _all(db: Connection, where: str, *values: float) -> list[Row]:
    return [Row(*row) for row in db.execute(f"{_SELECT} WHERE {where}", values)]


def _first(db: Connection, where: str, *values: int | None) -> Row | None:
    row = db.execute(f"{_SELECT} WHERE {where} LIMIT 1", values).fetchone()
    return Row(*row) if row else None
