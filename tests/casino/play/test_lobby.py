"""Sitting down, and when the deal comes."""

import pytest

from tests.support.scenarios import forget, stop_tidying
from tests.support.simcord_driver import private, text_of


def dealt(sim):
    return "Deal" not in sim.buttons()


@pytest.fixture
async def result(sim):
    """Alice and Bob have just won 100 each, and the next deal is stacked."""
    await sim.deal({sim.alice: "K 9", sim.bob: "K 9"}, dealer="10 8")
    await sim.alice.click("Stand")
    await sim.bob.click("Stand")
    await sim.stack("5 6", "5 7", dealer="9 8")
    return sim.board()


async def test_a_bet_can_be_changed_or_taken_back_until_the_deal(sim):
    alice, bob = sim.alice, sim.bob
    await alice.slash("blackjack")
    await bob.click("Join")
    assert "**Alice** bet 10\n**Bob** bet 10\n" in sim.text()
    await alice.slash("blackjack", bet="1k")
    await alice.change_bet("half")
    assert "**Alice** bet 500\n**Bob** bet 10\n" in sim.text()
    assert "can't read that" in private(await alice.change_bet("many"))
    assert "You have 1,000 chips. Bets here go from 10" in str(
        (await alice.click("Change bet")).modal
    )
    assert "already in" in private(await alice.click("Join"))
    assert alice.chips == 500
    await alice.click("Leave")
    assert "10 is back" in await bob.hears("leave")
    assert (alice.chips, bob.chips) == (1000, 1000)
    assert "Everyone left" in sim.text()


async def test_only_a_seated_player_can_deal(sim):
    await sim.alice.slash("blackjack")
    assert "not in this round" in private(await sim.bob.click("Deal"))
    assert "aren't out yet" in await sim.alice.hears("hit")
    assert not dealt(sim)


async def test_the_deal_comes_by_itself_after_20_seconds(sim):
    await sim.alice.slash("blackjack")
    await sim.wait(19)
    await sim.bob.click("Join")
    assert not dealt(sim)
    await sim.wait(1.1)
    assert dealt(sim)


async def test_a_full_table_is_dealt_at_once_and_the_eighth_waits(sim):
    friends = [sim.friend(f"Player{n}") for n in range(8)]
    await sim.deal(dict.fromkeys(friends[:7], "K 9"), dealer="10 8")
    await friends[7].click("Join")
    assert "Queue: Player7 · bet 10" in sim.text()


async def test_the_deal_comes_when_everyone_is_back_with_their_last_bets(sim, result):
    await sim.bob.click("Play again")
    assert "Waiting for **Alice**" in sim.text()
    await sim.alice.click("Play again", result)
    assert "▶ **Alice** `5♠` `6♠` · 11 · bet 100\n**Bob** `5♠` `7♠` · 12 · bet 100\n" in sim.text()
    assert len(sim.messages()) == 2
    assert "**Alice** `K♠` `9♠` · 19 · +100 → 1,100" in text_of(sim.messages()[0])


async def test_deal_waits_8_seconds_for_someone_who_is_missing(sim, result):
    await sim.alice.click("Play again")
    await sim.wait(2)
    await sim.alice.click("Deal")
    assert "Last call for **Bob**" in sim.text()
    await sim.wait(5.9)
    assert not dealt(sim)
    await sim.wait(0.2)
    assert dealt(sim)


async def test_after_8_seconds_deal_is_at_once(sim, result):
    await sim.alice.click("Play again")
    await sim.wait(9)
    await sim.alice.click("Deal")
    assert dealt(sim)


@pytest.mark.parametrize("how", ["left before the lobby", "left the lobby", "was forgotten"])
async def test_nobody_waits_for_someone_who_has_gone(sim, result, how):
    if how == "left before the lobby":
        await sim.bob.slash("leave")
    await sim.alice.click("Play again")
    if how == "left the lobby":
        await sim.bob.slash("leave")
    elif how == "was forgotten":
        await forget(sim.bob)
    assert dealt(sim)


async def test_nobody_waits_for_someone_who_timed_out(sim):
    await sim.deal({sim.alice: "K 9", sim.bob: "K 9"}, dealer="10 8")
    await sim.alice.click("Stand")
    await sim.wait(31)
    await sim.alice.click("Play again")
    assert dealt(sim)


async def test_after_two_minutes_the_lobby_is_open_to_all_again(sim, result):
    await sim.wait(121)
    await sim.alice.click("Play again")
    await sim.bob.click("Join")
    assert not dealt(sim)


async def test_alone_it_is_one_click_from_result_to_cards(sim):
    await sim.deal({sim.alice: "A K"}, dealer="9 8")
    await sim.stack("5 6", dealer="9 8")
    await sim.alice.click("Play again")
    assert "`5♠` `6♠` · 11 · bet 100" in sim.text()


async def test_change_bet_on_a_result_opens_the_next_round(sim, result):
    await sim.alice.change_bet("250")
    await sim.bob.change_bet("20", result)
    assert "11 · bet 250\n**Bob** `5♠` `7♠` · 12 · bet 20" in sim.text()
    assert len(sim.messages()) == 2


async def test_a_second_press_of_play_again_never_starts_a_second_round(sim):
    stop_tidying(sim)
    await sim.deal({sim.alice: "A K"}, dealer="9 8")
    result = sim.board()
    await sim.stack("A Q", dealer="9 8")
    await sim.alice.click("Play again", result)
    assert "newest result" in private(await sim.alice.click("Play again", result))
    assert sim.alice.chips == 1300


async def test_a_bet_that_comes_after_the_deal_stakes_nothing_and_says_so(sim):
    await sim.alice.slash("blackjack", bet="50")
    await sim.stack("5 6", dealer="9 8")
    form = await sim.alice.click("Change bet")
    await sim.wait(21)
    assert "cards are out" in private(await sim.alice.member.submit_modal(form, {"bet": "500"}))
    assert sim.alice.chips == 950


async def test_a_lobbys_form_never_bets_on_a_later_round(sim):
    await sim.alice.slash("blackjack")
    await sim.stack("5 6", dealer="K A")
    form = await sim.alice.click("Change bet")
    await sim.wait(21)
    assert "round is over" in private(await sim.alice.member.submit_modal(form, {"bet": "all"}))
    assert sim.alice.chips == 990


async def test_a_lobby_that_everyone_left_expects_nobody(sim, result):
    await sim.alice.click("Play again")
    await sim.alice.click("Leave")
    await sim.bob.slash("blackjack")
    assert not dealt(sim)


async def test_someone_alone_in_a_lobby_is_told_to_deal_and_not_to_join(sim):
    lobby = await sim.alice.reads("blackjack")
    assert "**Alice**, press **Deal** to start at once." in lobby
    assert "Join" not in lobby
    await sim.bob.click("Join")
    assert "Press **Join** to play" in sim.text()
