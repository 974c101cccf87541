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

# The seconds between retries on a locked database. The bot waits on the event loop, because
# SQLite's own busy timeout would hold up every other table.
LOCK_WAITS = (0.05, 0.15, 0.4)
LARGEST_BATCH = 32
READER_WAIT_MS = 3000
_ADVICE = {
    sqlite3.SQLITE_BUSY: "Close the program that has it open.",
    sqlite3.SQLITE_FULL: "Free some disk space.",
    sqlite3.SQLITE_IOERR: "Check the disk, and its free space.",
    sqlite3.SQLITE_CANTOPEN: "Check the disk, and its free space.",
    sqlite3.SQLITE_READONLY: "Check the file's permissions.",
    sqlite3.SQLITE_CORRUPT: "Stop the bot and restore a backup.",
    sqlite3.SQLITE_NOTADB: "Stop the bot and restore a backup.",
}


class Unavailable(Exception):
    """A transaction failed because of the host's disk or file, and none of it was saved."""


@dataclass
class _Job(Generic[T]):
    work: Callable[[sqlite3.Connection], T]
    in_thread: bool
    answer: asyncio.Future[T] = field(default_factory=asyncio.Future)
    result: T = field(init=False)
    error: Exception | None = None


class Database:
    """Runs each transaction as one plain function, and commits it on aiosqlite's thread.

    Nothing can be awaited inside a transaction, no other can interleave with it, and a cancelled
    caller can't leave it half done.

    Transactions that queued up behind a commit share the next one, so a slow disk doesn't limit
    the number of tables. None of them returns before that commit is on the disk.
    """

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self.path = path
        self._db = db
        self._db_in_use = asyncio.Lock()
        """Held by whichever thread is using `_db`."""
        self._writer = aiosqlite.Connection(lambda: db, iter_chunk_size=64)
        self._one_reader = asyncio.Lock()
        self._queued: deque[_Job[Any]] = deque()
        self._committer: asyncio.Task[None] | None = None
        self._backlog = 0

    @staticmethod
    @asynccontextmanager
    async def open(
        path: Path, announce: Callable[[Contents], None] = lambda _: None
    ) -> AsyncIterator["Database"]:
        with lock.hold(path):
            # The connection is opened on a plain thread, because aiosqlite's thread may print a
            # traceback when it fails to connect.
            opening = asyncio.create_task(asyncio.to_thread(startup.connect, path, announce))
            try:
                database = Database(path, await asyncio.shield(opening))
            except asyncio.CancelledError:
                # A thread can't be cancelled, so wait for it: the lock must be held until any
                # upgrade has ended.
                with suppress(StoreError):
                    (await opening).close()
                raise
            try:
                await database._writer
                yield database
            finally:
                await database._close()

    @property
    def backlog(self) -> int:
        """The number of transactions that are waiting or running."""
        return self._backlog

    async def transact(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Commits all that `work` does, or none of it if it raises.

        `work` runs on the event loop, so it must be brief. That is faster than a thread, where
        each statement would have to win Python's lock back from a busy loop.
        """
        return await self._retry_while_locked(work, in_thread=False)

    async def transact_in_thread(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Like `transact`, for long work. Other transactions wait, but the event loop runs on."""
        return await self._retry_while_locked(work, in_thread=True)

    async def read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Runs a long read on a connection and thread of its own, so that no move waits for it."""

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
        """Empties the write-ahead log, whose old pages still hold data that was deleted."""
        with suppress(sqlite3.Error):  # the next transaction reports a failing disk
            async with self._db_in_use:
                await self._writer.executescript("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _close(self) -> None:
        if self._committer:
            await asyncio.wait([self._committer])
        try:
            await self._move_log_into_file()
        finally:
            await self._writer.close()

    async def _move_log_into_file(self) -> None:
        """Runs a last checkpoint. SQLite does so on closing only if no other connection is open."""

        def checkpoint() -> bool:
            self._db.execute(f"PRAGMA busy_timeout = {READER_WAIT_MS}")
            return wal.checkpoint(self._db)

        async with self._db_in_use:
            if not await asyncio.to_thread(checkpoint):
                log.warning(
                    "The newest moves are still in %s-wal, because another program is using the "
                    "database or the disk is full. Start and stop the bot before moving the file.",
                    self.path.name,
                )

    async def _retry_while_locked(
        self, work: Callable[[sqlite3.Connection], T], *, in_thread: bool
    ) -> T:
        waits = list(LOCK_WAITS)
        while True:
            try:
                return await self._submit(_Job(work, in_thread))
            except sqlite3.Error as error:
                code = error_code(error)
                if code not in _ADVICE:
                    raise
                if code != sqlite3.SQLITE_BUSY or not waits:
                    raise Unavailable(f"The database failed: {error}. {_ADVICE[code]}") from error
            await asyncio.sleep(waits.pop(0))

    async def _submit(self, job: _Job[T]) -> T:
        self._queued.append(job)
        self._committer = self._committer or asyncio.create_task(self._commit_queued())
        self._backlog += 1
        try:
            return await job.answer
        finally:
            self._backlog -= 1

    async def _commit_queued(self) -> None:
        try:
            while self._queued:
                async with self._db_in_use:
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
                if job.in_thread:
                    await asyncio.to_thread(_attempt, db, job)
                else:
                    _attempt(db, job)
            if db.total_changes == changes:
                db.commit()  # the batch only read, so there is no disk to wait for
            else:
                db.execute(wal.STAMP)
                await self._writer.commit()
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
