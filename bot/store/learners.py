"""Each player's progress in practice."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple


class Learner(NamedTuple):
    started_at: float
    answered: int = 0
    streak: int = 0
    best_streak: int = 0


class Row(NamedTuple):
    topic: str
    in_a_row: int
    due: int
    learned: str | None
    mistake: str | None


def find(db: Connection, guild: int, user: int) -> Learner | None:
    query = f"SELECT {', '.join(Learner._fields)} FROM learners WHERE guild = ? AND user = ?"
    row = db.execute(query, (guild, user)).fetchone()
    return Learner(*row) if row else None


def save(db: Connection, guild: int, user: int, learner: Learner) -> None:
    db.execute("INSERT OR REPLACE INTO learners VALUES (?, ?, ?, ?, ?, ?)", (guild, user, *learner))


def drills(db: Connection, guild: int, user: int) -> list[Row]:
    query = f"SELECT {', '.join(Row._fields)} FROM drills WHERE guild = ? AND user = ?"
    return [Row(*row) for row in db.execute(query, (guild, user))]


def save_drills(db: Connection, guild: int, user: int, rows: Iterable[Row]) -> None:
    query = "INSERT OR REPLACE INTO drills VALUES (?, ?, ?, ?, ?, ?, ?)"
    db.executemany(query, [(guild, user, *row) for row in rows])
