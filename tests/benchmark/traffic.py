"""A spell of open-loop play at many tables."""

import random
import time
from dataclasses import dataclass

from .answers import percentile
from .pacing import by_the_clock, flat_out
from .report import MIB, ms
from .stage import cpu_seconds, no_collections

P99_SECONDS = 0.25
MOST_MEMORY = 150 * MIB
LONGEST_HEAD_START = 6


@dataclass
class Traffic:
    tables: int
    every: float
    answers: list
    lags: list
    peak_rss: int
    bot_cpu: float
    driver_cpu: float
    """Both as shares of one core."""

    @property
    def late(self):
        return sum(answer.late for answer in self.answers)

    @property
    def deferred(self):
        """Acknowledged in time, with the board still to come. They are timed to that moment."""
        return sum(answer.deferred for answer in self.answers)

    @property
    def held(self):
        quick = percentile(self.answers, 99) < P99_SECONDS
        return quick and not self.late and self.peak_rss < MOST_MEMORY

    @property
    def size(self):
        return f"{self.tables:,} tables ({self.tables / self.every:,.0f} presses a second)"

    @property
    def latencies(self):
        marks = {"p50": 50, "p99": 99, "max": 100}
        return ", ".join(f"{name} {ms(percentile(self.answers, p))}" for name, p in marks.items())

    @property
    def cpu(self):
        return f"bot {self.bot_cpu:.0%}, driver {self.driver_cpu:.0%} of a core"

    @property
    def lag(self):
        return f"p99 {ms(sorted(self.lags)[len(self.lags) * 99 // 100])}, max {ms(max(self.lags))}"


async def stagger(parties):
    """Open the tables and play each a little way, so that they don't all settle in one lap."""
    chance = random.Random(0)

    async def head_start(party):
        for _ in range(chance.randint(1, LONGEST_HEAD_START)):
            await party.press()

    await flat_out(parties, head_start)


async def play(bot, parties, every, laps):
    with no_collections():
        before = time.perf_counter(), cpu_seconds(bot), time.process_time()
        answers, lags = await by_the_clock(parties, every, laps)
        after = time.perf_counter(), cpu_seconds(bot), time.process_time()
    wall, bot_cpu, driver_cpu = (end - start for start, end in zip(before, after, strict=True))
    return Traffic(
        len(parties), every, answers, lags, bot.peak_rss, bot_cpu / wall, driver_cpu / wall
    )
