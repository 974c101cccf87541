"""Discord's replies come late, out of order, as errors, or never."""

import pytest

from tests.support.loopback import Delay, Drop, Fail, Hang, RateLimit, Response
from tests.support.loopback_driver import LoopbackDriver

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
async def test_a_move_stands_and_is_shown_whatever_becomes_of_its_response(loopback, failure):
    await loopback.deal("2 3", draws="4 K")
    fault = loopback.fault(failure, "callback", times=1)
    loopback.click(loopback.alice, "Hit")
    await loopback.up_to_date("hit")
    assert fault.hits == 1


@failures
async def test_a_new_board_appears_once_whatever_becomes_of_its_response(loopback, failure):
    await loopback.deal("2 3", draws="4 K")
    fault = loopback.fault(failure, "callback")
    loopback.slash(loopback.alice, "hit")
    await loopback.up_to_date("hit")
    assert (fault.hits, len(loopback.boards)) == (1, 1)


@pytest.mark.parametrize(
    ("failure", "times"),
    [(Drop(), 0), *((failure, 1) for failure in FAILURES.values())],
    ids=["no failure", *FAILURES],
)
async def test_a_deleted_board_is_posted_again_once_whatever_becomes_of_the_call(
    loopback, failure, times
):
    await loopback.deal("10 10", "10 9")
    loopback.board.delete()
    fault = loopback.fault(failure, "send", times=times)
    await loopback.slash(loopback.alice, "leave")
    await loopback.up_to_date("stand")
    assert (fault.hits, len(loopback.boards)) == (times, 1)
    await loopback.click(loopback.bob, "Stand")
    assert loopback.chips == [1100, 1100]


async def test_a_table_whose_first_send_fails_can_be_played(loopback):
    loopback.fault(Fail(404, 10062), "callback")
    loopback.slash(loopback.alice, "blackjack", bet="100")
    await loopback.until(lambda: loopback.boards)
    loopback.stack("10 10")
    await loopback.click(loopback.alice, "Deal")
    await loopback.up_to_date()
    await loopback.click(loopback.alice, "Stand")
    assert loopback.chips == [1100]


async def test_a_press_during_a_slow_edit_is_acknowledged_and_shown_after_it(loopback):
    await loopback.deal("2 3", draws="4")
    slow = loopback.fault(Hang(), "callback")
    hit = loopback.click(loopback.alice, "Hit")
    await loopback.until(lambda: slow.hits)
    join = await loopback.click(loopback.bob, "Join")
    assert join.type is Response.DEFERRED_UPDATE
    slow.release()
    await hit.answered()
    await loopback.up_to_date("hit")
    assert "Queue: Bob" in loopback.board.text


async def test_a_late_edit_cant_spoil_a_result_even_when_the_next_round_has_opened(loopback):
    await loopback.deal("10 9", "10 8", dealer="A K")
    result = loopback.board
    slow = loopback.fault(Hang(), "callback")
    late = loopback.click(loopback.alice, "No insurance")
    await loopback.until(lambda: slow.hits)
    await loopback.click(loopback.bob, "No insurance")
    await loopback.slash(loopback.bob, "blackjack")
    slow.release()
    await late.answered()
    await loopback.up_to_date()
    assert "The dealer has blackjack" in result.text


async def test_a_round_comes_out_right_when_every_call_is_slow(loopback):
    await loopback.deal("2 3", "2 3", draws="4 K 5 K")
    for after in (False, True):
        loopback.fault(Delay(0, 0.15, after=after), times=None, seed=after)
    for friend in (loopback.alice, loopback.bob):
        await loopback.slash(friend, "hit")
        await loopback.slash(friend, "hit")
        await loopback.slash(friend, "stand")
    await loopback.up_to_date("hit hit stand hit hit stand")
    assert (loopback.chips, len(loopback.boards)) == ([1100, 1100], 1)


async def test_boards_catch_up_after_moves_made_during_a_global_rate_limit(loopback):
    await loopback.deal("10 10", "2 3", "10 10", draws="4")
    loopback.discord.expire_tokens(loopback.channel)
    limit = loopback.fault(RateLimit(0.5, is_global=True), "edit")
    await loopback.slash(loopback.alice, "leave")
    await loopback.until(lambda: limit.hits)
    await loopback.slash(loopback.bob, "leave")
    await loopback.up_to_date("stand stand")


async def test_a_stuck_channel_delays_no_other(loopback):
    await loopback.deal("10 10", "10 9")
    loopback.discord.expire_tokens(loopback.channel)
    stuck = loopback.fault(Hang(), "edit", times=None)
    await loopback.slash(loopback.alice, "leave")
    await loopback.until(lambda: stuck.hits)

    other = LoopbackDriver(loopback.discord, loopback.bot)
    await other.deal("10 10")
    await other.slash(other.alice, "leave")
    await other.up_to_date("stand")
    await loopback.slash(loopback.bob, "leave")
    assert (other.chips, loopback.chips) == ([1100], [1100, 1100])
    assert loopback.calls("edit")[0].status is None

    stuck.release()
    await loopback.up_to_date()


async def test_the_board_is_kept_up_when_every_token_has_expired(loopback):
    await loopback.deal("10 10")
    loopback.discord.expire_tokens(loopback.channel)
    await loopback.slash(loopback.alice, "leave")
    await loopback.up_to_date("stand")


async def test_a_board_that_an_expired_token_cant_trace_is_taken_up_when_it_is_pressed(loopback):
    await loopback.deal("2 3", draws="4 K")
    loopback.fault(Drop(after=True), "callback")
    tracing = loopback.fault(Hang(), "get_response")
    await loopback.slash(loopback.alice, "hit")
    loopback.discord.expire_tokens(loopback.channel)
    tracing.release()
    await loopback.until(lambda: all("drew" in board.text for board in loopback.boards))
    await loopback.click(loopback.alice, "Hit")
    await loopback.up_to_date("hit hit")
    assert [call.code for call in loopback.calls("get_response")] == [50027]
