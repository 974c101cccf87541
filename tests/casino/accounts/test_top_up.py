"""The top-up for a player who can't afford the smallest bet."""

import pytest

from bot.casino.settings import Settings
from tests.support.simcord_driver import text_of


@pytest.mark.parametrize(
    ("min_bet", "starting_chips", "top_up"),
    [
        (10, 1000, 100),
        (500, 1000, 1000),
        (1000, 1000, 1000),
        (1001, 1000, 0),
        (10, 55, 55),
        (100, 0, 100),
        (101, 0, 0),
    ],
)
def test_it_never_exceeds_the_starting_chips_or_100(min_bet, starting_chips, top_up):
    assert Settings(min_bet=min_bet, starting_chips=starting_chips).top_up == top_up


async def test_a_minimum_bet_set_by_mistake_makes_nobody_rich_and_the_manager_is_told(club):
    await club.deal({club.alice: "K K"}, dealer="10 8")
    await club.alice.click("Stand")
    assert "can't afford a seat" in await club.manager.hears("casino settings", min_bet=100_000)
    assert await club.alice.hears("chips") == "You have **1,100 chips**."
    assert "Ask a server manager" in await club.alice.hears("blackjack", bet="all")
    assert "can't afford" not in await club.manager.hears("casino settings", min_bet=10)
    assert club.alice.chips == 1100


@pytest.mark.parametrize("min_bet", [1000, 2000])
async def test_no_message_promises_a_top_up_that_the_server_does_not_give(club, min_bet):
    await club.manager.slash("casino settings", min_bet=min_bet, daily_chips=0)
    await club.manager.slash("casino grant", player=club.alice.member, amount=1000)
    await club.deal({club.alice: "K 7"}, dealer="10 8", bet="all")
    await club.alice.click("Stand")
    rules = await club.alice.click("Rules", (await club.alice.slash("help")).response)
    said = [club.text(), await club.alice.hears("daily"), text_of(rules.response)]
    assert ["top-up" in text or "tops you up" in text for text in said] == [min_bet == 1000] * 3
