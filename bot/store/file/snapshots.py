"""A checked, read-only view of a database, which is safe to take while a bot plays on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store.file import files


@contextmanager
def snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    """Yields the database at one moment and in the newest format, after checking every page."""
    with files.reading(path, files.safe_view(path)) as db:
        db.execute("BEGIN")
        files.full_check(db, path)
        if files.version(db) == len(files.migrations()):
            yield db
            return
        # With an empty name, SQLite makes a private temporary file and deletes it on closing.
        with closing(sqlite3.connect("", isolation_level=None)) as copy:
            db.backup(copy)
            files.migrate(copy)
            yield copy
