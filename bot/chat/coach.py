"""Runs the coach on threads of its own, so that no move waits for it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from bot.casino.learning import reviews
from bot.casino.learning.reviews import Reviewed
from bot.casino.table.records import PastRound
from bot.coach import Decision, advise
from bot.coach.chart import Chart, Kind, chart_for
from bot.coach.practice import Answer, Hands, Lesson, Progress, lesson
from bot.coach.reasons import Reason, reason_for
from bot.game import Rules
from bot.language import Language
from bot.render.picture.strategy_chart import draw_strategy


class Coach:
    def __init__(self) -> None:
        # Each kind of work has its own thread, so that a review or a chart never delays a hint.
        self._hinting = ThreadPoolExecutor(1, "hints")
        self._reviewing = ThreadPoolExecutor(1, "reviews")
        self._teaching = ThreadPoolExecutor(1, "lessons")

    async def hint(self, decision: Decision, can_pay: bool) -> Reason:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(
            self._hinting, lambda: reason_for(advise(decision, can_pay))
        )

    async def review(self, past: PastRound, seat: int) -> list[tuple[Reviewed, Reason]]:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._reviewing, reviews.explain, past, seat)

    async def chart(self, tr: Language, rules: Rules, kind: Kind) -> tuple[Chart, bytes]:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._teaching, _chart, tr, rules, kind)

    async def lesson(
        self, progress: Progress, hands: Hands, rules: Rules, answer: Answer | None
    ) -> Lesson:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._teaching, lesson, progress, hands, rules, answer)

    def close(self) -> None:
        for thread in (self._hinting, self._reviewing, self._teaching):
            thread.shutdown(cancel_futures=True)


@lru_cache(maxsize=48)
def _chart(tr: Language, rules: Rules, kind: Kind) -> tuple[Chart, bytes]:
    chart = chart_for(rules, kind)
    return chart, draw_strategy(tr, chart, kind)
