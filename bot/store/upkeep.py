"""Backing up and checking a database, also while a bot plays on it."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.store import erasures, files

DRAFTS = ".backup-"


class Books(NamedTuple):
    """An account beside what its ledger says that it should hold."""

    guild: int
    user: int
    balance: int
    staked: int
    ledger_balance: int
    ledger_staked: int


def backup(path: Path, target: Path) -> None:
    """Write a consistent, checked copy in one file, which appears only once it is whole."""
    if os.path.lexists(target):
        raise files.StoreError(f"{target} exists already. Give the backup a new name.")
    with snapshot(path) as db:
        try:
            with TemporaryDirectory(dir=target.parent, prefix=DRAFTS) as folder:
                partial = Path(folder, "copy")
                with closing(sqlite3.connect(partial)) as copy:
                    db.backup(copy)
                    copy.executescript("PRAGMA journal_mode = DELETE")
                    _check(copy, target)
                shutil.copymode(path, partial)
                partial.rename(target)
        except (OSError, sqlite3.OperationalError) as error:
            detail = getattr(error, "strerror", error)
            raise files.StoreError(
                f"Can't write {target} ({detail}). "
                "Check that its folder exists, is writable and has space."
            ) from error


@contextmanager
def snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    """The file at one moment, after a check of its every page."""
    with files.reading(path) as db:
        db.execute("BEGIN")
        _check(db, path)
        if not files.version(db):
            raise files.StoreError(f"{path} is empty. Set BLACKJACK_DB to the bot's database.")
        yield db


def _check(db: sqlite3.Connection, path: Path) -> None:
    verdict = db.execute("PRAGMA integrity_check(1)").fetchall()[0][0]
    if verdict != "ok":
        raise files.damaged(path, verdict)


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
