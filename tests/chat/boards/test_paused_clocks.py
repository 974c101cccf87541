"""A turn's clock pauses while Discord or the database is unavailable."""

import asyncio

import pytest

from bot.chat.boards.recovery import DISK_RETRY_SECONDS
from bot.render.replies.answers import UNAVAILABLE
from tests.support.loopback_driver import locked
from tests.support.turn_timing import MINUTE, TURN, let_pass

HOUR = 3600


async def once_the_disk_is_back(inside, room):
    (board,) = inside.bot.boards
    async with asyncio.timeout(30):
        while not board.screen.available:
            inside.skip(DISK_RETRY_SECONDS)
            await asyncio.sleep(0.5)


async def reach_the_last_second(inside, room):
    inside.skip(TURN - 1)
    await room.until(lambda: "your turn" in room.board.content)
    await room.level()


async def given(seconds, inside, room):
    (board,) = inside.bot.boards
    await room.until(lambda: board.screen.level and board.alarm)
    assert (room.moves, board.screen.seconds_left(inside.now)) == ("", pytest.approx(seconds))
    inside.skip(seconds + 0.001)
    await room.level("stand")


async def test_a_servers_outage_times_nobody_out_and_deletes_nothing(inside, inner):
    await inner.deal("10 10", "10 9")
    inner.guild.begin_outage()
    await inner.until(lambda: not any(board.screen.available for board in inside.bot.boards))
    inside.skip(10 * MINUTE)
    inner.guild.end_outage()
    await given(TURN, inside, inner)
    await inner.click(inner.bob, "Stand")
    await inner.level()

    inner.guild.begin_outage()
    await inner.until(lambda: inside.bot.get_guild(inner.guild.id).unavailable)
    for _ in range(2):
        inside.skip(31 * 24 * HOUR)
        await inner.until(lambda: inner.table is None)  # old results go; that shows a sweep ran
        await inside.bot.casino.run(lambda _: None)
    assert inner.chips == [1100, 1100]


async def test_each_outage_pauses_a_turn_and_none_restarts_it(inside, inner):
    await inner.deal("10 10", "10 9")
    (board,) = inside.bot.boards
    for _ in range(3):
        inside.skip(4)
        inner.guild.begin_outage()
        await inner.until(lambda: not board.screen.available)
        inside.skip(MINUTE)
        inner.guild.end_outage()
        await inner.until(lambda: board.alarm and board.screen.level)
    await given(TURN - 3 * 4, inside, inner)


async def test_after_a_long_outage_of_the_gateway_a_round_waits_for_a_press(inside, inner):
    await inner.deal("10 10", "10 9")
    inner.guild.begin_outage()
    await inner.until(lambda: not any(board.screen.available for board in inside.bot.boards))
    inside.skip(HOUR)
    inner.guild.end_outage()
    await inner.until(lambda: "The clock stopped" in inner.board.text)
    await inner.click(inner.carol, "Join")
    await given(TURN, inside, inner)


@pytest.mark.parametrize(("used", "left"), [(5, TURN - 5), (TURN - 1, 10)])
async def test_the_clock_is_paused_for_as_long_as_moves_cant_be_saved(inside, inner, used, left):
    await inner.deal("10 10", "10 9")
    inside.skip(used)
    await inner.until(lambda: used < TURN / 2 or "your turn" in inner.board.content)
    await inner.level()
    with locked(inner.database):
        assert await inner.told(inner.click(inner.alice, "Hit")) == UNAVAILABLE
        await let_pass(inside, inner, 2 * MINUTE, steps=2)
    await once_the_disk_is_back(inside, inner)
    await given(left, inside, inner)


async def test_nobody_is_timed_out_while_the_database_is_locked(inside, inner, caplog):
    await inner.deal("10 10", "10 9")
    await reach_the_last_second(inside, inner)
    with locked(inner.database):
        inside.skip(1)
        await inner.until(lambda: "WARNING  bot.chat.background" in caplog.text)
    await once_the_disk_is_back(inside, inner)
    await given(10, inside, inner)


async def test_a_join_in_the_first_moments_of_a_restart_times_nobody_out(inside, inner):
    await inner.deal("10 10", "10 9")
    await inside.stop()
    inside.skip(10 * MINUTE)
    await inside.start(ready=False)
    await inner.slash(inner.carol, "blackjack")
    await given(TURN, inside, inner)
