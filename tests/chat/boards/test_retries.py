"""Faults that play out over minutes, on a clock that the tests move."""

import asyncio

import pytest

from bot.chat.boards.recovery import DISK_RETRY_SECONDS
from bot.chat.transport.failures import RETRY_SECONDS
from bot.render.replies.answers import SEE_TABLE, UNAVAILABLE
from tests.support.loopback import Drop, Fail, Response
from tests.support.loopback_driver import Room, locked
from tests.support.turn_timing import MINUTE, TURN, let_pass

HOUR = 3600


def paused(inside):
    return any(board.paused for board in inside.bot.boards)


async def test_retries_come_to_an_end_and_the_board_still_catches_up_later(inside, inner):
    await inner.deal("10 10")
    inner.discord.expire_tokens(inner.channel)
    failing = inner.fault(Fail(503), "edit", times=None)
    await inner.slash(inner.alice, "leave")
    for tries, wait in enumerate([*RETRY_SECONDS, RETRY_SECONDS[-1]], start=1):
        await inner.until(lambda tries=tries: failing.hits == tries and paused(inside))
        inside.skip(wait)
    await inner.round_trip()
    assert (failing.hits, paused(inside)) == (len(RETRY_SECONDS) + 1, True)
    failing.release()
    inside.skip(HOUR)
    await inner.level("stand")


async def test_a_refused_call_is_not_repeated(inside, inner):
    await inner.deal("10 10")
    inner.discord.expire_tokens(inner.channel)
    inner.channel.deny("view_channel")
    await inner.slash(inner.alice, "leave")
    await inner.until(lambda: paused(inside))
    inside.skip(HOUR - 1)
    await inner.round_trip()
    assert paused(inside)
    assert [call.code for call in inner.calls() if call.status == 403] == [50001]


async def test_a_board_whose_reply_was_lost_is_removed_when_a_command_replaces_it(inside, inner):
    await inner.deal("10 10", "2 3", draws="4")
    inner.board.delete()
    inner.fault(Drop(after=True), "send")
    await inner.slash(inner.alice, "leave")
    await inner.until(lambda: paused(inside))
    await inner.slash(inner.bob, "blackjack")
    await inner.level("stand")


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


async def test_a_failed_registration_of_commands_doesnt_stop_play_and_is_tried_again(inside):
    inside.discord.faults.add(Fail(503), route="sync")
    inner = Room(inside.discord, inside.database)
    await inside.start()
    await inner.deal("10 10")
    await inner.click(inner.alice, "Stand")
    assert (inner.chips, inner.discord.syncs) == ([1100], 0)
    inside.skip(300)
    await inner.until(lambda: inner.discord.syncs)


@pytest.mark.parametrize("replies_lost", [0, 3])
async def test_slow_answers_are_deferred_and_then_given(inside, inner, replies_lost):
    await inner.deal("10 10", "2 3", draws="4")
    inner.fault(Drop(after=True), "callback", times=replies_lost)
    async with inside.stalled_disk():
        hit, join, refused = await asyncio.gather(
            inner.slash(inner.alice, "hit"),
            inner.click(inner.carol, "Join"),
            inner.click(inner.bob, "Split"),
        )
    assert (join.type, hit.type) == (Response.DEFERRED_UPDATE, Response.DEFERRED_MESSAGE)
    assert await inner.told(hit) == SEE_TABLE
    assert "two cards of equal value" in await inner.told(refused)
    await inner.level("hit")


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
