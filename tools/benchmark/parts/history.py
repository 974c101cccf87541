"""ROUNDS stored rounds against TIMES as many: TRIALS of each measure in turn, and STARTS starts.

The boards are in text, where the store's share is largest. Both files are in the system's cache.
"""

import itertools
import statistics
from dataclasses import dataclass
from functools import partial
from time import perf_counter

from tools.benchmark import archive
from tools.benchmark.answers import answer_to, median
from tools.benchmark.pacing import OVER_A_ROUND, Pool, in_turn, stagger
from tools.benchmark.parties import Party
from tools.benchmark.report import Row, mib, progress, ratio
from tools.benchmark.stage import stage, start

TABLES = 16


@dataclass
class Past:
    rounds: int
    size: int
    answers: dict
    starts: list


@dataclass
class History:
    short: Past
    long: Past

    def rows(self):
        short, long = self.short, self.long
        starts = statistics.median(long.starts), statistics.median(short.starts)
        return [
            Row(
                f"{long.rounds:,} stored rounds against {short.rounds:,}: the file",
                f"{mib(long.size)} against {mib(short.size)}",
            ),
            *(
                ratio(f"… {name}", median(answers), median(short.answers[name]))
                for name, answers in long.answers.items()
                if answers and short.answers[name]
            ),
            ratio("… start-up, to the first answer", *starts),
        ]


async def measure(folder, *, rounds=1000, times=1000, trials=150, starts=3, pause=0.015):
    played, groups = await archive.play(folder / "played", rounds)
    async with stage(folder / "short") as short, stage(folder / "long") as long:
        began, pasts = perf_counter(), {}
        for bot, copies in (short, 1), (long, times):
            archive.multiply(played, bot.database, copies)
            stored = archive.count(bot.database, "rounds")
            pasts[bot] = Past(stored, bot.database.stat().st_size, {}, [])
            # Every loopback Discord gives its first server the same id.
            bot.discord.add_guild().add_channel()
        progress(f"  multiplied in {perf_counter() - began:.0f} s")
        for _ in range(starts):
            for bot, past in pasts.items():
                past.starts.append(await _restart(bot, groups[0][0]))
        pools = {
            bot: Pool([Party(bot.discord.guilds[0], players) for players in groups[:TABLES]])
            for bot in pasts
        }
        await stagger([party for pool in pools.values() for party in pool.parties], *OVER_A_ROUND)
        named = {
            (bot, name): trial
            for bot, pool in pools.items()
            for name, trial in _trials(bot.discord.guilds[0], pool, groups, pause).items()
        }
        for (bot, name), answers in (await in_turn(named, trials, pause)).items():
            pasts[bot].answers[name] = answers
    for past in pasts.values():
        moves = past.answers["a move"]
        past.answers["a move that settles the round"] = [move for move in moves if move.settled]
    return History(*pasts.values())


async def _restart(bot, player):
    await bot.stop()
    began = perf_counter()
    await start(bot)
    await player.slash(bot.discord.guilds[0].channels[0], "stats")
    return perf_counter() - began


def _trials(guild, pool, groups, pause):
    askers = itertools.cycle(itertools.chain(*groups))

    async def move():
        party = await pool.reach_a_move(pause)
        return await party.press()

    async def ask(command):
        return await answer_to(next(askers).slash(guild.channels[0], command))

    return {
        "a move": move,
        "`/stats`": partial(ask, "stats"),
        "`/leaderboard`": partial(ask, "leaderboard"),
    }
