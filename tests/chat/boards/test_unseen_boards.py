"""A clock runs only while its board is on screen, and a move acts only on a hand that was shown."""

import asyncio
import time

import pytest

from bot.casino import blackjack_command
from bot.casino.bets import BetRequest
from bot.casino.play import solo
from bot.casino.players import Caller, Player
from tests.support.loopback import Delay, Drop, Fail, Hang
from tests.support.loopback_driver import locked, tamper
from tests.support.turn_timing import (
    EDITS,
    LOBBY,
    MINUTE,
    countdown,
    deal_short_turns,
    expect_short_turn,
    let_pass,
    pings,
    skip_until,
)


def hide_the_channel(loopback):
    loopback.channel.deny("view_channel")
    loopback.discord.expire_tokens(loopback.channel)


def drop_redraws(loopback):
    """Through the channel, and with every token so far. Later interactions can be answered."""
    paths = ["/channels/*", *(f"*/{earlier.token}/*" for earlier in loopback.channel.interactions)]
    return [loopback.fault(Drop(), EDITS, path=path, times=None) for path in paths]


def refused(loopback):
    return [call for call in loopback.calls() if call.status == 403]


@pytest.mark.parametrize("failure", [Drop(), Delay(0.7), Hang()], ids=["failed", "slow", "stuck"])
@pytest.mark.real_time
async def test_a_hit_typed_before_the_last_card_was_shown_is_refused_with_the_hand(
    loopback, failure
):
    await loopback.deal("2 3", draws="10 K")
    response = loopback.fault(failure, "callback")
    await loopback.click(loopback.alice, "Hit").sent()
    redraws = drop_redraws(loopback)
    await loopback.until(lambda: response.hits)

    typed = await loopback.slash(loopback.alice, "hit")
    assert loopback.moves == "hit"
    told = await loopback.told(typed)
    assert "moved on" in told
    assert "15" in told
    assert typed.message in loopback.boards
    assert "· 15 ·" in typed.text

    for fault in (response, *redraws):
        fault.release()
    await loopback.up_to_date("hit")
    await loopback.slash(loopback.alice, "stand")
    await loopback.up_to_date("hit stand")


@pytest.mark.real_time
async def test_a_turn_counts_from_when_its_slow_board_landed(loopback):
    await deal_short_turns(loopback, "10 10", "10 9")
    slow = loopback.fault(Hang(), EDITS, times=None)
    await loopback.slash(loopback.alice, "leave")
    await loopback.until(lambda: slow.hits)
    await asyncio.sleep(3)
    slow.release()
    released = time.time()
    await loopback.up_to_date("stand")
    promised = countdown(loopback.board)
    assert promised <= await expect_short_turn(loopback, since=released)


@pytest.mark.in_process
async def test_a_lobby_counts_from_when_its_slow_board_landed(loopback):
    loopback.fault(Fail(404, 10062), "callback")
    slow = loopback.fault(Hang(), "send")
    loopback.slash(loopback.alice, "blackjack", bet="100")
    await loopback.until(lambda: slow.hits)
    loopback.bot.skip(LOBBY - 5)
    slow.release()
    await loopback.up_to_date()
    loopback.stack("10 10")

    assert countdown(loopback.board) <= loopback.bot.now + LOBBY
    await let_pass(loopback, LOBBY - 1)
    assert "Deal" in loopback.board.buttons
    await skip_until(loopback, lambda: "Hit" in loopback.board.buttons, within=10)


@pytest.mark.in_process
async def test_a_table_that_cant_be_shown_waits_and_still_takes_its_players_moves(loopback):
    await loopback.deal("10 10", "10 9")
    hide_the_channel(loopback)
    loopback.fault(Fail(404, 10062), "callback")
    loopback.click(loopback.alice, "Stand")
    await loopback.until(lambda: refused(loopback))
    await let_pass(loopback, 5 * MINUTE)
    assert (loopback.moves, pings(loopback)) == ("stand", [])

    await loopback.slash(loopback.bob, "leave")
    await loopback.until(lambda: loopback.chips == [1100, 1100])


