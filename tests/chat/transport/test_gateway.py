"""While the bot is disconnected its tables wait, and a press that arrives too late is ignored."""

import asyncio
import copy
import time

import pytest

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


def end_silence(loopback, ending):
    getattr(loopback.discord.gateway, ending)(loopback.guild.shard)


async def replay_too_late(loopback, ending, *actions):
    """Each action is made during a silence, and has failed on screen before the bot receives it."""
    loopback.discord.gateway.silence(loopback.guild.shard)
    for interaction in [action() for action in actions]:
        assert not await interaction.answered()
    end_silence(loopback, ending)
    await loopback.round_trip()
    await asyncio.sleep(REACTION)


async def expect_late_commands_to_change_nothing(loopback, ending):
    def grant():
        return loopback.slash(loopback.carol, "casino grant", player=loopback.bob, amount=500)

    await asyncio.gather(
        *(loopback.told(loopback.slash(each, "chips")) for each in loopback.friends[:2])
    )
    await replay_too_late(
        loopback,
        ending,
        lambda: loopback.slash(loopback.alice, "blackjack", bet="all"),
        grant,
        grant,
    )
    assert (loopback.chips, loopback.channel.messages) == ([1000, 1000], [])


async def expect_a_prompt_replay_to_count(loopback):
    loopback.discord.gateway.silence(loopback.guild.shard)
    grant = loopback.slash(loopback.carol, "casino grant", player=loopback.bob, amount=500)
    end_silence(loopback, "drop")
    await grant
    await loopback.channel.until(lambda: "1,500" in grant.text)
    assert (loopback.chips[-1], grant.private) == (1500, False)


@endings
@pytest.mark.real_time
async def test_a_turn_waits_out_a_silent_gateway_and_then_has_ten_seconds(loopback, ending):
    await deal_short_turns(loopback, "10 6", "10 9")
    promised = countdown(loopback.board)
    loopback.discord.gateway.silence(loopback.guild.shard)
    await asyncio.sleep(SHORT_TURN + REACTION)
    assert (loopback.moves, pings(loopback)) == ("", [])

    end_silence(loopback, ending)
    reconnected = time.time()
    await loopback.channel.until(lambda: countdown(loopback.board) > promised)
    await expect_short_turn(loopback, since=reconnected)


@pytest.mark.real_time
async def test_each_table_of_a_disconnected_shard_waits_and_then_has_ten_seconds(loopback):
    next_door = copy.copy(loopback)
    next_door.channel = loopback.guild.add_channel()
    tables = (loopback, next_door)
    await asyncio.gather(*(deal_short_turns(table, "10 6", "10 9") for table in tables))
    loopback.discord.gateway.cut_off(loopback.guild.shard)
    await asyncio.sleep(SHORT_TURN + REACTION)
    assert [(table.moves, pings(table)) for table in tables] == [("", [])] * 2

    loopback.discord.gateway.restore(loopback.guild.shard)
    reconnected = time.time()
    await asyncio.gather(*(expect_short_turn(table, since=reconnected) for table in tables))


@pytest.mark.real_time
async def test_a_turn_ends_although_the_gateway_reconnects_more_often_than_it_lasts(loopback):
    await loopback.alice.slash(loopback.guild.add_channel(), "casino settings", turn_seconds=20)
    await loopback.deal("10 6", "10 9")
    await asyncio.sleep(15)
    loopback.discord.gateway.drop(loopback.guild.shard)
    await asyncio.sleep(10)
    assert loopback.moves == ""
    await asyncio.sleep(5)
    assert countdown(loopback.board) < time.time() + 3 or loopback.moves == "stand"
    await loopback.up_to_date("stand")


@pytest.mark.in_process
async def test_a_lobby_waits_out_two_minutes_of_silence(loopback):
    await loopback.lobby("10 6", "10 6")
    await loopback.round_trip()
    loopback.discord.gateway.silence()
    for _ in range(12):
        loopback.bot.skip(2 * MINUTE / 12)
        await asyncio.sleep((HEARTBEAT_WAIT + REACTION) / 10)
    assert (loopback.moves, loopback.chips, pings(loopback)) == ("", [900, 900], [])
    assert "Deal" in loopback.board.buttons

    end_silence(loopback, "drop")
    await loopback.until(lambda: loopback.calls(*EDITS))
    await let_pass(loopback, 9)
    assert "Deal" in loopback.board.buttons
    await skip_until(loopback, lambda: "Hit" in loopback.board.buttons, within=10)


@endings
@pytest.mark.real_time
async def test_a_bet_and_grants_that_failed_on_screen_change_nothing_when_they_arrive(
    loopback, ending
):
    await expect_late_commands_to_change_nothing(loopback, ending)


@endings
@pytest.mark.real_time
async def test_a_press_that_failed_on_screen_draws_no_card_when_it_arrives(loopback, ending):
    await loopback.deal("10 6", draws="K")
    await replay_too_late(loopback, ending, lambda: loopback.click(loopback.alice, "Hit"))
    assert loopback.moves == ""


@pytest.mark.real_time
async def test_a_replay_that_is_still_in_time_counts_once(loopback):
    await expect_a_prompt_replay_to_count(loopback)


@pytest.mark.parametrize("clock_off", [5 * MINUTE, -5 * MINUTE], ids=["ahead", "behind"])
@pytest.mark.real_time
async def test_late_replays_are_told_from_prompt_ones_on_a_wrong_clock(loopback, clock_off):
    await expect_late_commands_to_change_nothing(loopback, "drop")
    await expect_a_prompt_replay_to_count(loopback)


@pytest.mark.real_time
async def test_a_press_lost_in_a_short_stall_at_the_end_of_a_turn_gives_ten_seconds(loopback):
    shown = await deal_short_turns(loopback, "2 3", "10 9")
    await asyncio.sleep(shown + SHORT_TURN - 3.5 - time.time())
    loopback.discord.gateway.silence(loopback.guild.shard)
    assert not await loopback.click(loopback.alice, "Hit").answered()
    await asyncio.sleep(shown + SHORT_TURN + 1.5 - time.time())
    restored = time.time()
    loopback.discord.gateway.restore(loopback.guild.shard)
    await expect_short_turn(loopback, restored)
