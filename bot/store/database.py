"""The bot's one connection, and its transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

import aiosqlite

from bot.store import files

T = TypeVar("T")

# Waited out on the event loop: SQLite's own busy timeout would hold up every other table.
LOCK_WAITS = (0.05, 0.15, 0.4)
_MISHAPS = {
    sqlite3.SQLITE_BUSY: "Close the program that has it open.",
    sqlite3.SQLITE_FULL: "Free some disk space.",
    sqlite3.SQLITE_IOERR: "Check the disk, and its free space.",
    sqlite3.SQLITE_CANTOPEN: "Check the disk, and its free space.",
    sqlite3.SQLITE_READONLY: "Check the file's permissions.",
    sqlite3.SQLITE_CORRUPT: "Stop the bot and restore a backup.",
    sqlite3.SQLITE_NOTADB: "Stop the bot and restore a backup.",
}


class Unavailable(Exception):
    """The host's disk or file failed a transaction, and nothing of it was kept."""


class Database(aiosqlite.Connection):
    """Runs each transaction as one plain function on aiosqlite's thread.

    Nothing can then be awaited inside a transaction, no other can interleave with it, and a
    cancelled caller can't leave it half done. That needs aiosqlite's protected `_execute`.
    """

    @staticmethod
    @asynccontextmanager
    async def open(path: Path) -> AsyncIterator["Database"]:
        with files.claim(path):
            if path.is_file():
                files.inspect(path)
            database = Database(lambda: sqlite3.connect(path, isolation_level=None), 64)
            try:
                with files.explained(path):
                    await database
                    await database._on_thread(files.prepare)
                    await database.executescript("PRAGMA busy_timeout = 0")
                yield database
            finally:
                await database.close()

    async def transact(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Commit all that `work` does, or none of it if it raises."""
        waits = list(LOCK_WAITS)
        while True:
            try:
                return await self._on_thread(lambda db: _transact(db, work))
            except sqlite3.Error as error:
                code = files.error_code(error)
                if code not in _MISHAPS:
                    raise
                if code != sqlite3.SQLITE_BUSY or not waits:
                    raise Unavailable(f"The database failed: {error}. {_MISHAPS[code]}") from error
            await asyncio.sleep(waits.pop(0))

    async def _on_thread(self, work: Callable[[sqlite3.Connection], T]) -> T:
        result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result


def _transact(db: sqlite3.Connection, work: Callable[[sqlite3.Connection], T]) -> T:
    try:
        db.execute("BEGIN")
        result = work(db)
        db.commit()
    except BaseException:
        db.rollback()
        raise
    return result
