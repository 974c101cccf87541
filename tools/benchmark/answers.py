"""What came back for an interaction, and figures over many."""

import math
import re
from typing import NamedTuple

from bot.chat.transport.admission import LATE_SECONDS
from tests.support.board_checks import is_frame, is_result
from tests.support.loopback import Response

_DEFERRALS = (Response.DEFERRED_MESSAGE, Response.DEFERRED_UPDATE)
_COUNTDOWN = re.compile(r"<t:\d+:R>")
# How long to wait for the answer that follows a deferral. A bot that deferred at once is not
# overloaded, and the short wait ends before a turn's timer could change the board instead.
PATIENCE_AFTER_QUICK, PATIENCE_AFTER_SLOW = 5, 120


class Ignored(AssertionError):
    """The bot acknowledged a press and did nothing, so there is no answer to time."""


class Answer(NamedTuple):
    latency: float
    """Infinite if Discord's 3 s ran out."""
    move: bool = False
    deferred: bool = False
    refused: bool = False
    board: bool = False
    pictured: bool = False
    settled: bool = False
    animated: bool = False
    """True if the answer was the first frame of the dealer's turn."""

    @property
    def late(self):
        return math.isinf(self.latency)


async def answer_to(interaction, *, move=False):
    """Call this as the interaction is sent. It raises `Ignored` for a press that didn't count."""
    before = _on_screen(interaction)
    if not await interaction.answered():
        return Answer(math.inf, move)
    if interaction.type is Response.DEFERRED_UPDATE:
        await _require_a_change(interaction, before)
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
        settled=is_frame(message.components) or is_result(message.components),
        animated=is_frame(message.components),
    )


async def _require_a_change(press, before):
    """An ignored press and a slow one are both deferred, but only the slow one changes anything."""
    patience = PATIENCE_AFTER_QUICK if press.latency < LATE_SECONDS else PATIENCE_AFTER_SLOW
    try:
        await press.channel.until(lambda: _on_screen(press) != before, patience)
    except TimeoutError:
        raise Ignored(f"{press!r} changed nothing in {patience} s: {press.source}") from None


def _on_screen(interaction):
    """What an answer would change. A ping or a redraw changes none of it."""
    source = interaction.source
    from_bot = [message for message in interaction.channel.messages if not message.player]
    message = source if source and source.private else from_bot and from_bot[-1]
    words = message and (message.embed.get("description") if message.embed else message.content)
    return _COUNTDOWN.sub("", words or ""), len(interaction.followups)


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


def animated_share(answers):
    """Returns the share of the rounds' ends that showed the dealer's turn. Not all have one."""
    return sum(a.animated for a in answers) / max(1, sum(a.settled for a in answers))
