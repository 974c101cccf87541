"""The load of `load`, with STEP more tables after each LAPS, until an answer is late or MOST."""

from dataclasses import dataclass
from itertools import takewhile

from . import traffic
from .answers import picture_share
from .parties import mixed_parties
from .report import Row, mib, progress
from .stage import stage, start

# Below this share, pictures are giving way, and not merely lost to the odd burst.
GIVING_WAY = 0.9


@dataclass
class Limit:
    steps: list

    def rows(self):
        held = list(takewhile(lambda step: step.on_target, self.steps))
        if not held:
            most = f"fewer than {self.steps[0].size}"
        elif len(held) == len(self.steps):
            most = f"{held[-1].size} or more"
        else:
            most = f"{held[-1].size}; missed at {self.steps[len(held)].tables:,}"
        return [
            *(Row(f"At {step.size}", _summary(step)) for step in self.steps),
            Row("The most that one process serves within the targets", most),
            Row("Past what the machine can draw", *self._giving_way()),
        ]

    def _giving_way(self):
        target, last = "text before any answer is late", self.steps[-1]
        late = f"{'first late' if last.late else 'none late'} at {last.tables:,}"
        for step in self.steps:
            if not step.late and (share := picture_share(step.answers)) < GIVING_WAY:
                return f"{share:.0%} pictures at {step.tables:,} tables; {late}", target, True
        # With no late answer either, the machine was never past it, and nothing is shown.
        return f"pictures had not given way; {late} tables", target, False if last.late else None


async def measure(folder, *, step=250, most=5000, every=5.0, laps=2):
    steps, parties = [], []
    async with stage(folder, servers=most) as bot:
        await start(bot)
        for _ in range(max(1, most // step)):
            more = mixed_parties(bot.discord, step)
            await traffic.stagger(more)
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
        f"{mib(step.peak_rss)}; {step.cpu}; driver behind by {step.lag}"
    )
