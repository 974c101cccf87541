"""Presses, commands and events that come at the same moment, or twice."""

import asyncio

import pytest

from tests.support.loopback import Hang, Response

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.xdist_group(__name__)]


async def test_a_double_click_draws_one_card(room):
    await room.deal("2 3", draws="4 K")
    clicks = await asyncio.gather(room.click(room.alice, "Hit"), room.click(room.alice, "Hit"))
    assert {click.type for click in clicks} == {Response.UPDATE, Response.DEFERRED_UPDATE}
    await room.level("hit")


async def test_two_stands_at_once_on_the_last_hand_are_paid_once(room):
    await room.deal("10 10")
    await asyncio.gather(room.click(room.alice, "Stand"), room.click(room.alice, "Stand"))
    await room.level("stand")
    assert room.chips == [1100]


async def test_two_typed_hits_at_once_draw_one_card(room):
    await room.deal("2 3", draws="4 K")
    _, second = await asyncio.gather(room.slash(room.alice, "hit"), room.slash(room.alice, "hit"))
    assert "moved on" in await room.told(second)
    await room.level("hit")


async def test_a_hit_typed_before_the_last_card_was_shown_does_nothing(room):
    await room.deal("2 3", draws="4 K")
    slow = room.fault(Hang(), "callback")
    room.slash(room.alice, "hit")
    await room.until(lambda: slow.hits)
    second = room.slash(room.alice, "hit")
    await room.round_trip()
    slow.release()
    assert "moved on" in await room.told(second)
    await room.level("hit")


async def test_a_repeated_event_acts_once(room):
    await room.deal("2 3", draws="2 2 2 2")
    for send in (lambda: room.slash(room.alice, "hit"), lambda: room.click(room.alice, "Hit")):
        hit = await send().sent()
        hit.repeat()
        await hit
        await room.level()
        hit.repeat()
        await room.round_trip()
        assert [call.interaction for call in room.calls("callback")].count(hit) == 1
    assert room.moves == "hit hit"


async def test_a_button_of_an_earlier_moment_or_round_does_nothing(room):
    await room.deal("2 3", draws="4")
    old = room.board.snapshot()
    await room.click(room.alice, "Hit")
    assert "moved on" in await room.told(room.alice.click(old, "Hit"))
    await room.click(room.alice, "Stand")
    await room.level("hit stand")
    room.stack("2 3")
    await room.click(room.alice, "Play again")
    assert "moved on" in await room.told(room.alice.click(old, "Hit"))
    await room.level("")
    assert room.table.live_round


async def test_friends_who_join_at_the_same_moment_all_get_a_seat(room):
    await room.lobby("10 10")
    await asyncio.gather(room.click(room.bob, "Join"), room.click(room.carol, "Join"))
    await room.level()
    assert (len(room.table.seats), len(room.boards)) == (3, 1)


async def test_friends_who_open_a_table_at_the_same_moment_share_one_board(room):
    await asyncio.gather(*(room.slash(friend, "blackjack") for friend in room.friends))
    await room.level()
    assert (len(room.table.seats), len(room.boards)) == (3, 1)


async def test_friends_who_answer_insurance_and_play_again_at_once_all_succeed(room):
    await room.deal("10 10", "10 9", "10 8", dealer="A K")
    await asyncio.gather(*(room.click(friend, "Insure") for friend in room.friends))
    await room.level("insure insure insure")
    assert room.chips == [1000, 1000, 1000]

    room.stack("10 10", "10 9", "10 8")
    await asyncio.gather(*(room.click(friend, "Play again") for friend in room.friends))
    await room.level("")
    assert (room.chips, len(room.boards)) == ([900, 900, 900], 2)
    assert "Stand" in room.board.buttons
