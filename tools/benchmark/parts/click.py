"""Click to board at three seats, beside the floor: MOVES of each, PAUSE seconds apart.

Each kind of board has TABLES tables, which are pressed in turn. Before any press, both processes
are left alone for IDLE seconds, and their memory is read.
"""

import asyncio
from dataclasses import dataclass
from functools import partial

from tests.support.loopback import FLOOR
from tools.benchmark import costs
from tools.benchmark.answers import median
from tools.benchmark.pacing import OVER_A_ROUND, Pool, in_turn, stagger
from tools.benchmark.parties import FloorParty, Party, new_players, turn_pictures_off
from tools.benchmark.report import Row, mib, ms, ratio
from tools.benchmark.stage import stage, start

BARE_TRIALS = 100


@dataclass
class Clicks:
    floor: list
    text: list
    picture: list
    calls: list
    """How many calls to Discord each of the bot's moves took, of those that ended no round."""
    calls_a_round: float
    """The mean of those that answer no press: the dealer's turn, and tidying."""
    commit_seconds: float
    picture_seconds: float
    picture_bytes: int
    idle_memory: tuple
    """The bot's and the floor's, in bytes."""
    memory_after_play: tuple

    def rows(self):
        floor, calls = median(self.floor), sum(self.calls) / len(self.calls)
        pictured = [answer for answer in self.picture if answer.pictured]
        in_text = [answer for answer in self.text if answer.board and not answer.pictured]
        right, moves = len(pictured) + len(in_text), len(self.text + self.picture)
        return [
            Row("Calls to Discord for a button move", f"{calls:.3g}"),
            Row(
                "More calls a round, for the dealer's turn and tidying", f"{self.calls_a_round:.2g}"
            ),
            Row("Click to board, median: the floor", ms(floor)),
            ratio("Click to board, median: three seats, text", median(in_text), floor),
            ratio("Click to board, median: with the picture", median(pictured), floor),
            Row("Boards with the picture attached, or in text, as set", f"{right} of {moves}"),
            Row("A bare durable SQLite commit on this disk, median", ms(self.commit_seconds)),
            Row("A full table's picture: CPU, median", ms(self.picture_seconds)),
            Row("A full table's picture: size, largest", f"{self.picture_bytes / 1024:.1f} KiB"),
            _memory("Memory when idle, after a start", *self.idle_memory),
            _memory("Memory when idle, after these rounds", *self.memory_after_play),
        ]


async def measure(folder, *, moves=150, tables=24, pause=0.015, idle=10.0):
    async with stage(folder / "floor", FLOOR) as floor, stage(folder / "bot") as bot:
        plain, pictured = bot.discord.add_guild(), bot.discord.add_guild()
        bare = floor.discord.add_guild()
        pools = {
            "floor": Pool([FloorParty(bare) for _ in range(tables)]),
            "text": Pool([Party(plain, new_players(plain, 3)) for _ in range(tables)]),
            "picture": Pool([Party(pictured, new_players(pictured, 3)) for _ in range(tables)]),
        }
        await asyncio.gather(start(floor), start(bot))
        await asyncio.sleep(idle)
        idle_memory = bot.rss, floor.rss
        await turn_pictures_off(plain)
        await stagger([party for pool in pools.values() for party in pool.parties], *OVER_A_ROUND)
        trials = {name: partial(_move, pool, pause) for name, pool in pools.items()}
        results = await in_turn(trials, moves, pause=0)
        parties = pools["text"].parties + pools["picture"].parties
        await asyncio.gather(*(party.ready() for party in parties))
        unasked = sum(bot.discord.counts[route] for route in ("edit_response", "edit", "delete"))
        memory_after_play = bot.rss, floor.rss
    answers = {name: [answer for answer, _ in found] for name, found in results.items()}
    picture_seconds, picture_bytes = costs.full_table_picture(min(moves, BARE_TRIALS))
    return Clicks(
        **answers,
        calls=[calls for move, calls in results["text"] + results["picture"] if not move.settled],
        calls_a_round=unasked / max(1, sum(party.rounds for party in parties)),
        commit_seconds=costs.commit_seconds(folder, min(moves, BARE_TRIALS), pause),
        picture_seconds=picture_seconds,
        picture_bytes=picture_bytes,
        idle_memory=idle_memory,
        memory_after_play=memory_after_play,
    )


def _memory(measure, of_bot, of_floor):
    return Row(measure, f"{of_bot / of_floor:.2f}× ({mib(of_bot)} against {mib(of_floor)})")


async def _move(pool, pause):
    """The pause is taken here, so that calls made after the answer are counted too."""
    party = await pool.reach_a_move(pause)
    before = party.channel.call_count
    answer = await party.press()
    await asyncio.sleep(pause)
    return answer, party.channel.call_count - before
