"""Grades finished rounds on a thread of its own, whenever moves leave time for it."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from bot.casino import Casino
from bot.casino.learning import reviews
from bot.casino.learning.reviews import Graded
from bot.casino.table import records
from bot.chat.background import Background
from bot.store.rounds import Row

log = logging.getLogger(__name__)

BUSY_BACKLOG = 2
REST_SECONDS = 0.5


class Grader:
    def __init__(self, casino: Casino, background: Background) -> None:
        self._casino, self._background = casino, background
        self._thread = ThreadPoolExecutor(1, "grades")
        self._grading = self._more = False

    def grade(self) -> None:
        """Grades all ungraded rounds in the background."""
        self._more = True
        if not self._grading:
            self._grading = True
            self._background.start(self._grade_all())

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    async def _grade_all(self) -> None:
        try:
            while self._more and await self._wait_until_idle():
                self._more = False
                if rows := await self._casino.run(reviews.ungraded):
                    batch = [
                        await self._grade(row) for row in rows if await self._wait_until_idle()
                    ]
                    await self._casino.run(reviews.save_grades, batch)
                    self._more |= len(rows) == reviews.BATCH
        finally:
            self._grading = False

    async def _grade(self, row: Row) -> Graded:
        return await asyncio.get_running_loop().run_in_executor(self._thread, _graded, row)

    async def _wait_until_idle(self) -> bool:
        """Waits until the database is not busy. Returns False if the bot is stopping."""
        while self._casino.database.backlog > BUSY_BACKLOG and not self._background.closed:
            await asyncio.sleep(REST_SECONDS)
        return not self._background.closed


def _graded(row: Row) -> Graded:
    try:
        return Graded(row, reviews.review(records.read_round(row)))
    except Exception:
        # The round is saved with no grades. Left ungraded, it would come first in every batch and
        # block all the others.
        log.exception("Round %s of server %s could not be graded", row.number, row.guild)
        return Graded(row, [])
