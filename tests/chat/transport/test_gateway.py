"""While the bot can't hear the players its tables wait, and what it hears too late does nothing."""

import asyncio
import copy
import time

import pytest

from tests.support.loopback_driver import Room
from tests.support.side_by_side import side_by_side
from tests.support.turn_timing import (
    EDITS,
    MINUTE,
    REACTION,
    SHORT_TURN,
    countdown,
    deal_short_turns,
    expect_short_turn,
    let_pass,
    pings,
    skip_until,
)

# How long the bot waits for a heartbeat's answer before it takes the link for silent.
HEARTBEAT_WAIT = 3

endings = pytest.mark.parametrize("ending", ["restore", "drop"], ids=["backlog", "resume"])


def end_silence(room, ending):
    getattr(room.discord.gateway, ending)(room.guild.shard)


async def replay_too_late(room, ending, *actions):
    """Each action is made during a silence, and has failed on screen before the bot hears it."""
    room.discord.gateway.silence(room.guild.shard)
    for interaction in [action() for action in actions]:
        assert not await interaction.answered()
    end_silence(room, ending)
    await room.round_trip()
    await asyncio.sleep(REACTION)


async def expect_late_commands_to_change_nothing(room, ending):
    def grant():
        return room.slash(room.carol, "casino grant", player=room.bob, amount=500)

    await asyncio.gather(*(room.told(room.slash(each, "chips")) for each in room.friends[:2]))
    await replay_too_late(
        room, ending, lambda: room.slash(room.alice, "blackjack", bet="all"), grant, grant
    )
    assert (room.chips, room.channel.messages) == ([1000, 1000], [])


async def expect_a_prompt_replay_to_count(room):
    room.discord.gateway.silence(room.guild.shard)
    grant = room.slash(room.carol, "casino grant", player=room.bob, amount=500)
    end_silence(room, "drop")
    await grant
    await room.channel.until(lambda: "1,500" in grant.text)
    assert (room.chips[-1], grant.private) == (1500, False)


@endings
@side_by_side
async def test_a_turn_waits_out_a_silent_gateway_and_then_has_ten_seconds(room, ending):
    await deal_short_turns(room, "10 6", "10 9")
    promised = countdown(room.board)
    room.discord.gateway.silence(room.guild.shard)
    await asyncio.sleep(SHORT_TURN + REACTION)
    assert (room.moves, pings(room)) == ("", [])

    end_silence(room, ending)
    heard = time.time()
    await room.channel.until(lambda: countdown(room.board) > promised)
    await expect_short_turn(room, since=heard)


@side_by_side
async def test_each_table_of_a_disconnected_shard_waits_and_then_has_ten_seconds(room):
    next_door = copy.copy(room)
    next_door.channel = room.guild.add_channel()
    tables = (room, next_door)
    await asyncio.gather(*(deal_short_turns(table, "10 6", "10 9") for table in tables))
    room.discord.gateway.cut_off(room.guild.shard)
    await asyncio.sleep(SHORT_TURN + REACTION)
    assert [(table.moves, pings(table)) for table in tables] == [("", [])] * 2

    room.discord.gateway.restore(room.guild.shard)
    heard = time.time()
    await asyncio.gather(*(expect_short_turn(table, since=heard) for table in tables))


@side_by_side
async def test_a_turn_ends_although_the_gateway_reconnects_more_often_than_it_lasts(room):
    await room.alice.slash(room.guild.add_channel(), "casino settings", turn_seconds=20)
    await room.deal("10 6", "10 9")
    await asyncio.sleep(15)
    room.discord.gateway.drop(room.guild.shard)
    await asyncio.sleep(10)
    assert room.moves == ""
    await asyncio.sleep(5)
    assert countdown(room.board) < time.time() + 3 or room.moves == "stand"
    await room.level("stand")


async def test_a_lobby_waits_out_two_minutes_of_silence(inside):
    room = Room(inside.discord, inside.database)
    await inside.start()
    await room.lobby("10 6", "10 6")
    await room.round_trip()
    room.discord.gateway.silence()
    for _ in range(12):
        inside.skip(2 * MINUTE / 12)
        await asyncio.sleep((HEARTBEAT_WAIT + REACTION) / 10)
    assert (room.moves, room.chips, pings(room)) == ("", [900, 900], [])
    assert "Deal" in room.board.buttons

    end_silence(room, "drop")
    await room.until(lambda: room.calls(*EDITS))
    await let_pass(inside, room, 9)
    assert "Deal" in room.board.buttons
    await skip_until(inside, room, lambda: "Hit" in room.board.buttons, within=10)


@endings
@side_by_side
async def test_a_bet_and_grants_that_failed_on_screen_change_nothing_when_they_arrive(room, ending):
    await expect_late_commands_to_change_nothing(room, ending)


@endings
@side_by_side
async def test_a_press_that_failed_on_screen_draws_no_card_when_it_arrives(room, ending):
    await room.deal("10 6", draws="K")
    await replay_too_late(room, ending, lambda: room.click(room.alice, "Hit"))
    assert room.moves == ""


@side_by_side
async def test_a_replay_that_is_still_in_time_counts_once(room):
    await expect_a_prompt_replay_to_count(room)


@pytest.mark.parametrize("clock_off", [5 * MINUTE, -5 * MINUTE], ids=["ahead", "behind"])
@side_by_side
async def test_late_replays_are_told_from_prompt_ones_on_a_wrong_clock(room, process, clock_off):
    await expect_late_commands_to_change_nothing(room, "drop")
    await expect_a_prompt_replay_to_count(room)


@side_by_side
async def test_a_press_lost_in_a_short_stall_at_the_end_of_a_turn_gives_ten_seconds(room):
    shown = await deal_short_turns(room, "2 3", "10 9")
    await asyncio.sleep(shown + SHORT_TURN - 3.5 - time.time())
    room.discord.gateway.silence(room.guild.shard)
    assert not await room.click(room.alice, "Hit").answered()
    await asyncio.sleep(shown + SHORT_TURN + 1.5 - time.time())
    restored = time.time()
    room.discord.gateway.restore(room.guild.shard)
    await expect_short_turn(room, restored)
