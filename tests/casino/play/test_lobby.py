"""Sitting down, and when the deal comes."""

import pytest

from tests.support.scenarios import forget
from tests.support.simcord_driver import private, text_of


def dealt(club):
    return "Deal" not in club.buttons()


@pytest.fixture
async def result(club):
    """Alice and Bob have just won 100 each, and the next deal is stacked."""
    await club.deal({club.alice: "K 9", club.bob: "K 9"}, dealer="10 8")
    await club.alice.click("Stand")
    await club.bob.click("Stand")
    await club.stack("5 6", "5 7", dealer="9 8")
    return club.board()


async def test_a_bet_can_be_changed_or_taken_back_until_the_deal(club):
    alice, bob = club.alice, club.bob
    await alice.slash("blackjack")
    await bob.click("Join")
    assert "**Alice** bet 10\n**Bob** bet 10\n" in club.text()
    await alice.slash("blackjack", bet="1k")
    await alice.change_bet("half")
    assert "**Alice** bet 500\n**Bob** bet 10\n" in club.text()
    assert "can't read that" in private(await alice.change_bet("many"))
    assert "You have 1,000 chips. Bets here go from 10" in str(
        (await alice.click("Change bet")).modal
    )
    assert "already in" in private(await alice.click("Join"))
    assert alice.chips == 500
    await alice.click("Leave")
    assert "10 is back" in await bob.hears("leave")
    assert (alice.chips, bob.chips) == (1000, 1000)
    assert "Everyone left" in club.text()


async def test_only_a_seated_player_can_deal(club):
    await club.alice.slash("blackjack")
    assert "not in this round" in private(await club.bob.click("Deal"))
    assert "aren't out yet" in await club.alice.hears("hit")
    assert not dealt(club)


async def test_the_deal_comes_by_itself_after_20_seconds(club):
    await club.alice.slash("blackjack")
    await club.wait(19)
    await club.bob.click("Join")
    assert not dealt(club)
    await club.wait(1.1)
    assert dealt(club)


async def test_a_full_table_is_dealt_at_once_and_the_eighth_waits(club):
    friends = [club.friend(f"Player{n}") for n in range(8)]
    await club.deal(dict.fromkeys(friends[:7], "K 9"), dealer="10 8")
    await friends[7].click("Join")
    assert "In line: Player7 · bet 10" in club.text()


async def test_the_deal_comes_when_everyone_is_back_with_their_last_bets(club, result):
    await club.bob.click("Play again")
    assert "Waiting for **Alice**" in club.text()
    await club.alice.click("Play again", result)
    assert "▶ **Alice** `5♠` `6♠` · 11 · bet 100\n**Bob** `5♠` `7♠` · 12 · bet 100\n" in club.text()
    assert len(club.messages()) == 2
    assert "**Alice** `K♠` `9♠` · 19 · +100 → 1,100" in text_of(club.messages()[0])


async def test_deal_waits_8_seconds_for_someone_who_is_missing(club, result):
    await club.alice.click("Play again")
    await club.wait(2)
    await club.alice.click("Deal")
    assert "Last call for **Bob**" in club.text()
    await club.wait(5.9)
    assert not dealt(club)
    await club.wait(0.2)
    assert dealt(club)


async def test_after_8_seconds_deal_is_at_once(club, result):
    await club.alice.click("Play again")
    await club.wait(9)
    await club.alice.click("Deal")
    assert dealt(club)


@pytest.mark.parametrize("how", ["left before the lobby", "left the lobby", "was forgotten"])
async def test_nobody_waits_for_someone_who_has_gone(club, result, how):
    if how == "left before the lobby":
        await club.bob.slash("leave")
    await club.alice.click("Play again")
    if how == "left the lobby":
        await club.bob.slash("leave")
    elif how == "was forgotten":
        await forget(club.bob)
    assert dealt(club)


async def test_nobody_waits_for_someone_who_timed_out(club):
    await club.deal({club.alice: "K 9", club.bob: "K 9"}, dealer="10 8")
    await club.alice.click("Stand")
    await club.wait(31)
    await club.alice.click("Play again")
    assert dealt(club)


async def test_after_two_minutes_the_lobby_is_open_to_all_again(club, result):
    await club.wait(121)
    await club.alice.click("Play again")
    await club.bob.click("Join")
    assert not dealt(club)


async def test_alone_it_is_one_click_from_result_to_cards(club):
    await club.deal({club.alice: "A K"}, dealer="9 8")
    await club.stack("5 6", dealer="9 8")
    await club.alice.click("Play again")
    assert "`5♠` `6♠` · 11 · bet 100" in club.text()


async def test_change_bet_on_a_result_opens_the_next_round(club, result):
    await club.alice.change_bet("250")
    await club.bob.change_bet("20", result)
    assert "11 · bet 250\n**Bob** `5♠` `7♠` · 12 · bet 20" in club.text()
    assert len(club.messages()) == 2


async def test_a_second_press_of_play_again_never_starts_a_second_round(club):
    await club.deal({club.alice: "A K"}, dealer="9 8")
    result = club.board()
    await club.stack("A Q", dealer="9 8")
    await club.alice.click("Play again", result)
    assert "newest result" in private(await club.alice.click("Play again", result))
    assert club.alice.chips == 1300


async def test_someone_who_cannot_cover_their_last_bet_gets_the_minimum(club):
    await club.deal({club.alice: "K 7"}, dealer="10 8", bet=600)
    await club.alice.click("Stand")
    await club.stack("5 6", dealer="9 8")
    await club.alice.click("Play again")
    assert "11 · bet 10\n" in club.text()


async def test_a_bet_that_comes_after_the_deal_stakes_nothing_and_says_so(club):
    await club.alice.slash("blackjack", bet="50")
    await club.stack("5 6", dealer="9 8")
    form = await club.alice.click("Change bet")
    await club.wait(21)
    assert "cards are out" in private(await club.alice.member.submit_modal(form, {"bet": "500"}))
    assert club.alice.chips == 950


async def test_a_lobbys_form_never_bets_on_a_later_round(club):
    await club.alice.slash("blackjack")
    await club.stack("5 6", dealer="K A")
    form = await club.alice.click("Change bet")
    await club.wait(21)
    assert "round is over" in private(await club.alice.member.submit_modal(form, {"bet": "all"}))
    assert club.alice.chips == 990


async def test_a_lobby_that_everyone_left_expects_nobody(club, result):
    await club.alice.click("Play again")
    await club.alice.click("Leave")
    await club.bob.slash("blackjack")
    assert not dealt(club)
