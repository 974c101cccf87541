"""`/casino settings`: who may change them, and when a change takes effect."""

import pytest
import simcord

from tests.support.simcord_driver import text_of


async def test_casino_is_for_those_who_manage_the_server(sim):
    with pytest.raises(simcord.SetupError):
        await sim.alice.slash("casino settings")
    assert "`decks` 6" in await sim.manager.hears("casino settings")


async def test_contradictory_settings_are_refused_whole(sim):
    await sim.manager.slash("casino settings", max_bet=500)
    assert "Nothing changed" in await sim.manager.hears("casino settings", decks=2, min_bet=501)
    shown = await sim.manager.hears("casino settings")
    assert all(line in shown for line in ["`decks` 6", "`min_bet` 10", "`max_bet` 500"])


async def test_settings_reach_the_table(sim):
    await sim.manager.slash(
        "casino settings",
        starting_chips=300,
        daily_chips=7,
        min_bet=20,
        pictures=False,
        hints=False,
    )
    await sim.alice.slash("daily")
    await sim.alice.slash("blackjack")
    await sim.stack("5 6", dealer="9 8")
    await sim.alice.click("Deal")
    assert (sim.alice.chips, sim.board().embeds[0].image.url) == (287, None)
    assert "Hint" not in sim.buttons()
    assert "Hints are off" in await sim.alice.hears("hint")


async def test_a_round_keeps_the_settings_it_was_dealt_with(sim):
    await sim.deal({sim.alice: "A K", sim.bob: "K 8"}, dealer="6 A", draws="4")
    await sim.manager.slash("casino settings", blackjack_pays="6:5", hits_soft_17=True)
    await sim.bob.click("Stand")
    assert (sim.alice.chips, sim.bob.chips) == (1150, 1100)
    await sim.deal({sim.alice: "A K", sim.bob: "K 8"}, dealer="6 A", draws="4")
    await sim.bob.click("Stand")
    assert (sim.alice.chips, sim.bob.chips) == (1270, 1000)


async def test_a_change_of_settings_is_said_in_public_and_a_look_is_not(sim):
    await sim.manager.slash("casino settings")
    await sim.manager.slash("casino settings", decks=6)
    assert sim.messages() == sim.sql("SELECT * FROM acts") == []
    await sim.manager.slash("casino settings", decks=6, min_bet=500, surrender=False)
    (said,) = map(text_of, sim.messages())
    assert said == "**Meg** changed the settings: `min_bet` 10 → 500 · `surrender` on → off"
