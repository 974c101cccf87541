"""Under Discord's limits, TABLES of three play ROUNDS as fast as they can read, and chat.

Each round has the dealer's turn, a board that follows the chat, and an old result to tidy.
"""

import asyncio
import random
from collections import Counter
from dataclasses import dataclass
from time import perf_counter

from tools.benchmark.aftermath import frames_shown, left_over, wait_until_quiet
from tools.benchmark.parties import Party, new_players
from tools.benchmark.report import Row
from tools.benchmark.stage import stage, start

REMARKS_A_PRESS = 0.7


@dataclass
class Lively:
    tables: int
    rounds: int
    seconds: float
    rate_limited: int
    answers: list
    frames: int
    routes: Counter
    left_over: int

    def rows(self):
        late = sum(answer.late for answer in self.answers)
        routes = ", ".join(f"{route} {count:,}" for route, count in self.routes.most_common())
        played = f"{self.tables:,} lively tables, {self.rounds:,} rounds in {self.seconds:.0f} s"
        return [
            Row(f"{played}: replies of 429", f"{self.rate_limited:,}"),
            Row("… presses unanswered or late", f"{late:,} of {len(self.answers):,}"),
            Row("… frames of the dealer's turn shown", f"{self.frames:,}"),
            Row("… calls by route", routes),
            Row(
                "… old results, doubled boards and other messages left over", f"{self.left_over:,}"
            ),
        ]


async def measure(folder, *, tables=100, rounds=4):
    chance, answers = random.Random(0), []

    async def play(party):
        await asyncio.sleep(chance.uniform(0, 1))
        while party.rounds < rounds:
            answers.append(await party.press())
            if chance.random() < REMARKS_A_PRESS:
                chance.choice(party.players).say(party.channel)
        await party.ready()

    async with stage(folder, servers=tables, keep_all=True) as bot:
        discord = bot.discord
        guilds = [discord.add_guild() for _ in range(tables)]
        parties = [Party(guild, new_players(guild, 3)) for guild in guilds]
        await start(bot)
        discord.realistic, began = True, perf_counter()
        await asyncio.gather(*map(play, parties))
        seconds = perf_counter() - began
        await wait_until_quiet(discord, parties)
    calls = [call for call in discord.calls if call.at >= began]
    return Lively(
        tables=tables,
        rounds=tables * rounds,
        seconds=seconds,
        rate_limited=discord.rate_limited,
        answers=answers,
        frames=frames_shown(calls),
        routes=Counter(call.route for call in calls),
        left_over=left_over(parties),
    )
