"""Faults that play out over minutes, on a clock that the tests move."""

import asyncio
import threading

import pytest

from bot.chat.boards import RETRY_SECONDS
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


async def test_chips_settle_while_discord_is_unreachable(inside, room):
    await room.deal("10 10", "10 6")
    outage = room.fault(Drop(), times=None)
    for moves in ("stand", "stand stand"):
        inside.skip(TURN)
        await room.until(lambda moves=moves: room.moves == moves)
    assert room.chips == [1100, 900]
    await room.until(lambda: inside.bot.boards.stuck)
    outage.release()
    inside.skip(HOUR)
    await room.level()


async def test_retries_come_to_an_end_and_the_board_still_catches_up_later(inside, room):
    await room.deal("10 10")
    failing = room.fault(Fail(503), "edit", times=None)
    await room.slash(room.alice, "leave")
    for tries, wait in enumerate([*RETRY_SECONDS, RETRY_SECONDS[-1]], start=1):
        await room.until(lambda tries=tries: failing.hits == tries and inside.bot.boards.stuck)
        inside.skip(wait)
    await room.round_trip()
    await asyncio.sleep(0.2)
    assert failing.hits == len(RETRY_SECONDS) + 1
    failing.release()
    inside.skip(HOUR)
    await room.level("stand")


async def test_a_refused_call_is_not_repeated(inside, room):
    await room.deal("10 10")
    room.channel.deny("view_channel")
    await room.slash(room.alice, "leave")
    await room.until(lambda: inside.bot.boards.stuck)
    inside.skip(HOUR - 1)
    await room.round_trip()
    await asyncio.sleep(0.2)
    assert [call.code for call in room.calls() if call.status == 403] == [50001]


async def test_a_board_whose_reply_was_lost_is_removed_when_a_command_replaces_it(inside, room):
    await room.deal("10 10", "2 3", draws="4")
    room.board.delete()
    room.fault(Drop(after=True), "send")
    await room.slash(room.alice, "leave")
    await room.until(lambda: inside.bot.boards.stuck)
    await room.slash(room.bob, "hit")
    await room.level("stand hit")


async def test_a_servers_outage_deletes_nothing_and_its_board_catches_up(inside, room):
    await room.deal("10 10")
    room.guild.begin_outage()
    await room.until(lambda: inside.bot.get_guild(room.guild.id).unavailable)
    inside.skip(HOUR)
    await room.until(lambda: room.moves == "stand" and inside.bot.boards.stuck)
    room.guild.end_outage()
    await room.level("stand")

    room.guild.begin_outage()
    await room.until(lambda: inside.bot.get_guild(room.guild.id).unavailable)
    for _ in range(2):
        inside.skip(31 * 24 * HOUR)
        await room.until(lambda: room.table is None)  # old results go; that shows a sweep ran
        await asyncio.sleep(0.1)
    assert room.chips == [1100]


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
    disk = threading.Event()
    stalled = asyncio.create_task(inside.bot.casino.run(lambda _: disk.wait(60)))
    try:
        await asyncio.sleep(0)
        stand, hit, refused = await asyncio.gather(
            room.click(room.alice, "Stand"),
            room.slash(room.bob, "hit"),
            room.click(room.carol, "Hit"),
        )
    finally:
        disk.set()
        await stalled
    assert (stand.type, hit.type) == (Response.DEFERRED_UPDATE, Response.DEFERRED_MESSAGE)
    assert await room.told(hit) == SEE_TABLE
    assert "moved on" in await room.told(refused)
    await room.level("stand hit")


async def test_a_player_whose_move_couldnt_be_saved_gets_a_full_turn(inside, room):
    await room.deal("10 10", "10 9")
    inside.skip(TURN - 1)
    await room.until(lambda: room.table.posted.ping)
    with locked(room.database):
        assert await room.told(room.click(room.alice, "Hit")) == UNAVAILABLE
    await given_a_full_turn(inside, room)


async def test_nobody_is_timed_out_while_the_database_is_locked(inside, room, caplog):
    await room.deal("10 10", "10 9")
    with locked(room.database):
        inside.skip(TURN)
        await room.until(lambda: "is held" in caplog.text)
    await given_a_full_turn(inside, room)


async def test_a_join_in_the_first_moments_of_a_restart_times_nobody_out(inside, room):
    await room.deal("10 10", "10 9")
    await inside.stop()
    inside.skip(HOUR)
    await inside.start(ready=False)
    await room.click(room.carol, "Join")
    await room.round_trip()
    assert (room.moves, room.table.deadline) == ("", inside.now + TURN)


async def given_a_full_turn(inside, room):
    deadline = room.table.deadline
    inside.skip(5)
    await room.until(lambda: room.table.deadline != deadline)
    assert (room.moves, room.table.deadline) == ("", inside.now + TURN)
    await room.level()
