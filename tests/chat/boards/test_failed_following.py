"""A board moves down to follow the chat. If that fails or is slow, there is still one board."""

import pytest

from bot.chat.boards.following import MESSAGES_TO_REPOST
from tests.support.board_checks import is_frame, is_result
from tests.support.loopback import Drop, Fail, Hang, Response
from tests.support.turn_timing import SLOW_DEALER, face_up, let_pass, next_frame, skip_to_the_end

pytestmark = pytest.mark.in_process

FAILURES = {
    "503": Fail(503),
    "503 once applied": Fail(503, after=True),
    "dropped": Drop(),
    "only the reply lost": Drop(after=True),
}
failures = pytest.mark.parametrize("failure", FAILURES.values(), ids=list(FAILURES))
slow_posts = pytest.mark.parametrize("after", [False, True], ids=["to land", "to be confirmed"])


async def deal_and_chat(loopback, *hands, **cards):
    """Returns the board, which the chat has pushed up. It moves when the next turn begins."""
    await loopback.deal(*hands, **cards)
    for _ in range(MESSAGES_TO_REPOST):
        loopback.carol.say(loopback.channel)
    return loopback.board


async def expect_one_result(loopback):
    await skip_to_the_end(loopback)
    await loopback.up_to_date()
    (result,) = loopback.boards
    assert is_result(result.components)
    assert loopback.chips == [1100]


async def test_the_next_turn_is_posted_below_the_chat_without_a_mention(loopback):
    old = await deal_and_chat(loopback, "2 3", "10 9", draws="2")
    await loopback.click(loopback.alice, "Hit")
    assert loopback.boards == [old]
    await loopback.click(loopback.alice, "Stand")
    await loopback.until(lambda: old.deleted)
    await loopback.up_to_date("hit stand")
    assert (loopback.channel.last, loopback.board.content) == (loopback.board, "")


async def test_a_board_that_may_not_be_posted_is_played_where_it_is(loopback):
    old = await deal_and_chat(loopback, "10 10", "10 9")
    loopback.channel.deny("send_messages")
    await loopback.click(loopback.alice, "Stand")
    await loopback.until(lambda: [call for call in loopback.calls("send") if call.status])
    await loopback.up_to_date("stand")
    await loopback.click(loopback.bob, "Stand")
    await loopback.up_to_date("stand stand")
    assert (loopback.boards, loopback.chips) == ([old], [1100, 1100])


@failures
async def test_a_failed_move_leaves_one_board_that_can_be_played(loopback, failure):
    await deal_and_chat(loopback, "10 10", "10 9")
    fault = loopback.fault(failure, "send")
    await loopback.click(loopback.alice, "Stand")
    await loopback.until(lambda: fault.hits)
    await loopback.up_to_date("stand")
    await loopback.slash(loopback.bob, "leave")
    await loopback.up_to_date("stand stand")
    assert (len(loopback.boards), loopback.chips) == (1, [1100, 1100])


@slow_posts
async def test_a_press_during_a_slow_move_is_shown_on_the_board_that_stays(loopback, after):
    old = await deal_and_chat(loopback, "10 10", "2 3", draws="2")
    slow = loopback.fault(Hang(after=after), "send")
    await loopback.click(loopback.alice, "Stand")
    await loopback.until(lambda: slow.hits)
    hit = await loopback.bob.click(old.snapshot(), "Hit")
    assert hit.type is Response.UPDATE
    slow.release()
    await loopback.until(lambda: old.deleted)
    await loopback.up_to_date("stand hit")


async def test_the_dealers_turn_goes_on_below_the_chat(loopback):
    old = await deal_and_chat(loopback, "10 10", **SLOW_DEALER)
    await loopback.click(loopback.alice, "Stand")
    await loopback.until(lambda: old.deleted)
    for cards in (2, 3, 4):
        assert is_frame(loopback.channel.last.components)
        assert face_up(loopback.channel.last) == cards
        await next_frame(loopback)
    await expect_one_result(loopback)


@pytest.mark.parametrize(
    "failure", [*FAILURES.values(), Fail(403, 50013)], ids=[*FAILURES, "no permission"]
)
async def test_a_failed_move_in_the_dealers_turn_leaves_one_result(loopback, failure):
    await deal_and_chat(loopback, "10 10", **SLOW_DEALER)
    fault = loopback.fault(failure, "send")
    await loopback.click(loopback.alice, "Stand")
    await loopback.until(lambda: fault.hits)
    await expect_one_result(loopback)


@slow_posts
@pytest.mark.parametrize("frames", [1, 3], ids=["a frame late", "after the result"])
async def test_a_slow_move_in_the_dealers_turn_leaves_one_result(loopback, after, frames):
    old = await deal_and_chat(loopback, "10 10", **SLOW_DEALER)
    slow = loopback.fault(Hang(after=after), "send")
    await loopback.click(loopback.alice, "Stand")
    await loopback.until(lambda: slow.hits)
    for _ in range(frames):
        await next_frame(loopback, board=old)
    slow.release()
    await loopback.until(lambda: old.deleted)
    await expect_one_result(loopback)


async def test_the_result_is_shown_in_place_while_every_post_fails(loopback):
    old = await deal_and_chat(loopback, "10 10", **SLOW_DEALER)
    outage = loopback.fault(Fail(503), "send", times=None)
    await loopback.click(loopback.alice, "Stand")
    await loopback.until(lambda: outage.hits)
    await let_pass(loopback, 20)
    assert is_result(old.components)
