"""Threads, whose access and permissions differ from their parent's."""

import pytest

from tests.survival.room import Room


@pytest.fixture
async def room(inside):
    room = Room(inside.discord, inside.database)
    await inside.start()
    return room


async def test_a_private_thread_takes_no_bet_until_the_bot_is_added(room):
    room.channel = room.channel.add_thread(private=True)
    answer = await room.slash(room.alice, "blackjack", bet="100")
    assert answer.private
    assert "mention" in (await room.told(answer)).lower()
    assert room.chips in ([], [1000])
    assert not room.channel.messages

    room.channel.add_bot()
    await room.deal("10 10")
    room.discord.expire_tokens(room.channel)
    await room.slash(room.alice, "leave")
    await room.level("stand")
    assert room.chips == [1100]


@pytest.mark.parametrize("tokens_expired", [False, True], ids=["fresh token", "expired token"])
async def test_a_thread_keeps_its_picture_when_the_parent_is_read_only(room, tokens_expired):
    room.channel.deny("send_messages")
    room.channel = room.channel.add_thread()
    await room.deal("10 10", "10 9")
    if tokens_expired:
        room.discord.expire_tokens(room.channel)
    await room.slash(room.alice, "leave")
    await room.level("stand")
    assert room.board.files
