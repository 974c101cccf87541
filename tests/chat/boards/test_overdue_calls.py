"""The bot stops waiting for a slow call, but never cancels it, which would jam discord.py."""

import asyncio

import pytest

from bot.chat.boards.screen import SECONDS_BETWEEN_EDITS
from tests.support.loopback import Hang, RateLimit
from tests.support.loopback.rate_limits import Limit
from tests.support.loopback_driver import PATIENCE

pytestmark = pytest.mark.in_process


async def test_a_token_still_works_after_its_edit_was_overdue_in_the_wait_for_its_bucket(
    loopback, monkeypatch
):
    await loopback.lobby("10 10", "10 9")
    press = asyncio.create_task(loopback.bot.client.wait_for("interaction"))
    await loopback.click(loopback.alice, "Deal")
    await loopback.up_to_date()
    monkeypatch.setattr("bot.chat.boards.calls.TOKEN_CALL_SECONDS", 0.6)
    monkeypatch.setattr("tests.support.loopback.rate_limits.PER_TOKEN", Limit("token", 1, 1))
    loopback.discord.realistic = True
    await loopback.slash(loopback.alice, "leave")
    await loopback.until(lambda: loopback.calls("edit_response"))
    loopback.discord.realistic = False
    await asyncio.wait_for((await press).followup.send("A note", ephemeral=True), PATIENCE)


async def test_the_bots_token_still_works_after_an_edit_was_overdue_in_a_global_limit(
    loopback, monkeypatch
):
    await loopback.deal("10 10", "10 9")
    old = loopback.board
    loopback.discord.expire_tokens(loopback.channel)
    monkeypatch.setattr("bot.chat.boards.calls.CHANNEL_EDIT_SECONDS", 0.3)
    loopback.fault(RateLimit(0.8, is_global=True), "edit")
    await loopback.slash(loopback.alice, "leave")
    await loopback.until(lambda: old.deleted)
    await loopback.up_to_date("stand")


@pytest.mark.parametrize("hands", [2, 3], ids=["a result", "a round in play"])
async def test_an_overdue_edit_is_drawn_over_however_late_it_lands(loopback, monkeypatch, hands):
    await loopback.deal(*["10 10"] * hands)
    monkeypatch.setattr("bot.chat.boards.calls.TOKEN_CALL_SECONDS", 0.3)
    late = loopback.fault(Hang(), "edit_response")
    await loopback.slash(loopback.alice, "leave")
    await loopback.until(lambda: "▶ **Bob**" in loopback.board.text)
    await loopback.slash(loopback.bob, "leave")
    await loopback.until(lambda: "▶ **Bob**" not in loopback.board.text)
    loopback.bot.skip(12)
    await loopback.round_trip()
    late.release()
    await loopback.until(lambda: "▶ **Bob**" in loopback.board.text)

    def is_drawn_over():
        loopback.bot.skip(SECONDS_BETWEEN_EDITS / 20)
        return "▶ **Bob**" not in loopback.board.text

    await loopback.until(is_drawn_over)
    await loopback.up_to_date("stand stand")


async def test_a_board_doesnt_wait_for_an_overdue_edit_of_a_message_that_it_has_replaced(
    loopback, monkeypatch
):
    await loopback.deal("10 10")
    loopback.discord.expire_tokens(loopback.channel)
    monkeypatch.setattr("bot.chat.boards.calls.CHANNEL_EDIT_SECONDS", 0.2)
    stuck = loopback.fault(Hang(), "edit")
    await loopback.slash(loopback.alice, "leave")
    await loopback.until(lambda: stuck.hits and not list(loopback.bot.client.boards))
    assert "Play again" in loopback.board.buttons
