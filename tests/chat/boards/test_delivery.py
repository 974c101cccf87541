"""Which route a board is sent by, and where in the channel it lands."""

import asyncio
import time

import pytest

from tests.support.loopback import Drop, Fail, Hang, RateLimit
from tests.support.turn_timing import EDITS, LOBBY, TURN, let_pass, skip_until


def shows_bobs_turn(loopback):
    return any("▶ **Bob**" in board.text for board in loopback.boards[-1:])


@pytest.mark.in_process
async def test_a_timed_edit_uses_the_token_that_last_showed_the_board(loopback):
    await loopback.lobby("2 3")
    press = await loopback.click(loopback.bob, "Join")
    await loopback.up_to_date()
    loopback.stack("2 3", "10 9")
    await skip_until(loopback, lambda: "Hit" in loopback.board.buttons, within=LOBBY + 10)
    assert not loopback.calls("edit")
    assert loopback.calls("edit_response")[-1].interaction is press


@pytest.mark.parametrize("replies_lost", [0, 1])
@pytest.mark.in_process
async def test_a_ping_takes_over_as_the_only_board_and_shows_the_timeout(loopback, replies_lost):
    await loopback.deal("10 10", "10 9")
    old = loopback.board
    loopback.fault(Drop(after=True), "send", times=replies_lost)
    await skip_until(loopback, lambda: old.deleted, within=TURN - 5)
    await loopback.up_to_date("")
    (ping,) = loopback.channel.messages
    assert ping.content == f"<@{loopback.alice.id}>, your turn!"

    await skip_until(loopback, lambda: shows_bobs_turn(loopback), within=TURN + 10)
    assert any("▶ **Bob**" in str(call.body) for call in loopback.calls("edit") if call.applied)
    assert "<@" not in ping.content


@pytest.mark.in_process
async def test_a_timed_edit_needs_no_channel_permission_while_the_token_lasts(loopback):
    await loopback.deal("10 10", "10 9")
    loopback.channel.deny("view_channel")
    # The ping is refused, so the board is drawn again and Alice has her turn afresh.
    await skip_until(loopback, lambda: loopback.calls("edit_response"), within=TURN - 5)
    await skip_until(loopback, lambda: shows_bobs_turn(loopback), within=TURN + 10)


@pytest.mark.real_time
async def test_an_edit_that_hangs_on_a_token_is_made_through_the_channel(loopback):
    await loopback.deal("10 10", "10 9")
    stuck = loopback.fault(Hang(), "edit_response", times=None)
    await loopback.slash(loopback.alice, "leave")
    await loopback.channel.until(lambda: shows_bobs_turn(loopback))
    assert stuck.hits


@pytest.mark.real_time
async def test_a_response_that_never_ends_doesnt_keep_the_board_away(loopback):
    loopback.fault(Hang(), "callback")
    loopback.slash(loopback.alice, "blackjack")
    await loopback.until(lambda: loopback.boards)
    await loopback.up_to_date()


@pytest.mark.in_process
async def test_a_board_that_cant_be_edited_for_40_seconds_is_posted_anew(loopback):
    await loopback.deal("10 10", "10 9")
    old = loopback.board
    loopback.discord.expire_tokens(loopback.channel)
    loopback.fault(RateLimit(40, code=30046), "edit", times=None)
    await loopback.slash(loopback.alice, "leave")
    await loopback.channel.until(lambda: shows_bobs_turn(loopback))
    await loopback.up_to_date("stand")
    assert old.deleted


@pytest.mark.parametrize("failure", [Fail(503), Hang()], ids=["tried again", "slow to land"])
@pytest.mark.in_process
async def test_a_result_that_is_posted_late_doesnt_end_up_below_the_live_board(loopback, failure):
    await loopback.deal("10 10")
    loopback.board.delete()
    late = loopback.fault(failure, "send")
    await loopback.slash(loopback.alice, "leave")
    await loopback.until(lambda: late.hits)
    await loopback.slash(loopback.bob, "blackjack", bet="100")
    late.release()
    await let_pass(loopback, 10)
    assert "round 2" in loopback.channel.last.text


