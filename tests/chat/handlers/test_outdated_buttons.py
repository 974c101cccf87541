"""A button from an earlier board or another version of the bot makes no move."""

import copy

import discord
import pytest

from tests.support.simcord_driver import ledger, private


@pytest.mark.parametrize("label", ["Deal", "Leave"])
async def test_an_old_lobbys_button_does_nothing_to_the_present_lobby(sim, label):
    await sim.alice.slash("blackjack", bet="50")
    old = sim.board()
    stored = sim.env.backend.get_message(sim.channel.id, old.id)
    lobby_buttons = copy.deepcopy(stored.components)
    await sim.alice.click("Leave")
    await sim.alice.slash("blackjack", bet="70")
    before = sim.text(), ledger(sim, sim.alice)
    stored.components = lobby_buttons  # as on a phone that missed the edit
    assert "moved on" in private(await sim.alice.click(label, old))
    assert (sim.text(), ledger(sim, sim.alice)) == before


async def test_a_button_of_an_outdated_board_shows_the_hand_and_does_not_act(sim, mid_round):
    await sim.wait(1)
    for route in ("/interactions/*", "/webhooks/*", "/channels/*"):
        sim.env.inject_error("*", route, status=403, code=50001)
    await sim.alice.member.click(sim.board(), label="Hit")
    await sim.wait(3)  # Discord says "This interaction failed"
    assert "`2♠` `3♠` · 5" in sim.text()
    assert "moved on" in private(await sim.alice.click("Hit"))
    assert "`2♠` `3♠` `2♠` · 7" in sim.text()
    await sim.alice.click("Hit")
    assert " · 9 · " in sim.text()


async def test_a_button_from_an_unknown_version_is_answered(sim):
    view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id="who:knows"))
    view.stop()
    message = await sim.bot.get_partial_messageable(sim.channel.id).send("old", view=view)
    assert "don't know that one" in private(await sim.alice.click("Old", message))
