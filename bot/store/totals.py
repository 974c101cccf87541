"""Running totals for statistics. No query here grows with the rounds played."""

import json
from collections.abc import Mapping, Sequence
from sqlite3 import Connection
from typing import NamedTuple

ALL_TIME = 0


class Totals(NamedTuple):
    rounds: int = 0
    wins: int = 0
    pushes: int = 0
    losses: int = 0
    naturals: int = 0
    net: int = 0
    biggest_win: int = 0
    streak: int = 0
    best_streak: int = 0
    worst_streak: int = 0
    decisions: int = 0
    mistakes: int = 0
    mistake_cost: float = 0.0
    matches: int = 0
    matches_won: int = 0
    curve: tuple[int, ...] = ()

    @property
    def hands(self) -> int:
        return self.wins + self.pushes + self.losses


class Habit(NamedTuple):
    """A mistake that a player has made on one kind of hand: how often, and at what total cost."""

    hand: str
    """Such as `hard:16`, `soft:18` or `pairs:8`. Empty for insurance."""
    made: str
    best: str
    times: int
    cost: float


_COLUMNS = ", ".join(Totals._fields)
_NEW_VALUES = ", ".join(f"excluded.{name}" for name in Totals._fields)


def find(db: Connection, guild: int, period: int, user: int) -> Totals:
    row = db.execute(
        f"SELECT {_COLUMNS} FROM totals WHERE guild = ? AND period = ? AND user = ?",
        (guild, period, user),
    ).fetchone()
    return Totals._make((*row[:-1], tuple(json.loads(row[-1])))) if row else Totals()


def save(db: Connection, guild: int, period: int, user: int, totals: Totals) -> None:
    db.execute(
        f"INSERT INTO totals (guild, period, user, {_COLUMNS})"
        f" VALUES (?, ?, ?{', ?' * len(totals)})"
        f" ON CONFLICT (guild, period, user) DO UPDATE SET ({_COLUMNS}) = ({_NEW_VALUES})",
        (guild, period, user, *totals[:-1], json.dumps(totals.curve)),
    )


def add_contest(db: Connection, guild: int, period: int, won: Mapping[int, bool]) -> None:
    """Counts a match or a tournament for each user, and a win for those who `won` it."""
    zeros = ", ".join(["0"] * Totals._fields.index("matches"))
    db.executemany(
        f"INSERT INTO totals (guild, period, user, {_COLUMNS})"
        f" VALUES (?, ?, ?, {zeros}, 1, ?, '[]')"
        " ON CONFLICT (guild, period, user) DO UPDATE"
        " SET matches = matches + 1, matches_won = matches_won + excluded.matches_won",
        [(guild, period, user, is_win) for user, is_win in won.items()],
    )


def add_grades(
    db: Connection,
    guild: int,
    periods: Sequence[int],
    user: int,
    decisions: int,
    mistakes: list[Habit],
) -> None:
    cost = sum(mistake.cost for mistake in mistakes)
    db.executemany(
        "UPDATE totals SET decisions = decisions + ?, mistakes = mistakes + ?,"
        " mistake_cost = mistake_cost + ? WHERE guild = ? AND period = ? AND user = ?",
        [(decisions, len(mistakes), cost, guild, period, user) for period in periods],
    )
    db.executemany(
        "INSERT INTO habits (guild, user, hand, made, best, times, cost)"
        " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (guild, user, hand, made, best)"
        " DO UPDATE SET times = times + excluded.times, cost = cost + excluded.cost",
        [(guild, user, *mistake) for mistake in mistakes],
    )


def costliest_habit(db: Connection, guild: int, user: int) -> Habit | None:
    row = db.execute(
        "SELECT hand, made, best, times, cost FROM habits WHERE guild = ? AND user = ?"
        " ORDER BY cost DESC LIMIT 1",
        (guild, user),
    ).fetchone()
    return Habit(*row) if row else None


def delete_all(db: Connection, guild: int) -> None:
    for table in ("totals", "habits"):
        db.execute(f"DELETE FROM {table} WHERE guild = ?", (guild,))


def delete_periods(db: Connection, low: int, high: int, most: int) -> None:
    """Deletes up to `most` rows whose period is strictly between `low` and `high`."""
    rows = db.execute(
        "SELECT guild, period, user FROM totals WHERE guild IN (SELECT guild FROM servers)"
        " AND period > ? AND period < ? LIMIT ?",
        (low, high, most),
    ).fetchall()
    db.executemany("DELETE FROM totals WHERE guild = ? AND period = ? AND user = ?", rows)
