"""The host's wall clock is wrong, or is stepped under a running bot."""

import pytest

from tests.support.turn_timing import deal_short_turns, expect_short_turn

HOUR = 3600
YEAR = 365 * 24 * HOUR


@pytest.mark.parametrize("step", [-HOUR, HOUR], ids=["back", "forward"])
@pytest.mark.real_time
async def test_a_turn_keeps_its_length_when_the_clock_is_stepped(loopback, step):
    began = await deal_short_turns(loopback, "10 10", "10 9")
    loopback.bot.step_clock(step)
    await expect_short_turn(loopback, since=began)
    await loopback.up_to_date("stand")


@pytest.mark.real_time
async def test_daily_chips_taken_on_a_wrong_date_dont_lock_the_right_one(loopback):
    async def claim():
        await loopback.told(loopback.slash(loopback.alice, "daily"))
        return loopback.chips

    loopback.bot.step_clock(YEAR)
    assert await claim() == [1500]
    loopback.bot.step_clock(-YEAR)
    assert await claim() == [2000]
    assert await claim() == [2000]
