"""Rankings, read from indexes that are always in order. Ties share a rank."""

import math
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
    CHIPS = "chips"


class Scope(NamedTuple):
    """Which ranking to read. It leaves out the players who are banned at `now`."""

    guild: int
    period: int
    by: Measure
    now: float


class Place(NamedTuple):
    rank: int
    user: int
    name: str
    username: str
    value: float


class _Sql(NamedTuple):
    value: str
    ranked: str
    """The condition for being ranked."""
    table: str = "totals"
    table_with_names: str = "totals CROSS JOIN accounts USING (guild, user)"


_IN_PERIOD = "guild = :guild AND period = :period"
# Each value and condition must match the index `<table>_by_<measure>` exactly, including the
# number, or SQLite won't use it.
_MEASURES = {
    Measure.WINNINGS: _Sql("net", f"{_IN_PERIOD} AND rounds > 0"),
    Measure.WINS: _Sql("wins", f"{_IN_PERIOD} AND rounds > 0"),
    Measure.SKILL: _Sql(
        "1.0 * (decisions - mistakes) / decisions",
        f"{_IN_PERIOD} AND decisions >= {SKILL_DECISIONS}",
    ),
    Measure.MATCHES: _Sql("matches_won", f"{_IN_PERIOD} AND matches > 0"),
    Measure.CHIPS: _Sql("balance + staked", "guild = :guild", "accounts", "accounts"),
}


def places(db: Connection, scope: Scope, most: int, skip: int = 0) -> list[Place]:
    """Returns up to `most` places, after the first `skip`. Equal players are in order of id."""
    sql = _MEASURES[scope.by]
    rows = db.execute(
        f"{_select_players(sql)} ORDER BY {sql.value} DESC, user LIMIT :most OFFSET :skip",
        scope._asdict() | {"most": most, "skip": skip},
    ).fetchall()
    values = [row[-1] for row in rows]
    ranks = {value: 1 + skip + values.index(value) for value in values}
    if skip and rows:
        # The first of these players may tie with some who were skipped.
        ranks[values[0]] = 1 + _count_above(db, scope, values[0])
    return [Place(ranks[row[-1]], *row) for row in rows]


def place_of(db: Connection, scope: Scope, user: int) -> Place | None:
    """Returns the user's place, or None if they are not ranked."""
    query = f"{_select_players(_MEASURES[scope.by])} AND user = :user"
    row = db.execute(query, scope._asdict() | {"user": user}).fetchone()
    return Place(1 + _count_above(db, scope, row[-1]), *row) if row else None


def size(db: Connection, scope: Scope) -> int:
    return _count_above(db, scope, -math.inf)


def _select_players(sql: _Sql) -> str:
    return (
        f"SELECT user, name, username, {sql.value} FROM {sql.table_with_names}"
        f" WHERE {sql.ranked} AND user NOT IN ({BANNED})"
    )


def _count_above(db: Connection, scope: Scope, value: float) -> int:
    """Counts index entries, so it slows down as a server grows."""
    sql = _MEASURES[scope.by]
    count = f"SELECT count(*) FROM {sql.table} WHERE {sql.ranked}"
    # Banned players are counted separately and subtracted, so that the long count needs only the
    # index. The unary `+` makes SQLite find them by user, not by walking the ranking again.
    (players,) = db.execute(
        f"SELECT ({count} AND {sql.value} > :value)"
        f" - ({count} AND +({sql.value}) > :value AND user IN ({BANNED}))",
        scope._asdict() | {"value": value},
    ).fetchone()
    return int(players)
