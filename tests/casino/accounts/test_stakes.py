"""A stake is taken only from chips that are free, and the ledger records its return."""

import pytest

from tests.support.simcord_driver import ledger, private


@pytest.mark.parametrize(
    ("label", "hand", "upcard", "bet", "cost"),
    [
        ("Double", "5 6", "9", 500, 500),
        ("Split", "8 8", "9", 500, 500),
        ("Insure", "5 6", "A", 667, 333),
    ],
)
async def test_exactly_enough_chips_pay_for_a_move(sim, label, hand, upcard, bet, cost):
    await sim.deal({sim.alice: hand, sim.bob: "K 9"}, dealer=f"{upcard} 8", draws="2 3", bet=bet)
    assert sim.alice.chips == cost
    await sim.alice.click(label)
    assert (sim.alice.chips, ledger(sim, sim.alice)[-1]) == (0, ("stake", -cost))


async def test_chips_that_come_back_unplayed_enter_the_ledger_as_refunds(sim):
    await sim.alice.slash("blackjack", bet="100")
    await sim.alice.change_bet("60")
    await sim.alice.click("Leave")
    await sim.deal({sim.alice: "K 9"}, dealer="10 8", bet=30)
    await sim.manager.slash("casino close")
    assert ledger(sim, sim.alice) == [
        ("welcome", 1000),
        ("stake", -100),
        ("refund", 40),
        ("refund", 60),
        ("stake", -30),
        ("refund", 30),
    ]


async def test_a_grant_in_mid_hand_can_be_staked_and_outlasts_the_payout(sim):
    alice = sim.alice
    await sim.deal({alice: "5 6"}, dealer="10 8", draws="K", bet=1000)
    assert "1,000 more chips" in await alice.hears("double")
    await sim.manager.slash("casino grant", player=alice.member, amount=1200)
    await alice.slash("double")
    assert ledger(sim, alice) == [
        ("welcome", 1000),
        ("stake", -1000),
        ("grant", 1200),
        ("stake", -1000),
        ("payout", 4000),
    ]
    assert alice.chips == 4200
    assert "4,200" in sim.text()


async def test_a_move_that_cannot_be_paid_for_leaves_the_hand_as_it_is(sim):
    alice = sim.alice
    await sim.deal({alice: "8 8"}, dealer="A 7", bet="all")
    assert not sim.buttons()["Insure"]
    assert "need 500 more chips" in await alice.hears("insurance", take=True)
    await alice.click("No insurance")
    before = sim.text()
    assert "need 1,000 more chips" in await alice.hears("double")
    assert "need 1,000 more chips" in await alice.hears("split")
    assert (sim.text(), alice.chips) == (before, 0)


async def test_a_lit_button_whose_chips_have_gone_to_another_table_is_refused(sim):
    await sim.deal({sim.alice: "8 8"}, dealer="9 7")
    await sim.alice.at(sim.guild.create_text_channel("other")).slash("blackjack", bet="all")
    before = sim.text()
    assert "need 100 more chips" in private(await sim.alice.click("Double"))
    assert (sim.text(), sim.alice.chips) == (before, 0)


async def test_staked_chips_cannot_be_spent_again(sim):
    there = sim.alice.at(sim.guild.create_text_channel("other"))
    await sim.alice.slash("blackjack", bet="900")
    assert "you have 100 chips" in await there.hears("blackjack", bet="200")
    await sim.alice.slash("blackjack", bet="all")
    assert "0 chips free" in await there.hears("blackjack")
    assert "0 chips**, and 1,000 more on the table" in await there.hears("chips")
