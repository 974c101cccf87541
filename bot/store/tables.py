"""Each channel's table, as the text that the casino gives."""

from sqlite3 import Connection
from typing import NamedTuple


class Row(NamedTuple):
    channel: int
    number: int
    guild: int
    busy: bool
    ended_at: float | None
    state: str


def current(db: Connection, channel: int) -> str | None:
    row = db.execute(
        "SELECT state FROM tables WHERE channel = ? ORDER BY number DESC LIMIT 1", (channel,)
    ).fetchone()
    return str(row[0]) if row else None


def numbered(db: Connection, channel: int, number: int) -> str | None:
    row = db.execute(
        "SELECT state FROM tables WHERE channel = ? AND number = ?", (channel, number)
    ).fetchone()
    return str(row[0]) if row else None


def of_guild(db: Connection, guild: int) -> list[str]:
    return [state for (state,) in db.execute("SELECT state FROM tables WHERE guild = ?", (guild,))]


def busy(db: Connection) -> list[tuple[int, int]]:
    return db.execute("SELECT channel, number FROM tables WHERE busy").fetchall()


def save(db: Connection, row: Row) -> None:
    # The state alone where possible: naming the other columns would rewrite their indexes.
    if db.execute(
        "UPDATE tables SET state = ? WHERE channel = ? AND number = ? AND busy = ?"
        " AND +ended_at IS ?",
        (row.state, row.channel, row.number, row.busy, row.ended_at),
    ).rowcount:
        return
    db.execute(
        "INSERT OR REPLACE INTO tables (channel, number, guild, busy, ended_at, state)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        row,
    )
    db.execute(
        "DELETE FROM tables WHERE channel = ?1 AND NOT busy"
        " AND number < (SELECT max(number) FROM tables WHERE channel = ?1)",
        (row.channel,),
    )


def delete(db: Connection, channel: int) -> None:
    db.execute("DELETE FROM tables WHERE channel = ?", (channel,))


def delete_ended(db: Connection, before: float) -> None:
    db.execute("DELETE FROM tables WHERE ended_at < ?", (before,))
