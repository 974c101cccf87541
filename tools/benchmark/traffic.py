"""A spell of open-loop play at many tables."""

import asyncio
import itertools
import time
from dataclasses import dataclass

from tests.support.loopback.players import READING_SECONDS
from tools.benchmark.answers import percentile
from tools.benchmark.pacing import by_the_clock
from tools.benchmark.report import MIB, ms
from tools.benchmark.stage import cpu_seconds, no_collections

P99_SECONDS = 0.25
MOST_MEMORY = 150 * MIB
HEAD_START = 1, 6
"""The fewest and the most presses that a table has had before it is measured."""
CHAT_A_PRESS = 1
"""Discord tells the bot of every message in its servers. There are this many for each press."""


@dataclass
class Traffic:
    tables: int
    every: float
    answers: list
    lags: list
    """One for each press that was due."""
    held_back: int
    """Presses that went out after they were due, or never, for want of a board."""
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
    def sat_out(self):
        """Presses that were not made, because the dealer was drawing or the table had stopped."""
        return len(self.lags) - len(self.answers)

    @property
    def held(self):
        quick = percentile(self.answers, 99) < P99_SECONDS
        return quick and not (self.late or self.held_back) and self.peak_rss < MOST_MEMORY

    @property
    def size(self):
        made = len(self.answers) / len(self.lags)
        rate = f"{made * self.tables / self.every:,.0f} presses a second"
        but = f", but {self.held_back:,} held back for their boards" if self.held_back else ""
        return f"{self.tables:,} tables ({rate}{but})"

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


async def play(bot, parties, every, laps):
    await asyncio.sleep(READING_SECONDS)  # so that every table is ready for its first press
    chat = asyncio.create_task(_chat(parties[0].channel.guild, CHAT_A_PRESS * len(parties) / every))
    with no_collections():
        before = time.perf_counter(), cpu_seconds(bot), time.process_time()
        answers, lags, held_back = await by_the_clock(parties, every, laps)
        after = time.perf_counter(), cpu_seconds(bot), time.process_time()
    chat.cancel()
    wall, bot_cpu, driver_cpu = (end - start for start, end in zip(before, after, strict=True))
    shares = bot_cpu / wall, driver_cpu / wall
    return Traffic(len(parties), every, answers, lags, held_back, bot.peak_rss, *shares)


async def _chat(guild, per_second):
    """It has a channel of its own, so that no board moves."""
    channel, talker, began = guild.add_channel(), guild.add_player("Talker"), time.perf_counter()
    for said in itertools.count():
        await asyncio.sleep(began + said / per_second - time.perf_counter())
        talker.say(channel)
