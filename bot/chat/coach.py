"""Runs the coach on threads of its own, so that no move waits for it."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from bot.casino import Casino, formats, history
from bot.casino.formats import PastRound
from bot.casino.history import Graded, Reviewed
from bot.chat.background import Background
from bot.coach import Decision, advise
from bot.coach.chart import Chart, Kind, chart_for
from bot.coach.practice import Answer, Hands, Lesson, Progress, lesson
from bot.coach.reasons import Reason, reason_for
from bot.game import Rules
from bot.language import Language
from bot.render.picture.strategy import draw_strategy
from bot.store.rounds import Row

log = logging.getLogger(__name__)

BUSY_BACKLOG = 2
REST_SECONDS = 0.5


class Coach:
    def __init__(self, casino: Casino, background: Background) -> None:
        self._casino, self._background = casino, background
        # Apart, so that a backlog of grades, or a new chart, never delays a hint.
        self._hinting = ThreadPoolExecutor(1, "hints")
        self._marking = ThreadPoolExecutor(1, "grades")
        self._teaching = ThreadPoolExecutor(1, "lessons")
        self._grading = self._more = False

    async def hint(self, decision: Decision, can_pay: bool) -> Reason:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(
            self._hinting, lambda: reason_for(advise(decision, can_pay))
        )

    async def review(self, past: PastRound, seat: int) -> list[tuple[Reviewed, Reason]]:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._marking, history.explain, past, seat)

    async def chart(self, tr: Language, rules: Rules, kind: Kind) -> tuple[Chart, bytes]:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._teaching, _chart, tr, rules, kind)

    async def lesson(
        self, progress: Progress, hands: Hands, rules: Rules, answer: Answer | None
    ) -> Lesson:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._teaching, lesson, progress, hands, rules, answer)

    def grade(self) -> None:
        """Grade whatever the store has marked as ungraded, in the background."""
        self._more = True
        if not self._grading:
            self._grading = True
            self._background.start(self._grade_all())

    def close(self) -> None:
        for thread in (self._hinting, self._marking, self._teaching):
            thread.shutdown(cancel_futures=True)

    async def _grade_all(self) -> None:
        try:
            while self._more and await self._quiet():
                self._more = False
                if rows := await self._casino.run(history.ungraded):
                    batch = [await self._grade(row) for row in rows if await self._quiet()]
                    await self._casino.run(history.keep_grades, batch)
                    self._more |= len(rows) == history.BATCH
        finally:
            self._grading = False

    async def _grade(self, row: Row) -> Graded:
        return await asyncio.get_running_loop().run_in_executor(self._marking, _graded, row)

    async def _quiet(self) -> bool:
        """Waits while moves queue up. False once the bot is stopping."""
        while self._casino.database.backlog > BUSY_BACKLOG and not self._background.closed:
            await asyncio.sleep(REST_SECONDS)
        return not self._background.closed


@lru_cache(maxsize=48)
def _chart(tr: Language, rules: Rules, kind: Kind) -> tuple[Chart, bytes]:
    chart = chart_for(rules, kind)
    return chart, draw_strategy(tr, chart, kind)


def _graded(row: Row) -> Graded:
    try:
        return Graded(row, history.review(formats.read_round(row)))
    except Exception:
        # Left ungraded, it would come first in every batch and block all the others.
        log.exception("Round %s of server %s could not be graded", row.number, row.guild)
        return Graded(row, [])
