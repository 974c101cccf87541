"""The dealer's turn is shown card by card. Whatever interrupts it, it ends in one true result."""

from itertools import pairwise

import pytest

from bot.casino.table.countdown import INTERMISSION_SECONDS
from bot.casino.table.dealers_turn import SECONDS_A_FRAME
from bot.chat.boards.frames import PATIENCE_SECONDS
from tests.support.board_checks import is_frame, is_result
from tests.support.loopback import Drop, Fail, Hang
from tests.support.turn_timing import (
    EDITS,
    SLOW_DEALER,
    face_up,
    let_pass,
    next_frame,
    skip_to_the_end,
    skip_until,
)


async def begin_dealers_turn(loopback):
    await loopback.deal("10 10", **SLOW_DEALER)
    await loopback.click(loopback.alice, "Stand")
    await loopback.round_trip()
    assert face_up(loopback.board) == 2


async def expect_one_result(loopback):
    await loopback.up_to_date("stand")
    (result,) = loopback.channel.messages
    assert is_result(result.components)
    assert loopback.chips == [1100]


def frames_sent(loopback):
    """The calls that have put a frame on screen."""
    applied = [call for call in loopback.calls() if call.applied]
    return [call for call in applied if is_frame(call.message_body.get("components") or [])]


@pytest.mark.in_process
async def test_each_frame_stays_for_a_second_and_no_longer(loopback):
    await begin_dealers_turn(loopback)
    for cards in (2, 3, 4):
        loopback.bot.skip(0.9 * SECONDS_A_FRAME)
        await loopback.round_trip()
        assert (face_up(loopback.board), len(frames_sent(loopback))) == (cards, cards - 1)
        await next_frame(loopback, 0.2 * SECONDS_A_FRAME)
    await expect_one_result(loopback)


@pytest.mark.real_time
async def test_frames_are_a_real_second_apart_and_a_kill_among_them_leads_to_the_result(loopback):
    await loopback.deal("10 10", dealer="2 2", draws="2 2 2 2 2 3", reveal=True)
    loopback.discord.realistic = False
    await loopback.click(loopback.alice, "Stand")
    await loopback.channel.until(lambda: face_up(loopback.board) == 4)
    await loopback.bot.kill()
    frames = frames_sent(loopback)
    assert is_frame(loopback.board.components)
    assert all(b.applied_at - a.applied_at >= SECONDS_A_FRAME for a, b in pairwise(frames))
    await loopback.bot.restart()
    await expect_one_result(loopback)
    assert frames_sent(loopback) == frames


@pytest.mark.in_process
async def test_a_slow_discord_gets_no_more_frames(loopback):
    await begin_dealers_turn(loopback)
    slow = loopback.fault(Hang(), EDITS)
    loopback.bot.skip(SECONDS_A_FRAME)
    await loopback.until(lambda: slow.hits)
    loopback.bot.skip(2 * PATIENCE_SECONDS)
    slow.release()
    await loopback.until(lambda: face_up(loopback.board) == 3)
    await next_frame(loopback)
    await expect_one_result(loopback)
    assert len(frames_sent(loopback)) == 2


@pytest.mark.parametrize(
    "failures",
    [
        {"edit_response": Drop()},
        {"edit_response": Drop(), "edit": Fail(503)},
        {"edit_response": Drop(after=True), "edit": Drop(after=True)},
    ],
    ids=["by token", "by token and through the channel", "only the replies are lost"],
)
@pytest.mark.parametrize("frames_before", [0, 2], ids=["of a frame", "of the result"])
@pytest.mark.in_process
async def test_a_failed_edit_still_leads_to_the_result(loopback, frames_before, failures):
    await begin_dealers_turn(loopback)
    for _ in range(frames_before):
        await next_frame(loopback)
    faults = [loopback.fault(failure, route) for route, failure in failures.items()]
    await skip_to_the_end(loopback)
    await expect_one_result(loopback)
    assert all(fault.hits for fault in faults)


@pytest.mark.parametrize("frames_before", [0, 2], ids=["first frame", "last frame"])
@pytest.mark.in_process
async def test_a_board_deleted_in_the_dealers_turn_comes_back_as_the_result(
    loopback, frames_before
):
    await begin_dealers_turn(loopback)
    for _ in range(frames_before):
        await next_frame(loopback)
    loopback.board.delete()
    loopback.bot.skip(SECONDS_A_FRAME)
    await expect_one_result(loopback)
    assert len(loopback.calls("send")) == 1


@pytest.mark.in_process
async def test_a_results_countdown_starts_when_the_result_is_shown(loopback):
    await loopback.lobby("10 10", "10 9", **SLOW_DEALER)
    await loopback.click(loopback.alice, "Keep my seat")
    await loopback.click(loopback.bob, "Keep my seat")
    await loopback.click(loopback.alice, "Deal")
    await loopback.all_stand()
    while is_frame(loopback.board.components):
        await next_frame(loopback)
    await let_pass(loopback, INTERMISSION_SECONDS - 0.5)
    assert loopback.table.number == 1
    await skip_until(loopback, lambda: loopback.table.number == 2, within=1)
