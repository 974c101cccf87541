"""A call that fails is tried again for a while, and one that is refused is not."""

import pytest

from bot.chat.transport.failures import RETRY_SECONDS
from tests.support.loopback import Drop, Fail, Hang

HOUR = 3600


def paused(loopback):
    return any(
        board._writing._paused or board._deleting._paused for board in loopback.bot.client.boards
    )


@pytest.mark.in_process
async def test_retries_come_to_an_end_and_the_board_still_catches_up_later(loopback):
    await loopback.deal("10 10")
    loopback.discord.expire_tokens(loopback.channel)
    failing = loopback.fault(Fail(503), "edit", times=None)
    await loopback.slash(loopback.alice, "leave")
    for tries, wait in enumerate([*RETRY_SECONDS, RETRY_SECONDS[-1]], start=1):
        await loopback.until(lambda tries=tries: failing.hits == tries and paused(loopback))
        loopback.bot.skip(wait)
    await loopback.round_trip()
    assert (failing.hits, paused(loopback)) == (len(RETRY_SECONDS) + 1, True)
    failing.release()
    loopback.bot.skip(HOUR)
    await loopback.up_to_date("stand")


@pytest.mark.in_process
async def test_a_refused_call_is_not_repeated(loopback):
    await loopback.deal("10 10")
    loopback.discord.expire_tokens(loopback.channel)
    loopback.channel.deny("view_channel")
    await loopback.slash(loopback.alice, "leave")
    await loopback.until(lambda: paused(loopback))
    loopback.bot.skip(HOUR - 1)
    await loopback.round_trip()
    assert paused(loopback)
    assert [call.code for call in loopback.calls() if call.status == 403] == [50001]


@pytest.mark.in_process
async def test_a_board_whose_reply_was_lost_is_removed_when_a_command_replaces_it(loopback):
    await loopback.deal("10 10", "2 3", draws="4")
    loopback.board.delete()
    loopback.fault(Drop(after=True), "send")
    await loopback.slash(loopback.alice, "leave")
    await loopback.until(lambda: paused(loopback))
    await loopback.slash(loopback.bob, "blackjack")
    await loopback.up_to_date("stand")


@pytest.mark.in_process
async def test_a_permission_that_returns_before_the_refusal_arrives_is_not_missed(loopback):
    await loopback.deal("10 10")
    loopback.discord.expire_tokens(loopback.channel)
    loopback.channel.deny("view_channel")
    await loopback.round_trip()
    slow_refusal = loopback.fault(Hang(after=True), "edit")
    await loopback.slash(loopback.alice, "leave")
    await loopback.until(lambda: slow_refusal.hits)
    loopback.channel.allow("view_channel")
    await loopback.round_trip()
    slow_refusal.release()
    await loopback.up_to_date("stand")
    assert [call.status for call in loopback.calls("edit")] == [403, 200]
