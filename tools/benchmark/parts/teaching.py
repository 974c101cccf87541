"""The first /chart, /practice and board after a start, HINTS first hints, and ANSWERS in practice.

Each of those commands goes to a new process, so that nothing has been cached for it.
"""

import asyncio
from dataclasses import dataclass

from tools.benchmark import first_hints
from tools.benchmark.answers import answer_to, median, percentile
from tools.benchmark.parties import new_players, read
from tools.benchmark.report import Row, ms
from tools.benchmark.stage import stage, start

PATIENCE = 60


@dataclass
class Teaching:
    first_hint: float
    firsts: dict
    """For each first request, the seconds until its message was on screen."""
    answers: list
    calls: list
    """How many calls to Discord each answer took."""

    def rows(self):
        calls = sum(self.calls) / len(self.calls)
        return [
            Row("The slowest first hint", ms(self.first_hint)),
            *(Row(f"After a start: {name}", ms(took)) for name, took in self.firsts.items()),
            Row("Calls for a practice answer", f"{calls:.3g}"),
            Row("A practice answer, median", ms(median(self.answers))),
            Row("A practice answer, slowest", ms(percentile(self.answers, 100))),
        ]


async def measure(folder, *, hints=24, answers=200, pause=0.015):
    slowest_hint = await asyncio.to_thread(first_hints.slowest_seconds, hints)
    firsts, given, calls = {}, [], []
    async with stage(folder) as bot:
        guild = bot.discord.add_guild()
        [learner], channel, table = new_players(guild, 1), guild.add_channel(), guild.add_channel()
        await start(bot)
        chart, firsts["/chart"] = await _shown(await learner.slash(channel, "chart"), "hard hands")
        for button, title in [("Soft", "soft hands"), ("Pairs", "pairs")]:
            await read(channel)
            _, firsts[f"/chart, {button}"] = await _shown(learner.tap(chart, button), title)

        await bot.restart()
        screen, firsts["/practice"] = await _shown(await learner.slash(channel, "practice"))
        for n in range(answers):
            await read(channel)
            before = channel.call_count
            given.append(await answer_to(learner.tap(screen, ["Hit", "Stand"][n % 2])))
            await asyncio.sleep(pause)
            calls.append(channel.call_count - before)

        await bot.restart()
        _, firsts["/blackjack"] = await _shown(await learner.slash(table, "blackjack"))
    return Teaching(slowest_hint, firsts, given, calls)


async def _shown(request, words=""):
    """Returns the request's message and how long it took, even if an acknowledgement came first."""

    def is_shown():
        message = request.message
        return message and message.buttons and words in message.text

    await request.channel.guild.discord.until(is_shown, PATIENCE)
    return request.message, request.age
