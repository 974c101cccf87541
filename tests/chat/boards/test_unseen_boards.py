"""A clock runs only while its board is on screen, and a move acts only on a hand that was shown."""

import asyncio
import time

import pytest

from bot.casino.play import joining
from bot.casino.players import Player, Visit
from tests.support.loopback import Delay, Drop, Fail, Hang
from tests.support.loopback_driver import locked, tamper
from tests.support.side_by_side import side_by_side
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


def hide_the_channel(room):
    room.channel.deny("view_channel")
    room.discord.expire_tokens(room.channel)


def drop_redraws(room):
    """Through the channel, and with every token so far. Later interactions can be answered."""
    paths = ["/channels/*", *(f"*/{earlier.token}/*" for earlier in room.channel.interactions)]
    return [room.fault(Drop(), EDITS, path=path, times=None) for path in paths]


def refused(room):
    return [call for call in room.calls() if call.status == 403]


@pytest.mark.parametrize("mishap", [Drop(), Delay(0.7), Hang()], ids=["failed", "slow", "stuck"])
@side_by_side
async def test_a_hit_typed_before_the_last_card_was_shown_is_refused_with_the_hand(room, mishap):
    await room.deal("2 3", draws="10 K")
    response = room.fault(mishap, "callback")
    await room.click(room.alice, "Hit").sent()
    redraws = drop_redraws(room)
    await room.until(lambda: response.hits)

    typed = await room.slash(room.alice, "hit")
    assert room.moves == "hit"
    told = await room.told(typed)
    assert "moved on" in told
    assert "15" in told
    assert typed.message in room.boards
    assert "· 15 ·" in typed.text

    for fault in (response, *redraws):
        fault.release()
    await room.level("hit")
    await room.slash(room.alice, "stand")
    await room.level("hit stand")


@side_by_side
async def test_a_turn_counts_from_when_its_slow_board_landed(room):
    await deal_short_turns(room, "10 10", "10 9")
    slow = room.fault(Hang(), EDITS, times=None)
    await room.slash(room.alice, "leave")
    await room.until(lambda: slow.hits)
    await asyncio.sleep(3)
    slow.release()
    released = time.time()
    await room.level("stand")
    promised = countdown(room.board)
    assert promised <= await expect_short_turn(room, since=released)


async def test_a_lobby_counts_from_when_its_slow_board_landed(inside, inner):
    inner.fault(Fail(404, 10062), "callback")
    slow = inner.fault(Hang(), "send")
    inner.slash(inner.alice, "blackjack", bet="100")
    await inner.until(lambda: slow.hits)
    inside.skip(LOBBY - 5)
    slow.release()
    await inner.level()
    inner.stack("10 10")

    assert countdown(inner.board) <= inside.now + LOBBY
    await let_pass(inside, inner, LOBBY - 1)
    assert "Deal" in inner.board.buttons
    await skip_until(inside, inner, lambda: "Hit" in inner.board.buttons, within=10)


async def test_a_table_that_cant_be_shown_waits_and_still_takes_its_players_moves(inside, inner):
    await inner.deal("10 10", "10 9")
    hide_the_channel(inner)
    inner.fault(Fail(404, 10062), "callback")
    inner.click(inner.alice, "Stand")
    await inner.until(lambda: refused(inner))
    await let_pass(inside, inner, 5 * MINUTE)
    assert (inner.moves, pings(inner)) == ("stand", [])

    await inner.slash(inner.bob, "leave")
    await inner.until(lambda: inner.chips == [1100, 1100])


async def test_a_deal_that_was_never_shown_is_called_off_after_15_minutes(inside, inner):
    await inner.lobby("10 6", "10 6")
    await inner.round_trip()
    hide_the_channel(inner)
    inside.skip(LOBBY)
    await inner.until(lambda: refused(inner))
    await let_pass(inside, inner, 14 * MINUTE)
    assert (inner.moves, inner.chips, pings(inner)) == ("", [900, 900], [])

    await skip_until(inside, inner, lambda: inner.chips == [1000, 1000], within=2 * MINUTE)
    inner.channel.allow("view_channel")
    await inner.until(lambda: "called off" in inner.board.text)


async def test_a_round_lost_from_sight_is_paid_after_15_minutes_and_the_line_refunded(
    inside, inner
):
    await inner.deal("10 6", "10 10")
    await inner.slash(inner.carol, "blackjack", bet="100")
    await inner.level()
    hide_the_channel(inner)
    await inner.slash(inner.alice, "leave")
    await inner.until(lambda: refused(inner))
    await let_pass(inside, inner, 14 * MINUTE)
    assert (inner.moves, inner.chips, pings(inner)) == ("stand", [900, 900, 900], [])

    await skip_until(inside, inner, lambda: inner.chips == [900, 1100, 1000], within=2 * MINUTE)


async def test_a_lobby_that_was_never_shown_gives_its_bets_back_after_15_minutes(inside, inner):
    inner.fault(Fail(404, 10062), "callback")
    inner.fault(Fail(403, 50001), "send", times=None)
    inner.slash(inner.alice, "blackjack", bet="100")
    await inner.until(lambda: refused(inner))
    inner.stack("10 6")
    await let_pass(inside, inner, 14 * MINUTE)
    assert (inner.moves, inner.chips) == ("", [900])

    await skip_until(inside, inner, lambda: inner.chips == [1000], within=2 * MINUTE)


async def test_leaving_doesnt_stand_on_a_deal_that_was_never_shown(inside, inner):
    await inner.lobby("10 6")
    await inner.round_trip()
    hide_the_channel(inner)
    inside.skip(LOBBY)
    await inner.until(lambda: refused(inner))
    assert "16 against" in await inner.told(inner.slash(inner.alice, "leave"))
    assert (inner.moves, "Hit" in inner.board.buttons) == ("", True)


async def test_a_table_gives_up_later_if_the_database_was_locked_at_the_time(inside, inner, caplog):
    await inner.lobby("10 6")
    await inner.round_trip()
    hide_the_channel(inner)
    inside.skip(LOBBY)
    await inner.until(lambda: refused(inner))
    await inner.round_trip()
    with locked(inside.database):
        inside.skip(15 * MINUTE)
        await inner.until(lambda: "WARNING  bot.chat.background" in caplog.text)
    await skip_until(inside, inner, lambda: inner.chips == [1000], within=30 * MINUTE)


@side_by_side
async def test_after_a_restart_a_shared_board_does_not_queue_behind_solo_boards(room, process):
    await process.kill()
    for n in range(300):
        visit = Visit(room.guild.id, room.channel.id, Player(n + 1, f"Solo {n}", f"solo{n}"))
        tamper(room.database, joining.sit, visit, None, None, True)
    tamper(room.database, joining.sit, visit._replace(player=Player(999, "Zoe", "zoe")))
    await process.start().ready(90)
    await room.until(lambda: any("Zoe" in message.text for message in room.channel.messages))
    assert any("Zoe" in message.text for message in room.channel.messages[:3])
