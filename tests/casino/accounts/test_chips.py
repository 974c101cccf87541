"""Daily chips, and the top-up for a player who can't afford the smallest bet."""

import pytest

from bot.casino.session import DAY
from bot.casino.settings import Settings
from tests.support.scenarios import play_alone
from tests.support.simcord_driver import private, text_of


async def test_daily_chips_come_once_a_utc_day(sim):
    await sim.wait(DAY - 60)
    assert "You now have **1,500**" in await sim.alice.hears("daily")
    midnight = int(sim.env.now().timestamp()) + 60
    assert f"<t:{midnight}:R>" in await sim.alice.hears("daily")
    await sim.wait(61)
    assert "You now have **2,000**" in await sim.alice.hears("daily")


async def test_a_broke_player_is_topped_up_to_ten_minimum_bets(sim):
    await play_alone(sim, sim.alice, "K 7", bet=995)
    assert "→ 5 · play again for a top-up" in sim.text()
    await sim.stack("5 6", dealer="9 8")
    asked = await sim.alice.click("Play again")
    assert "tops you up to 100 with your next bet" in private(asked)
    told = text_of((await sim.alice.click("10", asked.response)).followups[0])
    assert "topped you up to 100" in told
    assert "`/daily` gives you 500 free chips today" in told
    assert sim.alice.chips == 90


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


async def test_a_minimum_bet_set_by_mistake_makes_nobody_rich_and_the_manager_is_told(sim):
    await sim.deal({sim.alice: "K K"}, dealer="10 8")
    await sim.alice.click("Stand")
    assert "can't afford a seat" in await sim.manager.hears("casino settings", min_bet=100_000)
    assert await sim.alice.hears("chips") == (
        "You have **1,100 chips**. `/daily` gives you 500 free chips today."
    )
    assert "Ask a server manager" in await sim.alice.hears("blackjack", bet="all")
    assert "can't afford" not in await sim.manager.hears("casino settings", min_bet=10)
    assert sim.alice.chips == 1100


@pytest.mark.parametrize("min_bet", [1000, 2000])
async def test_no_message_promises_a_top_up_that_the_server_does_not_give(sim, min_bet):
    await sim.manager.slash("casino settings", min_bet=min_bet, daily_chips=0)
    await sim.manager.slash("casino grant", player=sim.alice.member, amount=1000)
    await sim.deal({sim.alice: "K 7"}, dealer="10 8", bet="all")
    await sim.alice.click("Stand")
    rules = await sim.alice.click("Rules", (await sim.alice.slash("help")).response)
    said = [sim.text(), await sim.alice.hears("daily"), text_of(rules.response)]
    assert ["top-up" in text or "tops you up" in text for text in said] == [min_bet == 1000] * 3


@pytest.mark.parametrize(
    ("min_bet", "starting_chips", "topped_up"), [(500, 1000, 1000), (10, 1000, 100), (50, 0, 50)]
)
async def test_a_top_up_is_never_more_than_a_start_nor_less_than_a_bet(
    sim, min_bet, starting_chips, topped_up
):
    await sim.manager.slash("casino settings", min_bet=min_bet, starting_chips=starting_chips)
    await sim.deal({sim.alice: "K 7"}, dealer="10 8", bet="all")
    await sim.alice.click("Stand")
    await sim.alice.slash("chips")
    assert sim.alice.chips == topped_up
