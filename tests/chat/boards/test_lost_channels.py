"""A board, a channel or a permission goes away during a round."""

import pytest

from tests.support.loopback import RateLimit

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.xdist_group(__name__)]


async def test_a_board_too_old_to_edit_is_replaced(loopback):
    await loopback.deal("10 10", "10 9")
    old = loopback.board
    loopback.fault(RateLimit(0.01, code=30046), ("edit_response", "edit"), times=None)
    await loopback.slash(loopback.alice, "leave")
    await loopback.up_to_date("stand")
    assert old.deleted


async def test_a_channel_deleted_without_an_event_pays_the_hands_and_returns_other_stakes(loopback):
    await loopback.deal("10 10", "10 6")
    await loopback.slash(loopback.carol, "blackjack", bet="100")
    await loopback.up_to_date()
    loopback.slash(loopback.alice, "stand")
    loopback.channel.delete(announce=False)
    await loopback.until(lambda: loopback.table is None)
    assert loopback.chips == [1100, 900, 1000]


async def test_a_board_in_an_archived_thread_is_posted_anew(loopback):
    loopback.channel = loopback.channel.add_thread()
    await loopback.deal("10 10", "10 9")
    loopback.channel.archive()
    await loopback.slash(loopback.alice, "leave")
    await loopback.up_to_date("stand")
    assert [call.code for call in loopback.calls("edit")].count(50083) == 1


async def test_a_locked_thread_settles_and_shows_the_result_when_it_is_opened(loopback):
    loopback.channel = loopback.channel.add_thread()
    await loopback.deal("10 10")
    loopback.channel.archive(locked=True)
    await loopback.slash(loopback.alice, "leave")
    await loopback.until(lambda: any(call.code == 160005 for call in loopback.calls()))
    assert loopback.chips == [1100]
    loopback.channel.reopen()
    await loopback.up_to_date("stand")


@pytest.mark.parametrize("permission", ["view_channel", "send_messages", "embed_links"])
async def test_a_round_settles_without_a_permission_and_is_shown_when_it_is_back(
    loopback, permission
):
    await loopback.deal("10 10", "10 9")
    loopback.channel.deny(permission)
    await loopback.click(loopback.alice, "Stand")
    loopback.discord.expire_tokens(loopback.channel)
    await loopback.slash(loopback.bob, "leave")
    await loopback.until(lambda: any(call.status == 403 for call in loopback.calls()))
    assert loopback.chips == [1100, 1100]
    loopback.channel.allow(permission)
    await loopback.up_to_date("stand stand")


async def test_without_attach_files_the_game_goes_on_in_text(loopback):
    await loopback.deal("10 10", "10 9", "10 8")
    await loopback.slash(loopback.alice, "leave")
    await loopback.up_to_date("stand")
    assert loopback.board.files
    loopback.channel.deny("attach_files")
    await loopback.click(loopback.bob, "Stand")
    await loopback.up_to_date("stand stand")
    assert not loopback.board.files
    await loopback.slash(loopback.carol, "leave")
    await loopback.up_to_date("stand stand stand")
    assert not loopback.board.files
    assert all(call.status != 403 for call in loopback.calls())
