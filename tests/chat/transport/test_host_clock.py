"""The host's wall clock is wrong, or is stepped under a running bot."""

import pytest

from tests.support.side_by_side import side_by_side
from tests.support.turn_timing import deal_short_turns, expect_short_turn

HOUR = 3600
YEAR = 365 * 24 * HOUR


@pytest.mark.parametrize("step", [-HOUR, HOUR], ids=["back", "forward"])
@side_by_side
async def test_a_turn_keeps_its_length_when_the_clock_is_stepped(room, process, step):
    began = await deal_short_turns(room, "10 10", "10 9")
    process.step_clock(step)
    await expect_short_turn(room, since=began)
    await room.level("stand")


@side_by_side
async def test_daily_chips_taken_on_a_wrong_date_dont_lock_the_right_one(room, process):
    async def claim():
        await room.told(room.slash(room.alice, "daily"))
        return room.chips

    process.step_clock(YEAR)
    assert await claim() == [1500]
    process.step_clock(-YEAR)
    assert await claim() == [2000]
    assert await claim() == [2000]
