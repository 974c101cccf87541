"""`/casino settings`: who may change them, and when a change takes effect."""

import pytest
import simcord

from tests.support.simcord_driver import text_of


async def test_casino_is_for_those_who_manage_the_server(club):
    with pytest.raises(simcord.SetupError):
        await club.alice.slash("casino settings")
    assert "`decks` 6" in await club.manager.hears("casino settings")


async def test_contradictory_settings_are_refused_whole(club):
    await club.manager.slash("casino settings", max_bet=500)
    assert "Nothing changed" in await club.manager.hears("casino settings", decks=2, min_bet=501)
    shown = await club.manager.hears("casino settings")
    assert all(line in shown for line in ["`decks` 6", "`min_bet` 10", "`max_bet` 500"])


async def test_settings_reach_the_table(club):
    await club.manager.slash(
        "casino settings",
        starting_chips=300,
        daily_chips=7,
        min_bet=20,
        pictures=False,
        hints=False,
    )
    await club.alice.slash("daily")
    await club.alice.slash("blackjack")
    await club.stack("5 6", dealer="9 8")
    await club.alice.click("Deal")
    assert (club.alice.chips, club.board().embeds[0].image.url) == (287, None)
    assert "Hint" not in club.buttons()
    assert "Hints are off" in await club.alice.hears("hint")


async def test_a_round_keeps_the_settings_it_was_dealt_with(club):
    await club.deal({club.alice: "A K", club.bob: "K 8"}, dealer="6 A", draws="4")
    await club.manager.slash("casino settings", blackjack_pays="6:5", hits_soft_17=True)
    await club.bob.click("Stand")
    assert (club.alice.chips, club.bob.chips) == (1150, 1100)
    await club.deal({club.alice: "A K", club.bob: "K 8"}, dealer="6 A", draws="4")
    await club.bob.click("Stand")
    assert (club.alice.chips, club.bob.chips) == (1270, 1000)


async def test_a_change_of_settings_is_said_in_public_and_a_look_is_not(club):
    await club.manager.slash("casino settings")
    await club.manager.slash("casino settings", decks=6)
    assert club.messages() == club.sql("SELECT * FROM acts") == []
    await club.manager.slash("casino settings", decks=6, min_bet=500, surrender=False)
    (said,) = map(text_of, club.messages())
    assert said == "**Meg** changed the settings: `min_bet` 10 → 500 · `surrender` on → off"
