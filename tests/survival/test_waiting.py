"""Faults that play out over minutes, on a clock that the tests move."""

import asyncio

import pytest

from bot.chat.board_sync import RETRY_SECONDS
from bot.render.notes import SEE_TABLE, UNAVAILABLE
from tests.loopback import Drop, Fail, Response
from tests.survival.room import Room, locked

TURN = 30
HOUR = 3600


@pytest.fixture
async def room(inside):
    room = Room(inside.discord, inside.database)
    await inside.start()
    return room


def paused(inside):
    return any(board.paused for board in inside.bot.boards)


async def test_retries_come_to_an_end_and_the_board_still_catches_up_later(inside, room):
    await room.deal("10 10")
    room.discord.expire_tokens(room.channel)
    failing = room.fault(Fail(503), "edit", times=None)
    await room.slash(room.alice, "leave")
    for tries, wait in enumerate([*RETRY_SECONDS, RETRY_SECONDS[-1]], start=1):
        await room.until(lambda tries=tries: failing.hits == tries and paused(inside))
        inside.skip(wait)
    await room.round_trip()
    assert (failing.hits, paused(inside)) == (len(RETRY_SECONDS) + 1, True)
    failing.release()
    inside.skip(HOUR)
    await room.level("stand")


async def test_a_refused_call_is_not_repeated(inside, room):
    await room.deal("10 10")
    room.discord.expire_tokens(room.channel)
    room.channel.deny("view_channel")
    await room.slash(room.alice, "leave")
    await room.until(lambda: paused(inside))
    inside.skip(HOUR - 1)
    await room.round_trip()
    assert paused(inside)
    assert [call.code for call in room.calls() if call.status == 403] == [50001]


async def test_a_board_whose_reply_was_lost_is_removed_when_a_command_replaces_it(inside, room):
    await room.deal("10 10", "2 3", draws="4")
    room.board.delete()
    room.fault(Drop(after=True), "send")
    await room.slash(room.alice, "leave")
    await room.until(lambda: paused(inside))
    await room.slash(room.bob, "blackjack")
    await room.level("stand")


async def test_a_servers_outage_times_nobody_out_and_deletes_nothing(inside, room):
    await room.deal("10 10", "10 9")
    room.guild.begin_outage()
    await room.until(lambda: not any(board.screen.heard for board in inside.bot.boards))
    inside.skip(HOUR)
    room.guild.end_outage()
    await given_a_full_turn(inside, room)
    await room.click(room.bob, "Stand")
    await room.level()

    room.guild.begin_outage()
    await room.until(lambda: inside.bot.get_guild(room.guild.id).unavailable)
    for _ in range(2):
        inside.skip(31 * 24 * HOUR)
        await room.until(lambda: room.table is None)  # old results go; that shows a sweep ran
        await inside.bot.casino.run(lambda _: None)
    assert room.chips == [1100, 1100]


async def test_a_failed_registration_of_commands_doesnt_stop_play_and_is_tried_again(inside):
    inside.discord.faults.add(Fail(503), route="sync")
    room = Room(inside.discord, inside.database)
    await inside.start()
    await room.deal("10 10")
    await room.click(room.alice, "Stand")
    assert (room.chips, room.discord.syncs) == ([1100], 0)
    inside.skip(300)
    await room.until(lambda: room.discord.syncs)


@pytest.mark.parametrize("replies_lost", [0, 3])
async def test_slow_answers_are_deferred_and_then_given(inside, room, replies_lost):
    await room.deal("10 10", "2 3", draws="4")
    room.fault(Drop(after=True), "callback", times=replies_lost)
    async with inside.stalled_disk():
        hit, join, refused = await asyncio.gather(
            room.slash(room.alice, "hit"),
            room.click(room.carol, "Join"),
            room.click(room.bob, "Split"),
        )
    assert (join.type, hit.type) == (Response.DEFERRED_UPDATE, Response.DEFERRED_MESSAGE)
    assert await room.told(hit) == SEE_TABLE
    assert "two cards of equal value" in await room.told(refused)
    await room.level("hit")


async def test_a_player_whose_move_couldnt_be_saved_gets_a_full_turn(inside, room):
    await room.deal("10 10", "10 9")
    await reach_the_last_second(inside, room)
    with locked(room.database):
        assert await room.told(room.click(room.alice, "Hit")) == UNAVAILABLE
    await given_a_full_turn(inside, room)


async def test_nobody_is_timed_out_while_the_database_is_locked(inside, room, caplog):
    await room.deal("10 10", "10 9")
    await reach_the_last_second(inside, room)
    with locked(room.database):
        inside.skip(1)
        await room.until(lambda: "WARNING  bot.chat.background" in caplog.text)
    await given_a_full_turn(inside, room)


async def test_a_join_in_the_first_moments_of_a_restart_times_nobody_out(inside, room):
    await room.deal("10 10", "10 9")
    await inside.stop()
    inside.skip(HOUR)
    await inside.start(ready=False)
    await room.click(room.carol, "Join")
    await given_a_full_turn(inside, room)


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
