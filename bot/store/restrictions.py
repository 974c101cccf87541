"""Bans, breaks, and the day after a `/forget`. Each is kept under a keyed hash of the user's id."""

import hmac
from enum import StrEnum
from sqlite3 import Connection

BANNED = "SELECT user FROM restrictions WHERE guild = :guild AND user IS NOT NULL AND until > :now"
"""A subquery for the users who are banned, whom the rankings leave out."""


class Restriction(StrEnum):
    BAN = "ban"
    BREAK = "break"
    FORGOT = "forgot"


def find(db: Connection, guild: int, user: int, now: float) -> dict[Restriction, float]:
    """Returns the end time of each restriction that the user is under at `now`."""
    query = "SELECT kind, until FROM restrictions WHERE guild = ? AND hash = ? AND until > ?"
    rows = db.execute(query, (guild, hash_of(db, guild, user), now))
    return {Restriction(kind): until for kind, until in rows}


def put(db: Connection, guild: int, user: int, kind: Restriction, until: float) -> None:
    db.execute(
        "INSERT OR REPLACE INTO restrictions VALUES (?1, ?2, ?3, ?4,"
        " (SELECT user FROM accounts WHERE guild = ?1 AND user = ?5))",
        (guild, hash_of(db, guild, user), kind, until, user if kind is Restriction.BAN else None),
    )


def lift(db: Connection, guild: int, user: int, kind: Restriction) -> None:
    query = "DELETE FROM restrictions WHERE guild = ? AND hash = ? AND kind = ?"
    db.execute(query, (guild, hash_of(db, guild, user), kind))


def lift_all(db: Connection, guild: int, kind: Restriction) -> None:
    db.execute("DELETE FROM restrictions WHERE guild = ? AND kind = ?", (guild, kind))


def anonymise(db: Connection, guild: int, user: int) -> None:
    """Removes the user's plain id. Their restrictions still apply, through the hash."""
    db.execute("UPDATE restrictions SET user = NULL WHERE guild = ? AND user = ?", (guild, user))


def delete_ended(db: Connection, now: float) -> None:
    db.execute("DELETE FROM restrictions WHERE until <= ?", (now,))


def hash_of(db: Connection, guild: int, user: int) -> bytes:
    (key,) = db.execute("SELECT key FROM hash_key").fetchone()
    return hmac.digest(key, f"{guild} {user}".encode(), "sha256")
