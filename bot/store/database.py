"""The bot's one connection, and its transactions."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

import aiosqlite

from bot.store import files

T = TypeVar("T")

# Waited out on the event loop: SQLite's own busy timeout would hold up every other table.
LOCK_WAITS = (0.05, 0.15, 0.4)
LARGEST_BATCH = 32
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


@dataclass
class _Job(Generic[T]):
    work: Callable[[sqlite3.Connection], T]
    result: T = field(init=False)
    error: Exception | None = None
    done: bool = False


class Database(aiosqlite.Connection):
    """Runs each transaction as one plain function on aiosqlite's thread.

    Nothing can then be awaited inside a transaction, no other can interleave with it, and a
    cancelled caller can't leave it half done. That needs aiosqlite's protected `_execute`.

    Transactions that queued up behind a commit share the next one, so a slow disk doesn't limit
    the number of tables. None of them returns before that commit is on the disk.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(lambda: sqlite3.connect(path, isolation_level=None), iter_chunk_size=64)
        self.path = path
        self._one_reader = asyncio.Lock()
        self._queued: deque[_Job[Any]] = deque()
        self.backlog = 0
        """How many callers are waiting."""

    @staticmethod
    @asynccontextmanager
    async def open(path: Path) -> AsyncIterator["Database"]:
        with files.claim(path):
            if path.is_file():
                files.inspect(path)
            database = Database(path)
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
                return await self._submit(_Job(work))
            except sqlite3.Error as error:
                code = files.error_code(error)
                if code not in _MISHAPS:
                    raise
                if code != sqlite3.SQLITE_BUSY or not waits:
                    raise Unavailable(f"The database failed: {error}. {_MISHAPS[code]}") from error
            await asyncio.sleep(waits.pop(0))

    async def read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """For a long read: it has a connection and a thread of its own, so no move waits for it."""

        def at_one_moment() -> T:
            with files.reading(self.path) as db:
                db.execute("BEGIN")
                return work(db)

        try:
            async with self._one_reader:
                return await asyncio.to_thread(at_one_moment)
        except files.StoreError as error:
            raise Unavailable(str(error)) from error

    async def empty_log(self) -> None:
        """Old pages linger in the write-ahead log, with whatever was deleted from them."""
        with suppress(sqlite3.Error):  # the next transaction reports a failing disk
            await self.executescript("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _submit(self, job: _Job[T]) -> T:
        self._queued.append(job)
        self.backlog += 1
        try:
            await self._on_thread(lambda db: None if job.done else self._commit_queued(db))
        finally:
            self.backlog -= 1
        if job.error:
            raise job.error
        return job.result

    def _commit_queued(self, db: sqlite3.Connection) -> None:
        batch = [self._queued.popleft() for _ in range(min(len(self._queued), LARGEST_BATCH))]
        try:
            db.execute("BEGIN")
            for job in batch:
                _attempt(db, job)
            db.commit()
        except sqlite3.Error as error:
            for job in batch:
                job.error = error
            db.rollback()
        finally:
            for job in batch:
                job.done = True

    async def _on_thread(self, work: Callable[[sqlite3.Connection], T]) -> T:
        result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result


def _attempt(db: sqlite3.Connection, job: _Job[Any]) -> None:
    db.execute("SAVEPOINT job")
    try:
        job.result = job.work(db)
    except Exception as error:
        if not db.in_transaction:  # a failing disk has made SQLite undo the whole batch
            raise
        job.error = error
        db.execute("ROLLBACK TO job")
