"""The slowest first hint over STARTS new processes, and ANSWERS answers in practice.

TABLES tables take turns to make the moves beside a first chart.
"""

import asyncio
from dataclasses import dataclass

from tools import coach_speed
from tools.benchmark.answers import answer_to, median, percentile
from tools.benchmark.pacing import Pool, play_until
from tools.benchmark.parties import Party, new_players, read, turn_pictures_off
from tools.benchmark.report import Row, ms
from tools.benchmark.stage import stage, start

PATIENCE = 60


@dataclass
class Teaching:
    first_hint: float
    answers: list
    calls: list
    """How many calls to Discord each answer took."""
    chart_seconds: float
    moves_beside_chart: list

    def rows(self):
        calls = sum(self.calls) / len(self.calls)
        beside = self.moves_beside_chart
        return [
            Row("The slowest first hint", ms(self.first_hint)),
            Row("Calls for a practice answer", f"{calls:.3g}"),
            Row("A practice answer, median", ms(median(self.answers))),
            Row("A practice answer, slowest", ms(percentile(self.answers, 100))),
            Row("A first /chart", ms(self.chart_seconds)),
            Row(f"The slowest of {len(beside)} moves meanwhile", ms(percentile(beside, 100))),
        ]


async def measure(folder, *, starts=24, answers=200, tables=48, pause=0.015):
    hints = await asyncio.to_thread(coach_speed.first_hints, starts)
    async with stage(folder) as bot:
        guild = bot.discord.add_guild()
        # At the smaller tables a first move often settles the round, so there is grading too.
        pool = Pool([Party(guild, new_players(guild, 1 + n % 3)) for n in range(tables)])
        [learner], channel = new_players(guild, 1), guild.add_channel()
        await start(bot)
        await turn_pictures_off(guild)

        await play_until(pool.parties, lambda party: party.in_play)
        await asyncio.gather(*(read(party.channel) for party in pool.parties))
        asking, moves = asyncio.create_task(_ask(learner, channel, "chart")), []
        while not (moves and asking.done()):
            party = await pool.reach_a_move(pause)
            moves.append(await party.press())
            await asyncio.sleep(pause)

        _, chart_seconds = await asking
        # Or else their timers' work would be charged to the learner's answers.
        manager = guild.add_player("Manager", admin=True)
        for party in pool.parties:
            await manager.slash(party.channel, "casino close")
        screen, _ = await _ask(learner, channel, "practice")
        given, calls = [], []
        # Each question follows from the last answer, so a learner can't be played side by side.
        for n in range(answers):
            await read(channel)
            before = channel.call_count
            given.append(await answer_to(learner.tap(screen.message, ["Hit", "Stand"][n % 2])))
            await asyncio.sleep(pause)
            calls.append(channel.call_count - before)
    slowest = max(cold[0] for cold, _ in hints.values()) / 1000
    return Teaching(slowest, given, calls, chart_seconds, moves)


async def _ask(player, channel, command):
    """The command and how long its page took, which may come after an acknowledgement."""
    asked = await player.slash(channel, command)
    await channel.guild.discord.until(lambda: asked.message.buttons, PATIENCE)
    return asked, asked.age
