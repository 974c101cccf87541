"""A turn's clock pauses while Discord or the database is unavailable."""

import asyncio

import pytest

from bot.chat.boards.recovery import DISK_RETRY_SECONDS
from bot.render.replies.short_replies import UNAVAILABLE
from tests.support.loopback_driver import locked
from tests.support.turn_timing import MINUTE, TURN, let_pass

HOUR = 3600


async def once_the_disk_is_back(loopback):
    (board,) = loopback.bot.client.boards
    async with asyncio.timeout(30):
        while not board.playable:
            loopback.bot.skip(DISK_RETRY_SECONDS)
            await asyncio.sleep(0.5)


async def reach_the_last_second(loopback):
    loopback.bot.skip(TURN - 1)
    await loopback.until(lambda: "your turn" in loopback.board.content)
    await loopback.up_to_date()


async def given(seconds, loopback):
    (board,) = loopback.bot.client.boards
    await loopback.until(lambda: board._screen.up_to_date and board.alarm)
    assert (loopback.moves, board._screen.seconds_left(loopback.bot.now)) == (
        "",
        pytest.approx(seconds),
    )
    loopback.bot.skip(seconds + 0.001)
    await loopback.up_to_date("stand")


@pytest.mark.in_process
async def test_a_servers_outage_times_nobody_out_and_deletes_nothing(loopback):
    await loopback.deal("10 10", "10 9")
    loopback.guild.begin_outage()
    await loopback.until(lambda: not any(board.playable for board in loopback.bot.client.boards))
    loopback.bot.skip(10 * MINUTE)
    loopback.guild.end_outage()
    await given(TURN, loopback)
    await loopback.click(loopback.bob, "Stand")
    await loopback.up_to_date()

    loopback.guild.begin_outage()
    await loopback.until(lambda: loopback.bot.client.get_guild(loopback.guild.id).unavailable)
    for _ in range(2):
        loopback.bot.skip(31 * 24 * HOUR)
        await loopback.until(
            lambda: loopback.table is None
        )  # old results go; that shows a sweep ran
        await loopback.bot.client.casino.run(lambda _: None)
    assert loopback.chips == [1100, 1100]


@pytest.mark.in_process
async def test_each_outage_pauses_a_turn_and_none_restarts_it(loopback):
    await loopback.deal("10 10", "10 9")
    (board,) = loopback.bot.client.boards
    for _ in range(3):
        loopback.bot.skip(4)
        loopback.guild.begin_outage()
        await loopback.until(lambda: not board.playable)
        loopback.bot.skip(MINUTE)
        loopback.guild.end_outage()
        await loopback.until(lambda: board.alarm and board._screen.up_to_date)
    await given(TURN - 3 * 4, loopback)


@pytest.mark.in_process
async def test_after_a_long_outage_of_the_gateway_a_round_waits_for_a_press(loopback):
    await loopback.deal("10 10", "10 9")
    loopback.guild.begin_outage()
    await loopback.until(lambda: not any(board.playable for board in loopback.bot.client.boards))
    loopback.bot.skip(HOUR)
    loopback.guild.end_outage()
    await loopback.until(lambda: "The clock stopped" in loopback.board.text)
    await loopback.click(loopback.carol, "Join")
    await given(TURN, loopback)


@pytest.mark.parametrize(("used", "left"), [(5, TURN - 5), (TURN - 1, 10)])
@pytest.mark.in_process
async def test_the_clock_is_paused_for_as_long_as_moves_cant_be_saved(loopback, used, left):
    await loopback.deal("10 10", "10 9")
    loopback.bot.skip(used)
    await loopback.until(lambda: used < TURN / 2 or "your turn" in loopback.board.content)
    await loopback.up_to_date()
    with locked(loopback.database):
        assert await loopback.told(loopback.click(loopback.alice, "Hit")) == UNAVAILABLE
        await let_pass(loopback, 2 * MINUTE, steps=2)
    await once_the_disk_is_back(loopback)
    await given(left, loopback)


@pytest.mark.in_process
async def test_nobody_is_timed_out_while_the_database_is_locked(loopback, caplog):
    await loopback.deal("10 10", "10 9")
    await reach_the_last_second(loopback)
    with locked(loopback.database):
        loopback.bot.skip(1)
        await loopback.until(lambda: "WARNING  bot.chat.background" in caplog.text)
    await once_the_disk_is_back(loopback)
    await given(10, loopback)


@pytest.mark.in_process
async def test_a_join_in_the_first_moments_of_a_restart_times_nobody_out(loopback):
    await loopback.deal("10 10", "10 9")
    await loopback.bot.stop()
    loopback.bot.skip(10 * MINUTE)
    await loopback.bot.start(ready=False)
    await loopback.slash(loopback.carol, "blackjack")
    await given(TURN, loopback)
