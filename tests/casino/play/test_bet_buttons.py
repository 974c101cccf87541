"""The buttons that halve and double a bet, and those offered when the usual bet doesn't fit."""

import pytest

from tests.support.scenarios import PAUSE, keep_seats, play_alone, stand
from tests.support.simcord_driver import private, text_of, title


def labels(answer):
    return [button.label for button in answer.response.message.components[0].children]


async def test_a_bet_in_a_lobby_is_halved_and_doubled_within_the_limits_and_the_chips(sim):
    await sim.manager.slash("casino settings", max_bet=1500)
    await sim.alice.slash("blackjack", bet="75")
    for label, bet in [("½", 37), ("½", 18), ("×2", 36), ("½", 18)]:
        assert not (await sim.alice.click(label)).followups
        assert (f"**Alice** bet {bet}\n" in sim.text(), sim.alice.chips) == (True, 1000 - bet)
    assert "You bet 10, which is the smallest" in private(await sim.alice.click("½"))
    await sim.alice.slash("blackjack", bet="800")
    assert "You bet 1,000, which is the most" in private(await sim.alice.click("×2"))
    await sim.manager.slash("casino grant", player=sim.alice.member, amount=5000)
    assert "You bet 1,500, which is the most" in private(await sim.alice.click("×2"))
    await sim.bob.click("×2")
    assert "**Bob** bet 20" in sim.text()


@pytest.mark.parametrize(("label", "bet"), [("½", 50), ("×2", 200)])
async def test_on_a_result_they_bet_on_the_next_round(sim, label, bet):
    await play_alone(sim, sim.alice, "K 9")
    await sim.stack("5 6", dealer="9 8")
    await sim.alice.click(label)
    assert f"11 · bet {bet}\n" in sim.text()


async def test_a_kept_seat_stays_kept_at_its_new_bet(sim):
    await keep_seats(sim, sim.alice, sim.bob)
    await stand(sim, sim.alice, sim.bob)
    await sim.alice.click("×2")
    assert "In: Alice 200 · Bob 100." in sim.text()
    await sim.wait(PAUSE)
    await stand(sim, sim.alice, sim.bob)
    assert "In: Alice 200 · Bob 100." in sim.text()


async def test_a_solo_result_has_them_too(sim):
    await sim.alice.slash("blackjack", bet="40", solo=True)
    while "×2" not in sim.buttons():
        await sim.alice.click("No insurance" if "No insurance" in sim.buttons() else "Stand")
    await sim.stack("5 6", dealer="9 8", owner=sim.alice)
    await sim.alice.click("×2")
    assert "11 · bet 80\n" in sim.text()
    assert len(sim.messages()) == 1


async def test_halving_never_raises_a_bet_to_a_new_minimum(sim):
    await play_alone(sim, sim.alice, "K 9")
    await sim.manager.slash("casino settings", min_bet=500)
    asked = await sim.alice.click("½")
    assert "The smallest bet here is now 500, and your last was 100." in private(asked)
    assert (labels(asked), sim.alice.chips) == (["500"], 1100)


async def test_someone_who_cannot_cover_their_last_bet_is_asked(sim):
    await play_alone(sim, sim.alice, "K 7", bet=600)
    await sim.stack("5 6", dealer="9 8")
    asked = await sim.alice.click("Play again")
    assert "Your last bet was 600, and you have only 400 to bet." in private(asked)
    assert (labels(asked), sim.alice.chips) == (["10", "100", "200"], 400)
    await sim.alice.click("200", asked.response)
    assert "11 · bet 200\n" in sim.text()
    assert (text_of(asked.response), asked.response.message.components) == ("You bet 200.", [])


@pytest.mark.parametrize("label", ["½", "×2"])
async def test_they_never_put_a_player_all_in_who_cannot_cover_their_last_bet(sim, label):
    await play_alone(sim, sim.alice, "K 7", bet=700)
    assert "you have only 300 to bet" in private(await sim.alice.click(label))
    assert sim.alice.chips == 300


async def test_an_offer_keeps_the_seat_that_was_asked_for_and_ends_with_the_next_round(sim):
    await play_alone(sim, sim.alice, "K 7", bet=600)
    await sim.stack("K 9", dealer="9 8")
    unused, asked = [await sim.alice.click("Keep my seat") for _ in range(2)]
    told = (await sim.alice.click("100", asked.response)).followups[0]
    assert "Your seat is kept" in text_of(told)
    await sim.alice.click("Stand")
    assert "That round is over" in private(await sim.alice.click("200", unused.response))
    assert sim.alice.chips == 500


async def test_a_late_press_sets_the_next_bet_but_never_raises_it_to_a_new_minimum(sim):
    await play_alone(sim, sim.alice, "K 9")
    result = sim.board()
    await sim.stack("5 6", dealer="9 8")
    await sim.alice.click("Play again")
    assert "bet of 200 is for the next round" in private(await sim.alice.click("×2", result))
    await sim.manager.slash("casino settings", min_bet=500)
    assert "too small" in private(await sim.alice.click("½", result))


async def test_a_bet_that_was_offered_for_solo_play_is_dealt_solo(sim):
    await play_alone(sim, sim.alice, "K 7", bet=600)
    await sim.alice.slash("daily")
    await sim.manager.slash("casino take", player=sim.alice.member, amount=500)
    asked = await sim.alice.slash("blackjack", solo=True)
    assert "/daily" not in private(asked)
    await sim.alice.click("100", asked.response)
    assert "solo" in title(sim)
    assert ("stake", -100) in sim.sql("SELECT reason, amount FROM ledger WHERE round = 2")
