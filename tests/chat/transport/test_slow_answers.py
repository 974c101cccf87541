"""An answer that takes too long is deferred, and is still as public or private as before."""

import asyncio

import pytest

from bot.render.replies.answers import SEE_TABLE
from tests.support.loopback import Drop, Response


@pytest.mark.parametrize("replies_lost", [0, 3])
async def test_slow_answers_are_deferred_and_then_given(inside, inner, replies_lost):
    await inner.deal("10 10", "2 3", draws="4")
    inner.fault(Drop(after=True), "callback", times=replies_lost)
    async with inside.stalled_disk():
        hit, join, refused = await asyncio.gather(
            inner.slash(inner.alice, "hit"),
            inner.click(inner.carol, "Join"),
            inner.click(inner.bob, "Split"),
        )
    assert (join.type, hit.type) == (Response.DEFERRED_UPDATE, Response.DEFERRED_MESSAGE)
    assert await inner.told(hit) == SEE_TABLE
    assert "two cards of equal value" in await inner.told(refused)
    await inner.level("hit")


async def test_slow_answers_to_public_commands_are_still_public(inside, inner):
    async with inside.stalled_disk():
        answers = await asyncio.gather(
            inner.slash(inner.alice, "casino grant", player=inner.bob, amount=500),
            inner.slash(inner.alice, "stats"),
            inner.slash(inner.alice, "leaderboard"),
        )
    await inner.until(lambda: all(answer.text for answer in answers))
    for answer in answers:
        assert (answer.type, answer.private) == (Response.DEFERRED_MESSAGE, False)
    assert "1,500" in answers[0].text
