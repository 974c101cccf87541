"""Running totals for statistics and rankings. No query here grows with the rounds played."""

import json
from collections.abc import Sequence
from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple

from bot.store.restrictions import BANNED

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
    hand: str
    """Such as `hard:16`, `soft:18` or `pairs:8`. Empty for insurance."""
    made: str
    best: str
    times: int
    cost: float


class Measure(StrEnum):
    WINNINGS = "winnings"
    WINS = "wins"
    SKILL = "skill"
    MATCHES = "matches"


class Place(NamedTuple):
    rank: int
    user: int
    name: str
    username: str
    value: float


_COLUMNS = ", ".join(Totals._fields)
_VALUES = {
    Measure.WINNINGS: "net",
    Measure.WINS: "wins",
    Measure.SKILL: "1.0 * (decisions - mistakes) / decisions",
    Measure.MATCHES: "matches_won",
}
_ENOUGH_OF = {Measure.SKILL: "decisions", Measure.MATCHES: "matches"}


def find(db: Connection, guild: int, period: int, user: int) -> Totals:
    row = db.execute(
        f"SELECT {_COLUMNS} FROM totals WHERE guild = ? AND period = ? AND user = ?",
        (guild, period, user),
    ).fetchone()
    return Totals._make((*row[:-1], tuple(json.loads(row[-1])))) if row else Totals()


def save(db: Connection, guild: int, period: int, user: int, totals: Totals) -> None:
    db.execute(
        f"INSERT OR REPLACE INTO totals (guild, period, user, {_COLUMNS})"
        f" VALUES (?, ?, ?{', ?' * len(totals)})",
        (guild, period, user, *totals[:-1], json.dumps(totals.curve)),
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


def ranking(
    db: Connection,
    guild: int,
    period: int,
    by: Measure,
    least: int,
    top: int,
    caller: int,
    now: float,
) -> list[Place]:
    """The `top` players, and the caller, less those who are banned `now`. Ties share a rank.

    To be ranked takes at `least` so many rounds or, as the measure has it, decisions or matches.
    """
    rows = db.execute(
        f"""
        SELECT rank, ranked.user, name, username, value FROM (
            SELECT user, {_VALUES[by]} AS value,
                rank() OVER (ORDER BY {_VALUES[by]} DESC) AS rank,
                row_number() OVER (ORDER BY {_VALUES[by]} DESC) AS line
            FROM totals WHERE guild = :guild AND period = :period
                AND {_ENOUGH_OF.get(by, "rounds")} >= :least AND user NOT IN ({BANNED})
        ) AS ranked JOIN accounts ON accounts.guild = :guild AND accounts.user = ranked.user
        WHERE line <= :top OR ranked.user = :caller ORDER BY line
        """,
        {
            "guild": guild,
            "period": period,
            "least": least,
            "top": top,
            "caller": caller,
            "now": now,
        },
    )
    return [Place(*row) for row in rows]


def delete_user(db: Connection, guild: int, user: int) -> None:
    db.execute("DELETE FROM totals WHERE guild = ? AND user = ?", (guild, user))
    db.execute("DELETE FROM habits WHERE guild = ? AND user = ?", (guild, user))


def delete_guild(db: Connection, guild: int) -> None:
    db.execute("DELETE FROM totals WHERE guild = ?", (guild,))
    db.execute("DELETE FROM habits WHERE guild = ?", (guild,))


def delete_periods(db: Connection, low: int, high: int) -> None:
    """Those strictly between the two."""
    db.execute(
        "DELETE FROM totals WHERE guild IN (SELECT guild FROM servers)"
        " AND period > ? AND period < ?",
        (low, high),
    )
