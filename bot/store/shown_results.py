"""The messages of tables that have ended. Each has a row until a later result has tidied it."""

from sqlite3 import Connection
from typing import NamedTuple


class Row(NamedTuple):
    message: int
    guild: int
    channel: int
    owner: int | None
    stays: bool
    """True if the message only loses its buttons, and is not deleted."""
    ended_at: float


_COLUMNS = ", ".join(Row._fields)


def put(db: Connection, row: Row) -> None:
    """Replaces any row of the same message, since a solo table uses one for round after round."""
    db.execute(f"REPLACE INTO shown_results ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)", row)


def above(db: Connection, channel: int, owner: int | None, message: int) -> list[Row]:
    """Returns the results of the same channel and owner that are older than the message."""
    query = (
        f"SELECT {_COLUMNS} FROM shown_results"
        " WHERE channel = ? AND owner IS ? AND message < ? ORDER BY message"
    )
    return [Row(*row) for row in db.execute(query, (channel, owner, message))]


def any_below(db: Connection, channel: int, owner: int | None, message: int) -> bool:
    query = "SELECT 1 FROM shown_results WHERE channel = ? AND owner IS ? AND message > ?"
    return db.execute(query, (channel, owner, message)).fetchone() is not None


def delete(db: Connection, message: int) -> None:
    db.execute("DELETE FROM shown_results WHERE message = ?", (message,))


def delete_channel(db: Connection, channel: int) -> None:
    db.execute("DELETE FROM shown_results WHERE channel = ?", (channel,))


def delete_ended(db: Connection, before: float, most: int) -> None:
    batch = "SELECT message FROM shown_results WHERE ended_at < ? LIMIT ?"
    db.execute(f"DELETE FROM shown_results WHERE message IN ({batch})", (before, most))
