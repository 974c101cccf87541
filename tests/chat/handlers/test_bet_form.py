"""The form that changes a bet: the round that it counts for, and how it delays a deal."""

from tests.support.scenarios import PAUSE, keep_seats, stand, stop_tidying
from tests.support.simcord_driver import READING_SECONDS, private, title


async def test_a_bet_typed_while_a_round_came_and_went_is_the_next_rounds(sim):
    stop_tidying(sim)
    await keep_seats(sim, sim.alice, sim.bob)
    await stand(sim, sim.alice, sim.bob)
    await sim.stack("5 6", "5 6", dealer="K A")
    form = await sim.bob.click("Change bet")
    await sim.wait(10.1)
    assert title(sim).endswith("round 2") and "has blackjack" in sim.text()
    await sim.bob.member.submit_modal(form, {"bet": "10"})
    await sim.wait(PAUSE)
    assert [seat.bet for seat in (await sim.table()).dealt.round.seats] == [100, 10]


async def test_an_open_form_holds_the_deal_for_ten_seconds_once(sim):
    await sim.alice.slash("blackjack")
    await sim.wait(15)
    await sim.bob.click("Change bet")
    await sim.alice.tap("Deal")
    assert "**Bob** is choosing a bet." in sim.text()
    await sim.wait(9.9)
    await sim.carol.click("Change bet")
    assert "Deal" in sim.buttons()
    await sim.wait(0.2)
    assert "Deal" not in sim.buttons()


async def test_a_form_that_is_not_needed_for_long_doesnt_bring_the_deal_forward(sim):
    await sim.alice.slash("blackjack")
    await sim.alice.click("Change bet")
    await sim.wait(19.9 - READING_SECONDS)
    assert "Deal" in sim.buttons()
    assert "choosing" not in sim.text()


async def test_a_form_holds_the_next_round_and_its_bet_is_dealt(sim):
    await keep_seats(sim, sim.alice, sim.bob)
    await stand(sim, sim.alice, sim.bob)
    form = await sim.bob.click("Change bet")
    await sim.wait(9)
    assert len(sim.messages()) == 1
    await sim.bob.member.submit_modal(form, {"bet": "250"})
    assert "**Bob** `5♠` `6♠` · 11 · bet 250" in sim.text()
    await stand(sim, sim.alice, sim.bob)
    await sim.wait(PAUSE)
    assert "bet 250" in sim.text()


async def test_change_bet_on_an_old_result_is_refused_before_the_form(sim):
    stop_tidying(sim)
    await sim.deal({sim.alice: "A K"}, dealer="9 8")
    old = sim.board()
    await sim.stack("A Q", dealer="9 8")
    await sim.alice.click("Play again")
    assert "newest result" in private(await sim.alice.click("Change bet", old))


async def test_a_bet_that_opens_the_next_round_tells_its_place_in_the_queue(sim):
    await sim.manager.slash("casino settings", seats=2)
    await sim.deal({sim.alice: "K 9", sim.bob: "K 9"}, dealer="10 8")
    for friend in (sim.carol, sim.manager):
        await friend.click("Join")
    for friend in (sim.alice, sim.bob):
        await friend.click("Stand")
    form = await sim.alice.click("Change bet")
    await sim.wait(7)
    assert "number 1 in the queue" in private(await sim.alice.submit(form, "70"))
