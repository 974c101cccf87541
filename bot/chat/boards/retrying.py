"""Background work that runs whenever it is needed, one step at a time, and is retried."""

import logging
from collections.abc import Awaitable, Callable

from bot.chat.background import Background
from bot.chat.transport import failures
from bot.store import Unavailable

log = logging.getLogger(__name__)


class Job:
    """A job that fails is paused. It resumes after a growing wait if the failure may pass."""

    def __init__(
        self,
        background: Background,
        is_needed: Callable[[], bool],
        step: Callable[[], Awaitable[object]],
        on_end: Callable[[Exception | None], None],
    ) -> None:
        """`on_end` is called after each step, with its error if it failed."""
        self._background, self._is_needed = background, is_needed
        self._step, self._on_end = step, on_end
        self._running = self._paused = False
        self._failures = 0

    @property
    def running(self) -> bool:
        return self._running

    def start_if_needed(self) -> None:
        if not (self._running or self._paused) and self._is_needed():
            self._running = True
            self._background.start(self._run())

    def unpause(self) -> None:
        self._paused = False

    def forget_failures(self) -> None:
        """The next failure starts again from the shortest wait."""
        self._failures = 0

    async def _run(self) -> None:
        failure = None
        try:
            await self._step()
            self.forget_failures()
        except Exception as error:
            if not isinstance(error, (*failures.CALL_ERRORS, Unavailable)):
                log.exception("A board met a bug")
            self._pause(failure := error)
        finally:
            self._running = False
        self._on_end(failure)

    def _pause(self, error: Exception) -> None:
        self._paused = True
        if failures.is_transient(error) and self._failures < len(failures.RETRY_SECONDS):
            wait = max(failures.RETRY_SECONDS[self._failures], getattr(error, "retry_after", 0))
            self._background.call_later(self, wait, self._retry)
        self._failures += 1

    async def _retry(self) -> None:
        self._paused = False
        self._on_end(None)
