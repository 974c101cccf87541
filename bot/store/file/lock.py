"""A lock that allows one bot for each database. The system frees it however the process ends."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store.file import disk
from bot.store.file.errors import StoreError, error_code, explained

# How long to wait for the lock. `is_held` in another process takes it for an instant, and that must
# not be mistaken for a running bot.
_WAIT_SECONDS = 0.5


@contextmanager
def hold(database: Path) -> Iterator[None]:
    path = disk.side_file(database, "lock")
    with explained(database):
        if database.is_dir():
            raise StoreError(
                f"{database} is a folder. Set BLACKJACK_DB to the name of a file in it."
            )
        disk.create_private(path)
        lock = sqlite3.connect(path, timeout=_WAIT_SECONDS)
    with closing(lock):
        with explained(database):
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if error_code(error) == sqlite3.SQLITE_NOTADB:
                    raise StoreError(f"{path} should be an empty file. Delete it.") from None
                if error_code(error) != sqlite3.SQLITE_BUSY:
                    raise
                raise StoreError(
                    f"Another blackjack-bot is already running on {database}. Stop that one first."
                ) from None
        yield


def is_held(database: Path) -> bool:
    uri = f"{disk.side_file(database, 'lock').as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(uri, uri=True, timeout=0)) as lock:
            lock.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return error_code(error) == sqlite3.SQLITE_BUSY
    return False