@pytest.mark.in_process
async def test_a_deal_that_was_never_shown_is_called_off_after_15_minutes(loopback):
    await loopback.lobby("10 6", "10 6")
    await loopback.round_trip()
    hide_the_channel(loopback)
    loopback.bot.skip(LOBBY)
    await loopback.until(lambda: refused(loopback))
    await let_pass(loopback, 14 * MINUTE)
    assert (loopback.moves, loopback.chips, pings(loopback)) == ("", [900, 900], [])

    await skip_until(loopback, lambda: loopback.chips == [1000, 1000], within=2 * MINUTE)
    loopback.channel.allow("view_channel")
    # The clock has to move on, since another edit may have come less than a second before.
    await skip_until(loopback, lambda: "called off" in loopback.board.text, within=10)


@pytest.mark.in_process
async def test_a_round_lost_from_sight_is_paid_after_15_minutes_and_the_queue_refunded(loopback):
    await loopback.deal("10 6", "10 10")
    await loopback.slash(loopback.carol, "blackjack", bet="100")
    await loopback.up_to_date()
    hide_the_channel(loopback)
    await loopback.slash(loopback.alice, "leave")
    await loopback.until(lambda: refused(loopback))
    await let_pass(loopback, 14 * MINUTE)
    assert (loopback.moves, loopback.chips, pings(loopback)) == ("stand", [900, 900, 900], [])

    await skip_until(loopback, lambda: loopback.chips == [900, 1100, 1000], within=2 * MINUTE)


@pytest.mark.in_process
async def test_a_lobby_that_was_never_shown_gives_its_bets_back_after_15_minutes(loopback):
    loopback.fault(Fail(404, 10062), "callback")
    loopback.fault(Fail(403, 50001), "send", times=None)
    loopback.slash(loopback.alice, "blackjack", bet="100")
    await loopback.until(lambda: refused(loopback))
    loopback.stack("10 6")
    await let_pass(loopback, 14 * MINUTE)
    assert (loopback.moves, loopback.chips) == ("", [900])

    await skip_until(loopback, lambda: loopback.chips == [1000], within=2 * MINUTE)


@pytest.mark.in_process
async def test_leaving_doesnt_stand_on_a_deal_that_was_never_shown(loopback):
    await loopback.lobby("10 6")
    await loopback.round_trip()
    hide_the_channel(loopback)
    loopback.bot.skip(LOBBY)
    await loopback.until(lambda: refused(loopback))
    assert "16 against" in await loopback.told(loopback.slash(loopback.alice, "leave"))
    assert (loopback.moves, "Hit" in loopback.board.buttons) == ("", True)


@pytest.mark.in_process
async def test_a_table_gives_up_later_if_the_database_was_locked_at_the_time(loopback, caplog):
    await loopback.lobby("10 6")
    await loopback.round_trip()
    hide_the_channel(loopback)
    loopback.bot.skip(LOBBY)
    await loopback.until(lambda: refused(loopback))
    await loopback.round_trip()
    with locked(loopback.database):
        loopback.bot.skip(15 * MINUTE)
        await loopback.until(lambda: "WARNING  bot.chat.background" in caplog.text)
    await skip_until(loopback, lambda: loopback.chips == [1000], within=30 * MINUTE)


@pytest.mark.real_time
async def test_after_a_restart_a_shared_board_does_not_queue_behind_solo_boards(loopback):
    await loopback.bot.kill()
    for n in range(300):
        caller = Caller(
            loopback.guild.id, loopback.channel.id, Player(n + 1, f"Solo {n}", f"solo{n}")
        )
        tamper(loopback.database, solo.sit, caller, BetRequest())
    tamper(
        loopback.database,
        blackjack_command.sit,
        caller._replace(player=Player(999, "Zoe", "zoe")),
        BetRequest(),
    )
    await loopback.bot.start().ready(90)
    await loopback.until(
        lambda: any("Zoe" in message.text for message in loopback.channel.messages)
    )
    assert any("Zoe" in message.text for message in loopback.channel.messages[:3])
