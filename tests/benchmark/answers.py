"""What came back for an interaction, and figures over many."""

import math
from typing import NamedTuple

from tests.loopback import Response

_DEFERRALS = (Response.DEFERRED_MESSAGE, Response.DEFERRED_UPDATE)


class Answer(NamedTuple):
    latency: float
    """Infinite if Discord's 3 s ran out."""
    move: bool = False
    deferred: bool = False
    refused: bool = False
    board: bool = False
    pictured: bool = False
    settled: bool = False

    @property
    def late(self):
        return math.isinf(self.latency)


async def answer_to(interaction, *, move=False):
    if not await interaction.answered():
        return Answer(math.inf, move)
    if interaction.type in _DEFERRALS:
        return Answer(interaction.latency, move, deferred=True)
    if interaction.private:
        return Answer(interaction.latency, move, refused=True)
    message = interaction.message
    shown = (message.embed or {}).get("image", {}).get("url")
    return Answer(
        interaction.latency,
        move,
        board=bool(message.components),
        pictured=any(file.size and file.reference == shown for file in message.files),
        settled="Play again" in message.buttons,
    )


def percentile(answers, percent):
    """By nearest rank, so it is always a latency that somebody had."""
    latencies = sorted(answer.latency for answer in answers)
    if not latencies:
        raise ValueError("Nothing was measured: the run is too small")
    return latencies[math.ceil(len(latencies) * percent / 100) - 1]


def median(answers):
    return percentile(answers, 50)


def picture_share(answers):
    return sum(a.pictured for a in answers) / max(1, sum(a.board for a in answers))
