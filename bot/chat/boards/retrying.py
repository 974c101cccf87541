"""Background work that runs one step at a time, and is retried if it fails."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.chat.background import Background
from bot.chat.transport import failures
from bot.store import Unavailable

log = logging.getLogger(__name__)

Step = Callable[[], Awaitable[object]]
OnEnd = Callable[[Exception | None], None]


class Job:
    """A job that fails is paused. It resumes after a growing wait if the failure may pass."""

    def __init__(self, background: Background) -> None:
        self._background = background
        self._running = self._paused = self._unpaused_in_step = False
        self._failures = 0

    @property
    def running(self) -> bool:
        return self._running

    def start(self, step: Step, on_end: OnEnd) -> None:
        """Runs the step, unless the job is running or paused.

        `on_end` is called after the step, with its error if it failed, and again when a pause ends.
        """
        if not (self._running or self._paused):
            self._running, self._unpaused_in_step = True, False
            self._background.start(self._run(step, on_end))

    def unpause(self) -> None:
        """Lets the job start again, even if the step that is running now goes on to fail."""
        self._paused, self._unpaused_in_step = False, self._running

    def forget_failures(self) -> None:
        """The next failure starts again from the shortest wait."""
        self._failures = 0

    async def _run(self, step: Step, on_end: OnEnd) -> None:
        try:
            await step()
        except Exception as error:
            if not isinstance(error, (*failures.CALL_ERRORS, Unavailable)):
                log.exception("A board met a bug")
            self._running = False
            if not self._unpaused_in_step:
                self._pause(error, on_end)
            on_end(error)
        else:
            self._running, self._failures = False, 0
            on_end(None)

    def _pause(self, error: Exception, on_end: OnEnd) -> None:
        self._paused = True
        if failures.is_transient(error) and self._failures < len(failures.RETRY_SECONDS):
            wait = max(failures.RETRY_SECONDS[self._failures], failures.retry_after(error))
            self._background.call_later(self, wait, partial(self._resume, on_end))
        self._failures += 1

    async def _resume(self, on_end: OnEnd) -> None:
        self._paused = False
        on_end(None)
