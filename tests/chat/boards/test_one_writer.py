"""A board has one writer, so no two edits of its message are ever in flight together."""

import asyncio
import gc
import weakref
from itertools import pairwise

import pytest

from bot.chat.boards.screen import SECONDS_BETWEEN_EDITS
from tests.support.loopback import Delay, Hang, Response
from tests.support.turn_timing import EDITS, MINUTE, TURN, let_pass, skip_until


def edits(loopback):
    """Every call that has edited a message, whether as a response or later."""
    responses = [c for c in loopback.calls("callback") if c.body["type"] == Response.UPDATE]
    return sorted(responses + loopback.calls(*EDITS), key=lambda call: call.at)


@pytest.mark.real_time
async def test_three_joins_30_ms_apart_never_put_two_edits_in_flight(loopback):
    await loopback.lobby("10 10")
    friends = [loopback.bob, loopback.carol, loopback.guild.add_player("Dan")]
    board = loopback.board.snapshot()
    await asyncio.sleep(1)
    # Discord's delay alone makes an overlap likely. This makes it certain.
    loopback.fault(Delay(0.5), "callback")
    joins = []
    for friend in friends:
        joins.append(friend.tap(board, "Join"))
        await asyncio.sleep(0.03)
    await asyncio.gather(*joins)
    await loopback.up_to_date()
    await loopback.until(lambda: all(call.ended_at for call in edits(loopback)))
    assert all(f"**{friend.name}** bet 10" in loopback.board.text for friend in friends)
    assert [join.type for join in joins] == [Response.UPDATE, *[Response.DEFERRED_UPDATE] * 2]
    assert 2 <= len(edits(loopback)) <= 3
    assert all(first.ended_at <= second.at for first, second in pairwise(edits(loopback)))


@pytest.mark.in_process
async def test_a_press_on_an_idle_board_is_one_call(loopback):
    await loopback.deal("2 3", "10 9", draws="2")
    before = len(loopback.calls())
    hit = await loopback.click(loopback.alice, "Hit")
    await loopback.round_trip()
    assert hit.type is Response.UPDATE
    assert [call.interaction for call in loopback.calls()[before:-1]] == [hit]


@pytest.mark.in_process
async def test_a_press_waits_for_an_edit_that_answers_no_press(loopback):
    await loopback.deal("10 10", "2 3", draws="2")
    slow = loopback.fault(Hang(), EDITS)
    await loopback.slash(loopback.alice, "leave")
    await loopback.until(lambda: slow.hits)
    before = len(edits(loopback))
    join = await loopback.click(loopback.carol, "Join")
    await loopback.round_trip()
    assert (join.type, len(edits(loopback))) == (Response.DEFERRED_UPDATE, before)
    slow.release()
    await loopback.up_to_date("stand")
    assert "Queue: Carol" in loopback.board.text


@pytest.mark.in_process
async def test_a_board_whose_edit_never_ends_is_posted_anew(loopback, monkeypatch):
    monkeypatch.setattr("bot.chat.boards.calls.CHANNEL_EDIT_SECONDS", 0.2)
    await loopback.deal("10 10", "10 9")
    old = loopback.board
    loopback.discord.expire_tokens(loopback.channel)
    stuck = loopback.fault(Hang(), "edit")
    await loopback.slash(loopback.alice, "leave")
    await loopback.up_to_date("stand")
    stuck.release()
    assert old.deleted and "▶ **Bob**" in loopback.board.text


@pytest.mark.in_process
async def test_a_command_brings_a_working_board_while_an_edit_hangs(loopback):
    await loopback.deal("10 10", "2 3", draws="2")
    loopback.discord.expire_tokens(loopback.channel)
    stuck = loopback.fault(Hang(), "edit")
    await loopback.slash(loopback.alice, "leave")
    await loopback.until(lambda: stuck.hits)
    await loopback.slash(loopback.bob, "blackjack")
    hit = await loopback.click(loopback.bob, "Hit")
    assert (hit.type, loopback.moves) == (Response.UPDATE, "stand hit")
    stuck.release()
    await loopback.up_to_date("stand hit")


async def test_edits_that_nobody_asked_for_are_a_second_apart(sim, mid_round):
    def edits_so_far():
        return sum(call.method == "PATCH" for call in sim.env.http_requests)

    before = edits_so_far()
    for locale in ("de", "fr", "ru", "pt-BR", "de"):  # each makes the bot redraw the board
        await sim.set_locale(locale)
        await sim.wait(SECONDS_BETWEEN_EDITS / 10)
    assert edits_so_far() == before + 1
    await sim.wait(SECONDS_BETWEEN_EDITS)
    assert edits_so_far() == before + 2


async def test_the_check_that_a_board_exists_comes_a_second_before_its_time_out(sim):
    await sim.deal({sim.alice: "K Q"}, dealer="10 9")
    before = len(sim.env.http_requests)
    await sim.wait(10 * MINUTE - SECONDS_BETWEEN_EDITS + 0.05)
    assert [call.method for call in sim.env.http_requests[before:]] == ["PATCH"]
    await sim.wait(SECONDS_BETWEEN_EDITS - 0.1)
    assert "Stand" in sim.buttons()
    await sim.wait(0.1)
    assert sim.alice.chips == 1100


async def test_a_players_command_is_shown_at_once_even_just_after_such_an_edit(sim, mid_round):
    await sim.set_locale("de")
    await sim.wait(SECONDS_BETWEEN_EDITS / 10)
    await sim.alice.slash("leave")
    assert "▶ **Bob**" in sim.text()


@pytest.mark.in_process
async def test_no_turn_runs_out_while_an_earlier_turns_ping_may_be_at_the_bottom(loopback):
    await loopback.deal("10 10", "10 9")
    old = loopback.board
    slow = loopback.fault(Hang(after=True), "send")
    await skip_until(loopback, lambda: slow.hits, within=TURN - 5)
    await loopback.alice.click(old.snapshot(), "Stand")
    await let_pass(loopback, 2 * TURN)
    assert loopback.moves == "stand"
    slow.release()
    await loopback.up_to_date("stand")
    await let_pass(loopback, TURN - 1)
    assert loopback.moves == "stand"


@pytest.mark.in_process
async def test_a_slow_ping_holds_up_no_edit(loopback):
    await loopback.deal("10 10", "10 9")
    board = loopback.board
    slow = loopback.fault(Hang(), "send")
    await skip_until(loopback, lambda: slow.hits, within=TURN - 5)
    await loopback.slash(loopback.alice, "leave")
    await loopback.until(lambda: "▶ **Bob**" in board.text)
    slow.release()
    await loopback.up_to_date("stand")


@pytest.mark.in_process
async def test_a_slow_edit_holds_up_no_private_reply(loopback):
    await loopback.deal("10 10", "10 9")
    loopback.discord.expire_tokens(loopback.channel)
    stuck = loopback.fault(Hang(), "edit")
    await loopback.slash(loopback.alice, "leave")
    await loopback.until(lambda: stuck.hits)
    assert "number 1 in the queue" in await loopback.told(loopback.click(loopback.carol, "Join"))
    assert loopback.calls("edit")[0].ended_at is None
    stuck.release()
    await loopback.up_to_date("stand")


@pytest.mark.in_process
async def test_a_finished_board_is_freed_without_the_garbage_collector(loopback):
    await loopback.deal("10 10")
    board = weakref.ref(loopback.bot.client.boards.current(loopback.channel.id))
    gc.disable()
    try:
        await loopback.click(loopback.alice, "Stand")
        await loopback.until(lambda: board() is None)
        assert "Play again" in loopback.board.buttons
    finally:
        gc.enable()
