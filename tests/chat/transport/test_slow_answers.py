"""An answer that takes too long is deferred, and is still as public or private as before."""

import asyncio

import pytest

from bot.render.replies.short_replies import SEE_TABLE
from tests.support.loopback import Drop, Response


@pytest.mark.parametrize("replies_lost", [0, 3])
@pytest.mark.in_process
async def test_slow_answers_are_deferred_and_then_given(loopback, replies_lost):
    await loopback.deal("10 10", "2 3", draws="4")
    loopback.fault(Drop(after=True), "callback", times=replies_lost)
    async with loopback.bot.stalled_disk():
        hit, join, refused = await asyncio.gather(
            loopback.slash(loopback.alice, "hit"),
            loopback.click(loopback.carol, "Join"),
            loopback.click(loopback.bob, "Split"),
        )
    assert (join.type, hit.type) == (Response.DEFERRED_UPDATE, Response.DEFERRED_MESSAGE)
    assert await loopback.told(hit) == SEE_TABLE
    assert "two cards of equal value" in await loopback.told(refused)
    await loopback.up_to_date("hit")


@pytest.mark.in_process
async def test_slow_answers_to_public_commands_are_still_public(loopback):
    async with loopback.bot.stalled_disk():
        answers = await asyncio.gather(
            loopback.slash(loopback.alice, "casino grant", player=loopback.bob, amount=500),
            loopback.slash(loopback.alice, "stats"),
            loopback.slash(loopback.alice, "leaderboard"),
        )
    await loopback.until(lambda: all(answer.text for answer in answers))
    for answer in answers:
        assert (answer.type, answer.private) == (Response.DEFERRED_MESSAGE, False)
    assert "1,500" in answers[0].text
