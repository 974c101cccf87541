"""Each entrant of a tournament, with their score and their table. The rows go when it ends."""

import math
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import tables
from bot.store.restrictions import BANNED, hash_of


class Key(NamedTuple):
    guild: int
    tournament: int
    """The tournament's number, which comes from the counter of the server's rounds."""


class Score(NamedTuple):
    user: int
    name: str
    username: str
    score: int
    hands_left: int


_IN_TOURNAMENT = "guild = :guild AND tournament = :tournament"
_SELECT_TABLE = "SELECT 0, version, guild, channel, user, number, state FROM entries"


def save(
    db: Connection, tournament: int, row: tables.Row, score: int, hands_left: int, in_play: bool
) -> None:
    db.execute(
        "INSERT INTO entries VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)"
        " ON CONFLICT (guild, tournament, user) DO UPDATE"
        " SET (score, hands_left, in_play, version, number, state) = (?5, ?6, ?7, ?8, ?9, ?10)",
        (
            *(row.guild, tournament, row.owner, row.channel, score, hands_left, in_play),
            *(row.version, row.number, row.state),
        ),
    )


def table_of(db: Connection, key: Key, user: int) -> tables.Row | None:
    query = f"{_SELECT_TABLE} WHERE {_IN_TOURNAMENT} AND user = :user"
    row = db.execute(query, key._asdict() | {"user": user}).fetchone()
    return tables.Row(*row) if row else None


def tables_in_play(db: Connection, key: Key, most: int) -> list[tables.Row]:
    query = f"{_SELECT_TABLE} WHERE {_IN_TOURNAMENT} AND in_play LIMIT :most"
    rows = db.execute(query, key._asdict() | {"most": most})
    return [tables.Row(*row) for row in rows]


def tables_of_guild(db: Connection, guild: int) -> list[tables.Row]:
    return [tables.Row(*row) for row in db.execute(f"{_SELECT_TABLE} WHERE guild = ?", (guild,))]


def delete_table(db: Connection, row: tables.Row) -> None:
    db.execute("DELETE FROM entries WHERE guild = ? AND number = ?", (row.guild, row.number))


def top(db: Connection, key: Key, now: float, most: int = -1) -> list[Score]:
    """Returns the best scores, highest first. Leaves out players who are banned at `now`."""
    rows = db.execute(
        "SELECT user, name, username, score, hands_left"
        " FROM entries INDEXED BY entries_by_score CROSS JOIN accounts USING (guild, user)"
        f" WHERE {_IN_TOURNAMENT} AND user NOT IN ({BANNED}) ORDER BY score DESC, user LIMIT :most",
        key._asdict() | {"now": now, "most": most},
    )
    return [Score(*row) for row in rows]


def count(db: Connection, key: Key, now: float, excluding: int = 0) -> int:
    return count_above(db, key, now, -math.inf, excluding)


def count_above(db: Connection, key: Key, now: float, score: float, excluding: int = 0) -> int:
    """Counts the entrants with a higher score, except the user `excluding` and banned players.

    The exceptions are counted apart and subtracted, so that the long count needs only the index.
    """
    (found,) = db.execute(
        f"SELECT (SELECT count(*) FROM entries WHERE {_IN_TOURNAMENT} AND score > :score)"
        f" - (SELECT count(*) FROM entries WHERE {_IN_TOURNAMENT} AND +score > :score"
        f" AND user IN (SELECT :excluding UNION {BANNED}))",
        key._asdict() | {"now": now, "score": score, "excluding": excluding},
    ).fetchone()
    return int(found)


def forget(db: Connection, guild: int, user: int) -> None:
    """Deletes the user's entries, and keeps a hash for each, so that they can't enter again."""
    db.execute(
        "INSERT OR IGNORE INTO forgotten_entries"
        " SELECT guild, tournament, ?3 FROM entries WHERE guild = ?1 AND user = ?2",
        (guild, user, hash_of(db, guild, user)),
    )
    db.execute("DELETE FROM entries WHERE guild = ? AND user = ?", (guild, user))


def was_forgotten(db: Connection, key: Key, user: int) -> bool:
    query = "SELECT 1 FROM forgotten_entries WHERE guild = ? AND tournament = ? AND hash = ?"
    return db.execute(query, (*key, hash_of(db, key.guild, user))).fetchone() is not None


def delete_tournament(db: Connection, key: Key) -> None:
    for table in ("entries", "forgotten_entries"):
        db.execute(f"DELETE FROM {table} WHERE {_IN_TOURNAMENT}", key._asdict())