@pytest.mark.parametrize("after", [False, True], ids=["slow to land", "slow to reply"])
@pytest.mark.in_process
async def test_a_result_that_is_posted_late_doesnt_end_up_below_a_later_result(loopback, after):
    await loopback.deal("10 10")
    loopback.board.delete()
    late = loopback.fault(Hang(after=after), "send")
    await loopback.slash(loopback.alice, "leave")
    await loopback.until(lambda: late.hits)
    await loopback.slash(loopback.bob, "blackjack", bet="100")
    await loopback.slash(loopback.bob, "leave")
    await let_pass(loopback, 5)
    assert not loopback.table.active
    late.release()
    await loopback.until(lambda: all(call.ended_at for call in loopback.calls("send")))
    await let_pass(loopback, 5)
    await loopback.up_to_date(may_be_untidy=True)
    assert "round 2" in loopback.channel.last.text


@pytest.mark.in_process
async def test_a_board_that_a_late_result_has_buried_is_posted_again_after_a_restart(loopback):
    await loopback.deal("10 10")
    loopback.board.delete()
    late = loopback.fault(Hang(), "send")
    await loopback.slash(loopback.alice, "leave")
    await loopback.until(lambda: late.hits)
    await loopback.slash(loopback.bob, "blackjack", bet="100")
    refused = loopback.fault(Fail(403, 50013), "send", times=None)
    late.release()
    await loopback.until(lambda: refused.hits)
    await loopback.round_trip()
    assert "round 1" in loopback.channel.last.text
    await loopback.bot.stop()
    loopback.discord.faults.clear()
    await loopback.bot.start()
    await loopback.channel.until(lambda: "round 2" in loopback.channel.last.text)


@pytest.mark.real_time
async def test_a_bystander_who_keeps_typing_blackjack_doesnt_delay_the_table(loopback):
    await loopback.deal("10 10", "10 9")
    typed, began = [], time.monotonic()
    for _ in range(200):
        typed.append(loopback.slash(loopback.carol, "blackjack"))
        await asyncio.sleep(0.05)
    await loopback.slash(loopback.alice, "leave")
    await loopback.until(lambda: shows_bobs_turn(loopback))

    await asyncio.gather(*typed)
    spans_of_ten_seconds = (time.monotonic() - began) // 10 + 1
    assert sum(not answer.private for answer in typed) <= 2 * spans_of_ten_seconds
    assert not [call for call in loopback.calls(*EDITS, "send", "delete") if call.status == 429]
    await loopback.up_to_date("stand")


@pytest.mark.parametrize("route", ["callback", *EDITS])
@pytest.mark.in_process
async def test_a_ping_keeps_its_highlight_through_an_edit(loopback, route):
    await loopback.deal("10 10", "10 9")
    old = loopback.board
    await skip_until(loopback, lambda: old.deleted, within=TURN - 5)
    ping = loopback.board
    if route != "edit":
        await loopback.click(loopback.carol, "Join")
    if route != "callback":
        await loopback.slash(loopback.bob, "leave")
    await loopback.up_to_date()
    edit = [call for call in loopback.calls(route) if "embeds" in call.message_body][-1]
    assert edit.message_body["content"] == ping.content == f"<@{loopback.alice.id}>, your turn!"
    assert edit.message_body["allowed_mentions"] == {"parse": [], "users": [loopback.alice.id]}


@pytest.mark.in_process
async def test_a_command_that_reposts_a_ping_notifies_nobody_again(loopback):
    await loopback.deal("10 10", "10 9")
    old = loopback.board
    await skip_until(loopback, lambda: old.deleted, within=TURN - 5)
    answer = await loopback.slash(loopback.bob, "blackjack")
    assert "your turn" in answer.payload["content"]
    assert not answer.payload["allowed_mentions"].get("users")
