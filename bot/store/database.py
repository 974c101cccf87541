"""The bot's one connection, and its transactions."""

import asyncio
import logging
import sqlite3
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

import aiosqlite

from bot.store.file import files, lock, startup, wal
from bot.store.file.errors import StoreError, error_code
from bot.store.file.startup import Contents

log = logging.getLogger(__name__)

T = TypeVar("T")

# Waited out on the event loop: SQLite's own busy timeout would hold up every other table.
LOCK_WAITS = (0.05, 0.15, 0.4)
LARGEST_BATCH = 32
READER_WAIT_MS = 3000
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
    answer: asyncio.Future[T]
    result: T = field(init=False)
    error: Exception | None = None


class Database(aiosqlite.Connection):
    """Runs each transaction as one plain function, and commits it on aiosqlite's thread.

    Nothing can be awaited inside a transaction, no other can interleave with it, and a cancelled
    caller can't leave it half done. The function runs on the event loop, so it must be brief: on
    a thread, each of its statements would have to win Python's lock back from a busy loop.

    Transactions that queued up behind a commit share the next one, so a slow disk doesn't limit
    the number of tables. None of them returns before that commit is on the disk.
    """

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        super().__init__(lambda: db, iter_chunk_size=64)
        self.path, self._db = path, db
        self._one_reader, self._in_use = asyncio.Lock(), asyncio.Lock()
        self._queued: deque[_Job[Any]] = deque()
        self._committer: asyncio.Task[None] | None = None
        self.backlog = 0
        """How many callers are waiting."""

    @staticmethod
    @asynccontextmanager
    async def open(
        path: Path, announce: Callable[[Contents], None] = lambda _: None
    ) -> AsyncIterator["Database"]:
        with lock.hold(path):
            # Not on aiosqlite's thread: if that fails to connect, it may end with a traceback.
            opening = asyncio.create_task(asyncio.to_thread(startup.connect, path, announce))
            try:
                database = Database(path, await asyncio.shield(opening))
            except asyncio.CancelledError:
                # A thread can't be cancelled, and the lock must outlast an upgrade.
                with suppress(StoreError):
                    (await opening).close()
                raise
            try:
                await database
                yield database
            finally:
                if database._committer:
                    await asyncio.wait([database._committer])
                try:
                    await database._complete_file()
                finally:
                    await database.close()

    async def transact(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Commit all that `work` does, or none of it if it raises."""
        waits = list(LOCK_WAITS)
        while True:
            try:
                return await self._submit(work)
            except sqlite3.Error as error:
                code = error_code(error)
                if code not in _MISHAPS:
                    raise
                if code != sqlite3.SQLITE_BUSY or not waits:
                    raise Unavailable(f"The database failed: {error}. {_MISHAPS[code]}") from error
            await asyncio.sleep(waits.pop(0))

    async def read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """For a long read: it has a connection and a thread of its own, so no move waits for it."""

        def at_one_moment() -> T:
            with files.reading(self.path, wal.View.WITH_LOG) as db:
                db.execute("BEGIN")
                return work(db)

        try:
            async with self._one_reader:
                return await asyncio.to_thread(at_one_moment)
        except StoreError as error:
            raise Unavailable(str(error)) from error

    async def empty_log(self) -> None:
        """Old pages linger in the write-ahead log, with whatever was deleted from them."""
        with suppress(sqlite3.Error):  # the next transaction reports a failing disk
            async with self._in_use:
                await self.executescript("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _complete_file(self) -> None:
        """Move the log into the file. Closing does that only if no other connection is open."""

        def checkpoint() -> bool:
            self._db.execute(f"PRAGMA busy_timeout = {READER_WAIT_MS}")
            return wal.checkpoint(self._db)

        async with self._in_use:
            if not await asyncio.to_thread(checkpoint):
                log.warning(
                    "The newest moves are still in %s-wal, because another program is using the "
                    "database or the disk is full. Start and stop the bot before moving the file.",
                    self.path.name,
                )

    async def _submit(self, work: Callable[[sqlite3.Connection], T]) -> T:
        job: _Job[T] = _Job(work, asyncio.get_running_loop().create_future())
        self._queued.append(job)
        self._committer = self._committer or asyncio.create_task(self._commit_queued())
        self.backlog += 1
        try:
            return await job.answer
        finally:
            self.backlog -= 1

    async def _commit_queued(self) -> None:
        try:
            while self._queued:
                async with self._in_use:
                    size = min(len(self._queued), LARGEST_BATCH)
                    batch = [self._queued.popleft() for _ in range(size)]
                    await self._commit(batch)
                for job in batch:
                    _answer(job)
        finally:
            self._committer = None

    async def _commit(self, batch: list[_Job[Any]]) -> None:
        db = self._db
        try:
            changes = db.total_changes
            db.execute("BEGIN")
            for job in batch:
                _attempt(db, job)
            if db.total_changes == changes:
                db.commit()  # it only read, so there is no disk to wait for
            else:
                db.execute(wal.STAMP)
                await self.commit()
        except Exception as error:
            for job in batch:
                job.error = error
            with suppress(sqlite3.Error):
                db.rollback()


def _attempt(db: sqlite3.Connection, job: _Job[Any]) -> None:
    db.execute("SAVEPOINT job")
    try:
        job.result = job.work(db)
    except Exception as error:
        if not db.in_transaction:  # a failing disk has made SQLite undo the whole batch
            raise
        job.error = error
        db.execute("ROLLBACK TO job")


def _answer(job: _Job[Any]) -> None:
    if job.answer.cancelled():
        return
    if job.error:
        job.answer.set_exception(job.error)
    else:
        job.answer.set_result(job.result)
