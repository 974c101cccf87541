"""The form that changes a bet: the round that it counts for, and how it delays a deal."""

from tests.support.scenarios import PAUSE, keep_seats, stand
from tests.support.simcord_driver import READING_SECONDS, private, title


async def test_a_bet_typed_while_a_round_came_and_went_is_the_next_rounds(club):
    await keep_seats(club, club.alice, club.bob)
    await stand(club, club.alice, club.bob)
    await club.stack("5 6", "5 6", dealer="K A")
    form = await club.bob.click("Change bet")
    await club.wait(10.1)
    assert title(club).endswith("round 2") and "has blackjack" in club.text()
    await club.bob.member.submit_modal(form, {"bet": "10"})
    await club.wait(PAUSE)
    assert [seat.bet for seat in (await club.table()).seats] == [100, 10]


async def test_an_open_form_holds_the_deal_for_ten_seconds_once(club):
    await club.alice.slash("blackjack")
    await club.wait(15)
    await club.bob.click("Change bet")
    await club.alice.tap("Deal")
    assert "**Bob** is choosing a bet." in club.text()
    await club.wait(9.9)
    await club.carol.click("Change bet")
    assert "Deal" in club.buttons()
    await club.wait(0.2)
    assert "Deal" not in club.buttons()


async def test_a_form_that_is_not_needed_for_long_doesnt_bring_the_deal_forward(club):
    await club.alice.slash("blackjack")
    await club.alice.click("Change bet")
    await club.wait(19.9 - READING_SECONDS)
    assert "Deal" in club.buttons()
    assert "choosing" not in club.text()


async def test_a_form_holds_the_next_round_and_its_bet_is_dealt(club):
    await keep_seats(club, club.alice, club.bob)
    await stand(club, club.alice, club.bob)
    form = await club.bob.click("Change bet")
    await club.wait(9)
    assert len(club.messages()) == 1
    await club.bob.member.submit_modal(form, {"bet": "250"})
    assert "**Bob** `5♠` `6♠` · 11 · bet 250" in club.text()
    await stand(club, club.alice, club.bob)
    await club.wait(PAUSE)
    assert "bet 250" in club.text()


async def test_change_bet_on_an_old_result_is_refused_before_the_form(club):
    await club.deal({club.alice: "A K"}, dealer="9 8")
    old = club.board()
    await club.stack("A Q", dealer="9 8")
    await club.alice.click("Play again")
    assert "newest result" in private(await club.alice.click("Change bet", old))
