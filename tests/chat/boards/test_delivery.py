"""Which route a board is sent by, and where in the channel it lands."""

import asyncio
import time

import pytest

from tests.support.loopback import Drop, Fail, Hang, RateLimit
from tests.support.side_by_side import side_by_side
from tests.support.turn_timing import EDITS, LOBBY, TURN, let_pass, skip_until


def shows_bobs_turn(room):
    return any("▶ **Bob**" in board.text for board in room.boards[-1:])


async def test_a_timed_edit_uses_the_token_that_last_showed_the_board(inside, inner):
    await inner.lobby("2 3")
    press = await inner.click(inner.bob, "Join")
    await inner.level()
    inner.stack("2 3", "10 9")
    await skip_until(inside, inner, lambda: "Hit" in inner.board.buttons, within=LOBBY + 10)
    assert not inner.calls("edit")
    assert inner.calls("edit_response")[-1].interaction is press


@pytest.mark.parametrize("replies_lost", [0, 1])
async def test_a_ping_takes_over_as_the_only_board_and_shows_the_timeout(
    inside, inner, replies_lost
):
    await inner.deal("10 10", "10 9")
    old = inner.board
    inner.fault(Drop(after=True), "send", times=replies_lost)
    await skip_until(inside, inner, lambda: old.deleted, within=TURN - 5)
    await inner.level("")
    (ping,) = inner.channel.messages
    assert ping.content == f"<@{inner.alice.id}>, your turn!"

    await skip_until(inside, inner, lambda: shows_bobs_turn(inner), within=TURN + 10)
    assert any("▶ **Bob**" in str(call.body) for call in inner.calls("edit") if call.applied)
    assert "<@" not in ping.content


async def test_a_timed_edit_needs_no_channel_permission_while_the_token_lasts(inside, inner):
    await inner.deal("10 10", "10 9")
    inner.channel.deny("view_channel")
    # The ping is refused, so the board is drawn again and Alice has her turn afresh.
    await skip_until(inside, inner, lambda: inner.calls("edit_response"), within=TURN - 5)
    await skip_until(inside, inner, lambda: shows_bobs_turn(inner), within=TURN + 10)


@side_by_side
async def test_an_edit_that_hangs_on_a_token_is_made_through_the_channel(room):
    await room.deal("10 10", "10 9")
    stuck = room.fault(Hang(), "edit_response", times=None)
    await room.slash(room.alice, "leave")
    await room.channel.until(lambda: shows_bobs_turn(room))
    assert stuck.hits


@side_by_side
async def test_a_response_that_never_ends_doesnt_keep_the_board_away(room):
    room.fault(Hang(), "callback")
    room.slash(room.alice, "blackjack")
    await room.until(lambda: room.boards)
    await room.level()


async def test_a_board_that_cant_be_edited_for_40_seconds_is_posted_anew(inner):
    await inner.deal("10 10", "10 9")
    old = inner.board
    inner.discord.expire_tokens(inner.channel)
    inner.fault(RateLimit(40, code=30046), "edit", times=None)
    await inner.slash(inner.alice, "leave")
    await inner.channel.until(lambda: shows_bobs_turn(inner))
    await inner.level("stand")
    assert old.deleted


@pytest.mark.parametrize("mishap", [Fail(503), Hang()], ids=["tried again", "slow to land"])
async def test_a_result_that_is_posted_late_doesnt_end_up_below_the_live_board(
    inside, inner, mishap
):
    await inner.deal("10 10")
    inner.board.delete()
    late = inner.fault(mishap, "send")
    await inner.slash(inner.alice, "leave")
    await inner.until(lambda: late.hits)
    await inner.slash(inner.bob, "blackjack", bet="100")
    late.release()
    await let_pass(inside, inner, 10)
    assert "round 2" in inner.channel.last.text


async def test_a_board_that_a_late_result_has_buried_is_posted_again_after_a_restart(inside, inner):
    await inner.deal("10 10")
    inner.board.delete()
    late = inner.fault(Hang(), "send")
    await inner.slash(inner.alice, "leave")
    await inner.until(lambda: late.hits)
    await inner.slash(inner.bob, "blackjack", bet="100")
    refused = inner.fault(Fail(403, 50013), "send", times=None)
    late.release()
    await inner.until(lambda: refused.hits)
    await inner.round_trip()
    assert "round 1" in inner.channel.last.text
    await inside.stop()
    inner.discord.faults.clear()
    await inside.start()
    await inner.channel.until(lambda: "round 2" in inner.channel.last.text)


@side_by_side
async def test_a_bystander_who_keeps_typing_blackjack_doesnt_delay_the_table(room):
    await room.deal("10 10", "10 9")
    typed, began = [], time.monotonic()
    for _ in range(200):
        typed.append(room.slash(room.carol, "blackjack"))
        await asyncio.sleep(0.05)
    await room.slash(room.alice, "leave")
    await room.until(lambda: shows_bobs_turn(room))

    await asyncio.gather(*typed)
    spans_of_ten_seconds = (time.monotonic() - began) // 10 + 1
    assert sum(not answer.private for answer in typed) <= 2 * spans_of_ten_seconds
    assert not [call for call in room.calls(*EDITS, "send", "delete") if call.status == 429]
    await room.level("stand")
