"""Faults that play out over minutes, on a clock that the tests move."""

import asyncio

import pytest

from bot.chat.board_sync import RETRY_SECONDS
from bot.render.notes import SEE_TABLE, UNAVAILABLE
from tests.loopback import Drop, Fail, Response
from tests.survival.room import Room, locked
from tests.survival.timing import TURN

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
    await inner.until(lambda: not any(board.screen.heard for board in inside.bot.boards))
    inside.skip(HOUR)
    inner.guild.end_outage()
    await given_a_full_turn(inside, inner)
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


async def test_a_player_whose_move_couldnt_be_saved_gets_a_full_turn(inside, inner):
    await inner.deal("10 10", "10 9")
    await reach_the_last_second(inside, inner)
    with locked(inner.database):
        assert await inner.told(inner.click(inner.alice, "Hit")) == UNAVAILABLE
    await given_a_full_turn(inside, inner)


async def test_nobody_is_timed_out_while_the_database_is_locked(inside, inner, caplog):
    await inner.deal("10 10", "10 9")
    await reach_the_last_second(inside, inner)
    with locked(inner.database):
        inside.skip(1)
        await inner.until(lambda: "WARNING  bot.chat.background" in caplog.text)
    await given_a_full_turn(inside, inner)


async def test_a_join_in_the_first_moments_of_a_restart_times_nobody_out(inside, inner):
    await inner.deal("10 10", "10 9")
    await inside.stop()
    inside.skip(HOUR)
    await inside.start(ready=False)
    await inner.click(inner.carol, "Join")
    await given_a_full_turn(inside, inner)


async def reach_the_last_second(inside, room):
    inside.skip(TURN - 1)
    await room.until(lambda: "your turn" in room.board.content)
    await room.level()


async def given_a_full_turn(inside, room):
    (board,) = inside.bot.boards
    await room.until(lambda: board.screen.level and board.alarm)
    assert (room.moves, board.screen.seconds_left(inside.now)) == ("", TURN)
    inside.skip(TURN)
    await room.level("stand")
