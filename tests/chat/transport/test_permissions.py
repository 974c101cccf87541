"""Threads, whose access and permissions differ from their parent's."""

import pytest


async def test_a_private_thread_takes_no_bet_until_the_bot_is_added(inner):
    inner.channel = inner.channel.add_thread(private=True)
    answer = await inner.slash(inner.alice, "blackjack", bet="100")
    assert answer.private
    assert "mention" in (await inner.told(answer)).lower()
    assert inner.chips in ([], [1000])
    assert not inner.channel.messages

    inner.channel.add_bot()
    await inner.deal("10 10")
    inner.discord.expire_tokens(inner.channel)
    await inner.slash(inner.alice, "leave")
    await inner.level("stand")
    assert inner.chips == [1100]


@pytest.mark.parametrize("tokens_expired", [False, True], ids=["fresh token", "expired token"])
async def test_a_thread_keeps_its_picture_when_the_parent_is_read_only(inner, tokens_expired):
    inner.channel.deny("send_messages")
    inner.channel = inner.channel.add_thread()
    await inner.deal("10 10", "10 9")
    if tokens_expired:
        inner.discord.expire_tokens(inner.channel)
    await inner.slash(inner.alice, "leave")
    await inner.level("stand")
    assert inner.board.files
