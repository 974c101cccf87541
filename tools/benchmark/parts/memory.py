"""Memory along MOVES at TABLES, flat out; then twice with ten times as many, played once and left.

As in `load`, a move is any press that changes a table: Join and Play again count.
"""

import asyncio
from collections import Counter
from dataclasses import dataclass
from time import perf_counter

from tools.benchmark.pacing import flat_out, play_out
from tools.benchmark.parties import Party, new_players, turn_pictures_off
from tools.benchmark.report import Row, mib, progress
from tools.benchmark.stage import stage, start

READINGS = 10
# The bot's caches are bounded but start empty, so growth is counted from this reading.
WARM_READING = 2
IDLE_TIMES = 10
# A picture costs more than all the rest of a move, and in every server would triple the run.
ONE_PICTURED_IN = 10


@dataclass
class Memory:
    tally: Counter
    seconds: float
    readings: list
    idle_tables: int
    idle_readings: list
    """The first idle tables fill the cache of tables, so only the second show a leak."""

    def rows(self):
        tally, warm, last = self.tally, self.readings[WARM_READING - 1], self.readings[-1]
        first, second = self.idle_readings
        return [
            Row(
                f"{tally['moves']:,} moves, flat out",
                f"{tally['moves'] / self.seconds:,.0f} a second; {tally['on cards']:,} on cards, "
                f"{tally['pictures']:,} with a picture",
            ),
            Row("… memory after each tenth", ", ".join(map(mib, self.readings))),
            _growth("… growth after the first fifth", warm, last),
            _growth(f"… growth with {self.idle_tables:,} more tables, idle", last, first),
            _growth("… and with as many again", first, second),
        ]


async def measure(folder, *, moves=100_000, tables=200, idle=3.0):
    tally, readings, idle_readings = Counter(), [], []

    async def press(party):
        answer = await party.press()
        if answer.board:
            tally.update({"moves": 1, "on cards": answer.move, "pictures": answer.pictured})
        else:
            tally["wasted"] += 1
        if answer.late or tally["wasted"] > tables + tally["moves"]:
            raise AssertionError(f"Play is stuck: {party.channel.last}")

    async with stage(folder) as bot:
        # Discord tells a bot of every channel, played in or not, so all are there from the start.
        guilds = [bot.discord.add_guild() for _ in range(tables)]
        busy = [Party(guild, new_players(guild, 3)) for guild in guilds]
        more = [[Party(g, new_players(g, 1)) for g in guilds * IDLE_TIMES] for _ in range(2)]
        await start(bot)
        for guild in (guild for n, guild in enumerate(guilds) if n % ONE_PICTURED_IN):
            await turn_pictures_off(guild)
        began = perf_counter()
        for reading in range(1, READINGS + 1):
            goal = moves * reading / READINGS
            await flat_out(busy, press, until=lambda _, goal=goal: tally["moves"] >= goal)
            readings.append(bot.rss)
            progress(f"  {tally['moves']:,} moves: {mib(bot.rss)}")
        seconds = perf_counter() - began
        await play_out(busy)
        for parties in more:
            await play_out(parties)
            await asyncio.sleep(idle)
            idle_readings.append(bot.rss)
        return Memory(tally, seconds, readings, tables * IDLE_TIMES, idle_readings)


def _growth(measure, before, after):
    return Row(measure, f"{after / before - 1:+.1%} ({mib(before)} to {mib(after)})")
