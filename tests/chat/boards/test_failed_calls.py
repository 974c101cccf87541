"""Discord's replies come late, out of order, as errors, or never."""

import pytest

from tests.support.loopback import Delay, Drop, Fail, Hang, RateLimit
from tests.support.loopback_driver import Room

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.xdist_group(__name__)]

FAILURES = {
    "dropped": Drop(),
    "only the reply lost": Drop(after=True),
    "500": Fail(500),
    "503 once applied": Fail(503, after=True),
    "429": RateLimit(),
    "429 from Cloudflare": RateLimit(via=False),
}
failures = pytest.mark.parametrize("failure", FAILURES.values(), ids=list(FAILURES))


@failures
async def test_a_move_stands_and_is_shown_whatever_becomes_of_its_response(room, failure):
    await room.deal("2 3", draws="4 K")
    fault = room.fault(failure, "callback", times=1)
    room.click(room.alice, "Hit")
    await room.level("hit")
    assert fault.hits == 1


@failures
async def test_a_new_board_appears_once_whatever_becomes_of_its_response(room, failure):
    await room.deal("2 3", draws="4 K")
    fault = room.fault(failure, "callback")
    room.slash(room.alice, "hit")
    await room.level("hit")
    assert (fault.hits, len(room.boards)) == (1, 1)


@pytest.mark.parametrize(
    ("failure", "times"),
    [(Drop(), 0), *((failure, 1) for failure in FAILURES.values())],
    ids=["no failure", *FAILURES],
)
async def test_a_deleted_board_is_posted_again_once_whatever_becomes_of_the_call(
    room, failure, times
):
    await room.deal("10 10", "10 9")
    room.board.delete()
    fault = room.fault(failure, "send", times=times)
    await room.slash(room.alice, "leave")
    await room.level("stand")
    assert (fault.hits, len(room.boards)) == (times, 1)
    await room.click(room.bob, "Stand")
    assert room.chips == [1100, 1100]


async def test_a_table_whose_first_send_fails_can_be_played(room):
    room.fault(Fail(404, 10062), "callback")
    room.slash(room.alice, "blackjack", bet="100")
    await room.until(lambda: room.boards)
    room.stack("10 10")
    await room.click(room.alice, "Deal")
    await room.level()
    await room.click(room.alice, "Stand")
    assert room.chips == [1100]


async def test_an_edit_that_lands_after_a_later_one_is_drawn_over(room):
    await room.deal("2 3", draws="4")
    slow = room.fault(Hang(), "callback")
    hit = room.click(room.alice, "Hit")
    await room.until(lambda: slow.hits)
    await room.click(room.bob, "Join")
    slow.release()
    await hit.answered()
    await room.level("hit")
    assert "In line: Bob" in room.board.text


async def test_a_late_edit_cant_spoil_a_result_even_when_the_next_round_has_opened(room):
    await room.deal("10 9", "10 8", dealer="A K")
    result = room.board
    slow = room.fault(Hang(), "callback")
    late = room.click(room.alice, "No insurance")
    await room.until(lambda: slow.hits)
    await room.click(room.bob, "No insurance")
    await room.until(lambda: "Play again" in result.buttons)
    await room.click(room.bob, "Play again")
    slow.release()
    await late.answered()
    await room.level()
    assert "The dealer has blackjack" in result.text


async def test_a_round_comes_out_right_when_every_call_is_slow(room):
    await room.deal("2 3", "2 3", draws="4 K 5 K")
    for after in (False, True):
        room.fault(Delay(0, 0.15, after=after), times=None, seed=after)
    for friend in (room.alice, room.bob):
        await room.slash(friend, "hit")
        await room.slash(friend, "hit")
        await room.slash(friend, "stand")
    await room.level("hit hit stand hit hit stand")
    assert (room.chips, len(room.boards)) == ([1100, 1100], 1)


async def test_boards_catch_up_after_moves_made_during_a_global_rate_limit(room):
    await room.deal("10 10", "2 3", "10 10", draws="4")
    room.discord.expire_tokens(room.channel)
    limit = room.fault(RateLimit(0.5, is_global=True), "edit")
    await room.slash(room.alice, "leave")
    await room.until(lambda: limit.hits)
    await room.slash(room.bob, "leave")
    await room.level("stand stand")


async def test_a_stuck_channel_delays_no_other(room):
    await room.deal("10 10", "10 9")
    room.discord.expire_tokens(room.channel)
    stuck = room.fault(Hang(), "edit", times=None)
    await room.slash(room.alice, "leave")
    await room.until(lambda: stuck.hits)

    other = Room(room.discord, room.database)
    await other.deal("10 10")
    await other.slash(other.alice, "leave")
    await other.level("stand")
    await room.slash(room.bob, "leave")
    assert (other.chips, room.chips) == ([1100], [1100, 1100])
    assert room.calls("edit")[0].status is None

    stuck.release()
    await room.level()


async def test_the_board_is_kept_up_when_every_token_has_expired(room):
    await room.deal("10 10")
    room.discord.expire_tokens(room.channel)
    await room.slash(room.alice, "leave")
    await room.level("stand")


async def test_a_board_that_an_expired_token_cant_trace_is_taken_up_when_it_is_pressed(room):
    await room.deal("2 3", draws="4 K")
    room.fault(Drop(after=True), "callback")
    tracing = room.fault(Hang(), "get_response")
    await room.slash(room.alice, "hit")
    room.discord.expire_tokens(room.channel)
    tracing.release()
    await room.until(lambda: all("drew" in board.text for board in room.boards))
    await room.click(room.alice, "Hit")
    await room.level("hit hit")
    assert [call.code for call in room.calls("get_response")] == [50027]
