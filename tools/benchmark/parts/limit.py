"""The load of `load`, with STEP more tables after each LAPS, until an answer is late or MOST."""

from dataclasses import dataclass
from itertools import takewhile

from tools.benchmark import traffic
from tools.benchmark.answers import animated_share, picture_share
from tools.benchmark.pacing import stagger
from tools.benchmark.parties import mixed_parties
from tools.benchmark.report import Row, mib, ms, progress
from tools.benchmark.stage import stage, start
from tools.benchmark.traffic import MOST_MEMORY, P99_SECONDS


@dataclass
class Limit:
    steps: list

    def rows(self):
        held = list(takewhile(lambda step: step.held, self.steps))
        if not held:
            most = f"fewer than {self.steps[0].size}"
        elif len(held) == len(self.steps):
            most = f"{held[-1].size} or more"
        else:
            most = f"{held[-1].size}; not {self.steps[len(held)].tables:,}"
        return [
            *(Row(f"At {step.size}", _summary(step)) for step in self.steps),
            Row(f"The most with p99 under {ms(P99_SECONDS)}, in {mib(MOST_MEMORY)}", most),
        ]


async def measure(folder, *, step=250, most=5000, every=5.0, laps=2):
    steps, parties = [], []
    async with stage(folder, servers=most) as bot:
        await start(bot)
        for _ in range(max(1, most // step)):
            more = mixed_parties(bot.discord, step)
            await stagger(more, *traffic.HEAD_START)
            parties += more
            steps.append(await traffic.play(bot, parties, every, laps))
            progress(f"  {steps[-1].size}: {_summary(steps[-1])}")
            if steps[-1].late:
                break
    return Limit(steps)


def _summary(step):
    return (
        f"{step.late:,} late, {step.deferred:,} deferred; {step.latencies}; "
        f"{picture_share(step.answers):.0%} pictures; "
        f"{animated_share(step.answers):.0%} with the dealer's turn; "
        f"{mib(step.peak_rss)}; {step.cpu}; driver behind by {step.lag}"
    )
