"""The record of each finished round, and who sat where."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple


class Row(NamedTuple):
    guild: int
    number: int
    ended_at: float
    settings: str
    seed: bytes
    shoe: bytes
    luck: str
    bets: str
    moves: str
    payouts: str
    match: int | None = None


_COLUMNS = ", ".join(Row._fields)


def add(db: Connection, row: Row, users: Sequence[int]) -> None:
    """Saves a round. A match's round is saved as already graded: it doesn't count toward skill."""
    db.execute(
        f"INSERT INTO rounds (graded, {_COLUMNS}) VALUES (?{', ?' * len(row)})",
        (row.match is not None, *row),
    )
    db.executemany(
        "UPDATE accounts SET last_round = ? WHERE guild = ? AND user = ?",
        [(row.number, row.guild, user) for user in users],
    )
    db.executemany(
        "INSERT INTO round_seats (guild, number, seat, user) VALUES (?, ?, ?, ?)",
        [(row.guild, row.number, seat, user) for seat, user in enumerate(users)],
    )


def find(db: Connection, guild: int, number: int) -> Row | None:
    row = db.execute(
        f"SELECT {_COLUMNS} FROM rounds WHERE guild = ? AND number = ?", (guild, number)
    ).fetchone()
    return Row(*row) if row else None


def of_match(db: Connection, guild: int, match: int, last: int) -> list[Row]:
    """Returns the match's rounds in order.

    `last` is the number of its last round, or any later number, and keeps the search short.
    """
    query = (
        f"SELECT {_COLUMNS} FROM rounds"
        " WHERE guild = ?1 AND number BETWEEN ?2 AND ?3 AND match = ?2 ORDER BY number"
    )
    return [Row(*row) for row in db.execute(query, (guild, match, last))]


def last_of(db: Connection, guild: int, user: int) -> int | None:
    """Returns the number of the round that the user finished last.

    That is not always their highest number, because rounds in different channels overlap.
    """
    query = "SELECT last_round FROM accounts WHERE guild = ? AND user = ?"
    row = db.execute(query, (guild, user)).fetchone()
    return row[0] if row else None


def seats(db: Connection, guild: int, number: int) -> dict[int, int]:
    """Returns each user's seat in the round. Leaves out users who asked to be forgotten."""
    query = "SELECT user, seat FROM round_seats WHERE guild = ? AND number = ?"
    return dict(db.execute(query, (guild, number)))


def ungraded(db: Connection, limit: int) -> list[Row]:
    query = f"SELECT {_COLUMNS} FROM rounds WHERE NOT graded ORDER BY id LIMIT ?"
    return [Row(*row) for row in db.execute(query, (limit,))]


def mark_graded(db: Connection, guild: int, number: int) -> bool:
    """Marks the round as graded. Returns False if it was marked already."""
    query = "UPDATE rounds SET graded = 1 WHERE guild = ? AND number = ? AND NOT graded"
    return db.execute(query, (guild, number)).rowcount == 1


def skip_grading(db: Connection, guild: int) -> None:
    # The unary `+` makes SQLite search the few ungraded rounds, not all of the server's.
    db.execute("UPDATE rounds SET graded = 1 WHERE NOT graded AND +guild = ?", (guild,))
