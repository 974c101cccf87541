"""The log of what managers have done, and the queries for a server's history."""

import json
from collections.abc import Iterator
from enum import StrEnum
from sqlite3 import Connection
from typing import Any, NamedTuple

Person = tuple[int, str, str]
"""An id, a display name and a username."""


class Act(StrEnum):
    SETTINGS = "settings"
    GRANT = "grant"
    TAKE = "take"
    BAN = "ban"
    UNBAN = "unban"
    CLOSE = "close"
    RESET = "reset"
    TOURNAMENT = "tournament"
    TOURNAMENT_STOP = "tournament stop"


class Entry(NamedTuple):
    at: float
    what: Act | str
    """An `Act`, or the `LedgerReason` of a ledger row."""
    manager: Person | None
    player: Person | None
    amount: int | None
    round: int | None
    detail: dict[str, Any]


def add(
    db: Connection,
    guild: int,
    at: float,
    what: Act,
    manager: Person,
    player: Person | None,
    amount: int | None,
    detail: dict[str, Any],
) -> int:
    values = (guild, at, what, *manager, *(player or [None] * 3), amount, json.dumps(detail))
    act = db.execute(f"INSERT INTO acts VALUES (NULL{', ?' * len(values)})", values).lastrowid
    assert act is not None
    return act


def of_guild(db: Connection, guild: int, user: int | None) -> Iterator[Entry]:
    """Yields the server's acts, newest first.

    With a `user`, it yields only the acts that were done by or to that user.
    """
    for at, what, *people, amount, detail in db.execute(
        "SELECT at, what, manager, manager_name, manager_username, user, name, username, amount,"
        " detail FROM acts WHERE guild = ?1 AND (?2 IS NULL OR ?2 IN (manager, user))"
        " ORDER BY id DESC",
        (guild, user),
    ):
        yield Entry(at, Act(what), *_manager_and_player(people), amount, None, json.loads(detail))


def ledger(db: Connection, guild: int, user: int | None, most: int) -> Iterator[Entry]:
    """Yields up to `most` ledger rows, newest first.

    The rows of a grant or a take are left out, because the manager's act already shows them. The
    order is by time, not id, because format 2 wrote a reset's rows some time after the reset.
    """
    for at, reason, *people, amount, number in db.execute(
        f"""
        SELECT ledger.at, reason, manager, manager_name, manager_username,
            ledger.user, accounts.name, accounts.username, ledger.amount, round
        FROM (
            SELECT id FROM ledger WHERE guild = ?1 {"" if user is None else "AND user = ?2"}
            ORDER BY id DESC LIMIT ?3
        ) AS newest
        CROSS JOIN ledger ON ledger.id = newest.id
        CROSS JOIN accounts ON accounts.guild = ?1 AND accounts.user = ledger.user
        LEFT JOIN acts ON acts.id = act
        WHERE acts.user IS NULL ORDER BY ledger.at DESC, newest.id DESC
        """,
        (guild, user, most),
    ):
        yield Entry(at, reason, *_manager_and_player(people), amount, number, {})


def anonymise(db: Connection, guild: int, user: int, nobody: Person) -> None:
    """Replaces the user's id and names with `nobody` in every act done by or to them."""
    for columns in (("manager", "manager_name", "manager_username"), ("user", "name", "username")):
        db.execute(
            f"UPDATE acts SET ({', '.join(columns)}) = (?, ?, ?)"
            f" WHERE guild = ? AND {columns[0]} = ?",
            (*nobody, guild, user),
        )


def _manager_and_player(people: list[Any]) -> tuple[Person | None, Person | None]:
    """Splits six columns into the manager and the player. Either may be missing."""
    first, second = (
        None if people[at] is None else (people[at], people[at + 1], people[at + 2])
        for at in (0, 3)
    )
    return first, second
