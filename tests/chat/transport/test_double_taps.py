"""The rule on presses on the real process, under Discord's delays and on a wrong clock."""

import asyncio

import pytest

from tests.support.loopback import Delay, Response
from tests.support.turn_timing import MINUTE


async def hit_twice(loopback, gap, first_answer=None):
    """The second tap comes `gap` after the redrawn board has reached the player."""
    await loopback.deal("2 3", draws="2 2")
    if first_answer:
        loopback.fault(first_answer, "callback", times=1)
    await loopback.click(loopback.alice, "Hit")
    await asyncio.sleep(gap)
    second = await loopback.alice.tap(loopback.board, "Hit")
    await loopback.round_trip()
    return second


@pytest.mark.parametrize("gap", [0, 0.2])
@pytest.mark.real_time
async def test_a_double_tap_is_acknowledged_in_silence(loopback, gap):
    second = await hit_twice(loopback, gap)
    assert (second.type, second.followups, loopback.moves) == (Response.DEFERRED_UPDATE, [], "hit")


@pytest.mark.real_time
async def test_a_tap_is_ignored_before_discord_has_told_the_bot_that_the_board_changed(loopback):
    await hit_twice(loopback, 0.2, Delay(1, after=True))
    assert loopback.moves == "hit"


@pytest.mark.real_time
async def test_the_window_counts_from_the_answer_however_slow_that_was(loopback):
    await hit_twice(loopback, 0.1, Delay(0.7))
    assert loopback.moves == "hit"


@pytest.mark.real_time
async def test_a_tap_that_reaches_the_bot_late_is_judged_by_when_it_was_made(loopback):
    await loopback.deal("2 3", draws="2 2")
    await loopback.click(loopback.alice, "Hit")
    loopback.discord.gateway.silence(loopback.guild.shard)
    second = loopback.alice.tap(loopback.board, "Hit")
    await asyncio.sleep(1)
    loopback.discord.gateway.restore(loopback.guild.shard)
    await second
    await loopback.round_trip()
    assert loopback.moves == "hit"


@pytest.mark.real_time
async def test_a_tap_as_a_friends_deal_lands_does_not_surrender(loopback):
    await loopback.lobby("10 6", "10 6")
    await loopback.click(loopback.bob, "Deal")
    await loopback.alice.tap(loopback.board, "Surrender")
    await loopback.round_trip()
    assert loopback.moves == ""


@pytest.mark.real_time
async def test_a_player_who_taps_once_a_second_loses_no_press(loopback):
    await loopback.deal("2 2", draws="2 2 2 2 2")
    await loopback.click(loopback.alice, "Hit")
    for _ in range(4):
        await asyncio.sleep(0.75)  # and Discord's delay
        await loopback.alice.tap(loopback.board, "Hit")
    assert loopback.moves.split() == ["hit"] * 5


@pytest.mark.parametrize("clock_off", [5 * MINUTE, -5 * MINUTE], ids=["ahead", "behind"])
@pytest.mark.real_time
async def test_the_hosts_clock_makes_no_difference(loopback, clock_off):
    await loopback.told(
        loopback.slash(loopback.alice, "chips")
    )  # the first answer is deferred on such a host
    await hit_twice(loopback, 0.1)
    assert loopback.moves == "hit"
    await loopback.click(loopback.alice, "Stand")
    await loopback.up_to_date("hit stand")
