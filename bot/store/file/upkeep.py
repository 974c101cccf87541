"""What `blackjack-bot check` reads, also while a bot plays on the database."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from bot.store import erasures
from bot.store.file import files


class Books(NamedTuple):
    """An account beside what its ledger says that it should hold."""

    guild: int
    user: int
    balance: int
    staked: int
    ledger_balance: int
    ledger_staked: int


@contextmanager
def snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    """The file at one moment, after a check of its every page."""
    with files.reading(path, files.safe_view(path)) as db:
        db.execute("BEGIN")
        files.full_check(db, path)
        yield db


def books(db: sqlite3.Connection) -> list[Books]:
    """Every account, and any ledger rows that have lost theirs and are not being deleted."""
    going = set(erasures.unfinished(db)) if files.version(db) > 1 else set()
    rows = db.execute(
        """
        SELECT guild, user, sum(balance), sum(staked), sum(amount), sum(held) FROM (
            SELECT guild, user, balance, staked, 0 AS amount, 0 AS held FROM accounts
            UNION ALL
            SELECT guild, user, 0, 0, sum(amount), sum(held) FROM ledger GROUP BY guild, user
        ) GROUP BY guild, user
        """
    )
    return [Books(*row) for row in rows if row[:2] not in going]
