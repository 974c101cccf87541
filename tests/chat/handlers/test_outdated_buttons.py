"""A button from an earlier board or another version of the bot makes no move."""

import copy

import discord
import pytest

from tests.support.simcord_driver import ledger, private


@pytest.mark.parametrize("label", ["Deal", "Leave"])
async def test_an_old_lobbys_button_does_nothing_to_the_present_lobby(club, label):
    await club.alice.slash("blackjack", bet="50")
    old = club.board()
    stored = club.env.backend.get_message(club.channel.id, old.id)
    lobby_buttons = copy.deepcopy(stored.components)
    await club.alice.click("Leave")
    await club.alice.slash("blackjack", bet="70")
    before = club.text(), ledger(club, club.alice)
    stored.components = lobby_buttons  # as on a phone that missed the edit
    assert "moved on" in private(await club.alice.click(label, old))
    assert (club.text(), ledger(club, club.alice)) == before


async def test_a_button_of_an_outdated_board_shows_the_hand_and_does_not_act(club, mid_round):
    await club.wait(1)
    for route in ("/interactions/*", "/webhooks/*", "/channels/*"):
        club.env.inject_error("*", route, status=403, code=50001)
    await club.alice.member.click(club.board(), label="Hit")
    await club.wait(3)  # Discord says "This interaction failed"
    assert "`2♠` `3♠` · 5" in club.text()
    assert "moved on" in private(await club.alice.click("Hit"))
    assert "`2♠` `3♠` `2♠` · 7" in club.text()
    await club.alice.click("Hit")
    assert " · 9 · " in club.text()


async def test_a_button_from_an_unknown_version_is_answered(club):
    view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id="who:knows"))
    view.stop()
    message = await club.bot.get_partial_messageable(club.channel.id).send("old", view=view)
    assert "don't know that one" in private(await club.alice.click("Old", message))
