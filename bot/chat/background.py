"""Background tasks, started at once or after a delay."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable
from functools import partial
from typing import Any

from bot.casino import Clock
from bot.chat.transport.failures import RETRY_SECONDS
from bot.store import Unavailable

log = logging.getLogger(__name__)

CLOSING_SECONDS = 2
Work = Callable[[], Coroutine[Any, Any, object]]


class Background:
    def __init__(self, clock: Clock) -> None:
        self.closed = False
        self._now, self._sleep = clock.steady, clock.sleep
        self._tasks: set[asyncio.Task[Any]] = set()
        self._sleepers: dict[Hashable, asyncio.Task[None]] = {}

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        """Starts work that arranges its own retries. A failure is only logged."""
        if self.closed:
            work.close()
            return
        task = asyncio.create_task(work)
        task.add_done_callback(_report)
        self.watch(task)

    def watch(self, task: asyncio.Task[Any]) -> None:
        """Gives the task a moment to finish when the bot stops."""
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def call_soon(self, work: Work) -> None:
        """Starts the work now. A failure is logged, and the work is retried."""
        self.start(self._attempt(object(), work, failures=0))

    def call_later(self, key: Hashable, seconds: float, work: Work) -> None:
        """Starts the work after `seconds`. It replaces any work that is waiting under this key.

        A failure is logged, and the work is retried unless other work waits under the key.
        """
        self._schedule(key, seconds, partial(self._attempt, key, work, failures=0))

    def cancel(self, key: Hashable) -> None:
        if sleeper := self._sleepers.pop(key, None):
            sleeper.cancel()

    async def close(self) -> None:
        self.closed = True
        sleepers = list(self._sleepers.values())
        for key in list(self._sleepers):
            self.cancel(key)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=CLOSING_SECONDS)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, *sleepers, return_exceptions=True)

    async def _attempt(self, key: Hashable, work: Work, failures: int) -> None:
        try:
            await work()
        except Exception:
            if key not in self._sleepers:
                wait = RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)]
                self._schedule(key, wait, partial(self._attempt, key, work, failures + 1))
            raise

    def _schedule(self, key: Hashable, seconds: float, work: Work) -> None:
        self.cancel(key)
        if not self.closed:
            self._sleepers[key] = asyncio.create_task(self._wait(key, self._now() + seconds, work))

    async def _wait(self, key: Hashable, at: float, work: Work) -> None:
        await self._sleep(max(0, at - self._now()))
        # Only the sleep may be cancelled: discord.py hangs for good if a call is cancelled
        # while it waits out a global rate limit.
        del self._sleepers[key]
        self.start(work())


def _report(task: asyncio.Task[Any]) -> None:
    error = None if task.cancelled() else task.exception()
    if isinstance(error, Unavailable):
        log.warning("%s", error)
    elif error:
        log.error("Background work failed", exc_info=error)
