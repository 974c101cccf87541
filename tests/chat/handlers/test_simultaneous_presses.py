"""Presses, commands and events that come at the same moment, or twice."""

import asyncio

import pytest

from tests.support.loopback import Hang, Response

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.xdist_group(__name__)]


async def test_a_double_click_draws_one_card(loopback):
    await loopback.deal("2 3", draws="4 K")
    clicks = await asyncio.gather(
        loopback.click(loopback.alice, "Hit"), loopback.click(loopback.alice, "Hit")
    )
    assert {click.type for click in clicks} == {Response.UPDATE, Response.DEFERRED_UPDATE}
    await loopback.up_to_date("hit")


async def test_two_stands_at_once_on_the_last_hand_are_paid_once(loopback):
    await loopback.deal("10 10")
    await asyncio.gather(
        loopback.click(loopback.alice, "Stand"), loopback.click(loopback.alice, "Stand")
    )
    await loopback.up_to_date("stand")
    assert loopback.chips == [1100]


async def test_two_typed_hits_at_once_draw_one_card(loopback):
    await loopback.deal("2 3", draws="4 K")
    _, second = await asyncio.gather(
        loopback.slash(loopback.alice, "hit"), loopback.slash(loopback.alice, "hit")
    )
    assert "moved on" in await loopback.told(second)
    await loopback.up_to_date("hit")


async def test_a_hit_typed_before_the_last_card_was_shown_does_nothing(loopback):
    await loopback.deal("2 3", draws="4 K")
    slow = loopback.fault(Hang(), "callback")
    loopback.slash(loopback.alice, "hit")
    await loopback.until(lambda: slow.hits)
    second = loopback.slash(loopback.alice, "hit")
    await loopback.round_trip()
    slow.release()
    assert "moved on" in await loopback.told(second)
    await loopback.up_to_date("hit")


async def test_a_repeated_event_acts_once(loopback):
    await loopback.deal("2 3", draws="2 2 2 2")
    for send in (
        lambda: loopback.slash(loopback.alice, "hit"),
        lambda: loopback.click(loopback.alice, "Hit"),
    ):
        hit = await send().sent()
        hit.repeat()
        await hit
        await loopback.up_to_date()
        hit.repeat()
        await loopback.round_trip()
        assert [call.interaction for call in loopback.calls("callback")].count(hit) == 1
    assert loopback.moves == "hit hit"


async def test_a_button_of_an_earlier_moment_or_round_does_nothing(loopback):
    await loopback.deal("2 3", draws="4")
    old = loopback.board.snapshot()
    await loopback.click(loopback.alice, "Hit")
    assert "moved on" in await loopback.told(loopback.alice.click(old, "Hit"))
    await loopback.click(loopback.alice, "Stand")
    await loopback.up_to_date("hit stand")
    loopback.stack("2 3")
    await loopback.click(loopback.alice, "Play again")
    assert "moved on" in await loopback.told(loopback.alice.click(old, "Hit"))
    await loopback.up_to_date("")
    assert loopback.table.in_play


async def test_friends_who_join_at_the_same_moment_all_get_a_seat(loopback):
    await loopback.lobby("10 10")
    await asyncio.gather(
        loopback.click(loopback.bob, "Join"), loopback.click(loopback.carol, "Join")
    )
    await loopback.up_to_date()
    assert (len(loopback.table.lineup.bets), len(loopback.boards)) == (3, 1)


async def test_friends_who_open_a_table_at_the_same_moment_share_one_board(loopback):
    await asyncio.gather(*(loopback.slash(friend, "blackjack") for friend in loopback.friends))
    await loopback.up_to_date()
    assert (len(loopback.table.lineup.bets), len(loopback.boards)) == (3, 1)


async def test_friends_who_answer_insurance_and_play_again_at_once_all_succeed(loopback):
    await loopback.deal("10 10", "10 9", "10 8", dealer="A K")
    await asyncio.gather(*(loopback.click(friend, "Insure") for friend in loopback.friends))
    await loopback.up_to_date("insure insure insure")
    assert loopback.chips == [1000, 1000, 1000]

    loopback.stack("10 10", "10 9", "10 8")
    await asyncio.gather(*(loopback.click(friend, "Play again") for friend in loopback.friends))
    await loopback.up_to_date("")
    assert (loopback.chips, len(loopback.boards)) == ([900, 900, 900], 2)
    assert "Stand" in loopback.board.buttons
