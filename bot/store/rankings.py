"""Rankings, read from indexes that are always in order. Ties share a rank."""

from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple

from bot.store.restrictions import BANNED

SKILL_DECISIONS = 20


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


# For each measure, the SQL for its value and the condition for being ranked. Both must match the
# index `totals_by_<measure>` exactly, including the number, or SQLite won't use it.
_MEASURES = {
    Measure.WINNINGS: ("net", "rounds > 0"),
    Measure.WINS: ("wins", "rounds > 0"),
    Measure.SKILL: ("1.0 * (decisions - mistakes) / decisions", f"decisions >= {SKILL_DECISIONS}"),
    Measure.MATCHES: ("matches_won", "matches > 0"),
}


def top(db: Connection, guild: int, period: int, by: Measure, most: int, now: float) -> list[Place]:
    """Returns the first `most` places. Leaves out players who are banned at `now`."""
    value, ranked = _sql(by)
    rows = db.execute(
        f"SELECT user, name, username, {value} FROM totals CROSS JOIN accounts USING (guild, user)"
        f" WHERE {ranked} AND user NOT IN ({BANNED}) ORDER BY {value} DESC, user LIMIT :most",
        {"guild": guild, "period": period, "most": most, "now": now},
    ).fetchall()
    values = [row[-1] for row in rows]
    return [Place(1 + values.index(row[-1]), *row) for row in rows]


def place_of(
    db: Connection, guild: int, period: int, by: Measure, user: int, now: float
) -> Place | None:
    """Returns the user's place, or None if they are not ranked.

    This is the only ranking query that slows down as a server grows, because it counts the index
    entries of everyone ahead of the user.
    """
    value, ranked = _sql(by)
    where = {"guild": guild, "period": period, "user": user, "now": now}
    row = db.execute(
        f"SELECT user, name, username, {value} FROM totals JOIN accounts USING (guild, user)"
        f" WHERE {ranked} AND user = :user AND user NOT IN ({BANNED})",
        where,
    ).fetchone()
    if row is None:
        return None
    # Banned players are counted separately and subtracted, so that the long count needs only the
    # index. The unary `+` makes SQLite find them by user, not by walking the ranking again.
    (rank,) = db.execute(
        f"SELECT 1 + (SELECT count(*) FROM totals WHERE {ranked} AND {value} > :value)"
        f" - (SELECT count(*) FROM totals WHERE {ranked} AND +({value}) > :value"
        f" AND user IN ({BANNED}))",
        where | {"value": row[-1]},
    ).fetchone()
    return Place(rank, *row)


def _sql(by: Measure) -> tuple[str, str]:
    value, enough = _MEASURES[by]
    return value, f"guild = :guild AND period = :period AND {enough}"
