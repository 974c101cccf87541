"""A call that fails is tried again for a while, and one that is refused is not."""

from bot.chat.transport.failures import RETRY_SECONDS
from tests.support.loopback import Drop, Fail

HOUR = 3600


def paused(inside):
    return any(board.paused for board in inside.bot.boards)


async def test_retries_come_to_an_end_and_the_board_still_catches_up_later(inside, inner):
    await inner.deal("10 10")
    inner.discord.expire_tokens(inner.channel)
    failing = inner.fault(Fail(503), "edit", times=None)
    await inner.slash(inner.alice, "leave")
    for tries, wait in enumerate([*RETRY_SECONDS, RETRY_SECONDS[-1]], start=1):
        await inner.until(lambda tries=tries: failing.hits == tries and paused(inside))
        inside.skip(wait)
    await inner.round_trip()
    assert (failing.hits, paused(inside)) == (len(RETRY_SECONDS) + 1, True)
    failing.release()
    inside.skip(HOUR)
    await inner.level("stand")


async def test_a_refused_call_is_not_repeated(inside, inner):
    await inner.deal("10 10")
    inner.discord.expire_tokens(inner.channel)
    inner.channel.deny("view_channel")
    await inner.slash(inner.alice, "leave")
    await inner.until(lambda: paused(inside))
    inside.skip(HOUR - 1)
    await inner.round_trip()
    assert paused(inside)
    assert [call.code for call in inner.calls() if call.status == 403] == [50001]


async def test_a_board_whose_reply_was_lost_is_removed_when_a_command_replaces_it(inside, inner):
    await inner.deal("10 10", "2 3", draws="4")
    inner.board.delete()
    inner.fault(Drop(after=True), "send")
    await inner.slash(inner.alice, "leave")
    await inner.until(lambda: paused(inside))
    await inner.slash(inner.bob, "blackjack")
    await inner.level("stand")
