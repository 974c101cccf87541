"""The rule on presses on the real process, under Discord's delays and on a wrong clock."""

import asyncio

import pytest

from tests.support.loopback import Delay, Response
from tests.support.side_by_side import side_by_side
from tests.support.turn_timing import MINUTE


async def hit_twice(room, gap, first_answer=None):
    """The second tap comes `gap` after the redrawn board has reached the player."""
    await room.deal("2 3", draws="2 2")
    if first_answer:
        room.fault(first_answer, "callback", times=1)
    await room.click(room.alice, "Hit")
    await asyncio.sleep(gap)
    second = await room.alice.tap(room.board, "Hit")
    await room.round_trip()
    return second


@pytest.mark.parametrize("gap", [0, 0.2])
@side_by_side
async def test_a_double_tap_is_acknowledged_in_silence(room, gap):
    second = await hit_twice(room, gap)
    assert (second.type, second.followups, room.moves) == (Response.DEFERRED_UPDATE, [], "hit")


@side_by_side
async def test_a_tap_is_ignored_before_discord_has_told_the_bot_that_the_board_changed(room):
    await hit_twice(room, 0.2, Delay(1, after=True))
    assert room.moves == "hit"


@side_by_side
async def test_the_window_counts_from_the_answer_however_slow_that_was(room):
    await hit_twice(room, 0.1, Delay(0.7))
    assert room.moves == "hit"


@side_by_side
async def test_a_tap_that_reaches_the_bot_late_is_judged_by_when_it_was_made(room):
    await room.deal("2 3", draws="2 2")
    await room.click(room.alice, "Hit")
    room.discord.gateway.silence(room.guild.shard)
    second = room.alice.tap(room.board, "Hit")
    await asyncio.sleep(1)
    room.discord.gateway.restore(room.guild.shard)
    await second
    await room.round_trip()
    assert room.moves == "hit"


@side_by_side
async def test_a_tap_as_a_friends_deal_lands_does_not_surrender(room):
    await room.lobby("10 6", "10 6")
    await room.click(room.bob, "Deal")
    await room.alice.tap(room.board, "Surrender")
    await room.round_trip()
    assert room.moves == ""


@side_by_side
async def test_a_player_who_taps_once_a_second_loses_no_press(room):
    await room.deal("2 2", draws="2 2 2 2 2")
    await room.click(room.alice, "Hit")
    for _ in range(4):
        await asyncio.sleep(0.75)  # and Discord's delay
        await room.alice.tap(room.board, "Hit")
    assert room.moves.split() == ["hit"] * 5


@pytest.mark.parametrize("clock_off", [5 * MINUTE, -5 * MINUTE], ids=["ahead", "behind"])
@side_by_side
async def test_the_hosts_clock_makes_no_difference(room, process, clock_off):
    await room.told(room.slash(room.alice, "chips"))  # the first answer is deferred on such a host
    await hit_twice(room, 0.1)
    assert room.moves == "hit"
    await room.click(room.alice, "Stand")
    await room.level("hit stand")
