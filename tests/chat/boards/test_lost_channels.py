"""A board, a channel or a permission goes away during a round."""

import pytest

from tests.support.loopback import RateLimit

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.xdist_group(__name__)]


async def test_a_board_too_old_to_edit_is_replaced(room):
    await room.deal("10 10", "10 9")
    old = room.board
    room.fault(RateLimit(0.01, code=30046), ("edit_response", "edit"), times=None)
    await room.slash(room.alice, "leave")
    await room.level("stand")
    assert old.deleted


async def test_a_channel_deleted_without_an_event_pays_the_hands_and_returns_other_stakes(room):
    await room.deal("10 10", "10 6")
    await room.slash(room.carol, "blackjack", bet="100")
    await room.level()
    room.slash(room.alice, "stand")
    room.channel.delete(announce=False)
    await room.until(lambda: room.table is None)
    assert room.chips == [1100, 900, 1000]


async def test_a_board_in_an_archived_thread_is_posted_anew(room):
    room.channel = room.channel.add_thread()
    await room.deal("10 10", "10 9")
    room.channel.archive()
    await room.slash(room.alice, "leave")
    await room.level("stand")
    assert [call.code for call in room.calls("edit")].count(50083) == 1


async def test_a_locked_thread_settles_and_shows_the_result_when_it_is_opened(room):
    room.channel = room.channel.add_thread()
    await room.deal("10 10")
    room.channel.archive(locked=True)
    await room.slash(room.alice, "leave")
    await room.until(lambda: any(call.code == 160005 for call in room.calls()))
    assert room.chips == [1100]
    room.channel.reopen()
    await room.level("stand")


@pytest.mark.parametrize("permission", ["view_channel", "send_messages", "embed_links"])
async def test_a_round_settles_without_a_permission_and_is_shown_when_it_is_back(room, permission):
    await room.deal("10 10", "10 9")
    room.channel.deny(permission)
    await room.click(room.alice, "Stand")
    room.discord.expire_tokens(room.channel)
    await room.slash(room.bob, "leave")
    await room.until(lambda: any(call.status == 403 for call in room.calls()))
    assert room.chips == [1100, 1100]
    room.channel.allow(permission)
    await room.level("stand stand")


async def test_without_attach_files_the_game_goes_on_in_text(room):
    await room.deal("10 10", "10 9", "10 8")
    await room.slash(room.alice, "leave")
    await room.level("stand")
    assert room.board.files
    room.channel.deny("attach_files")
    await room.click(room.bob, "Stand")
    await room.level("stand stand")
    assert not room.board.files
    await room.slash(room.carol, "leave")
    await room.level("stand stand stand")
    assert not room.board.files
    assert all(call.status != 403 for call in room.calls())
