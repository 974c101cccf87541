"""Kept seats, and the pause on a result before they are dealt again."""

import pytest

from tests.support.scenarios import PAUSE, keep_seats, stand
from tests.support.simcord_driver import cut_off, private, text_of, title


async def dealer_has_blackjack(club):
    await club.stack("5 6", "5 6", dealer="K A")
    await club.wait(PAUSE + 0.1)
    assert "has blackjack" in club.text()


async def stop_the_table(club):
    await keep_seats(club, club.alice, club.bob)
    await stand(club, club.alice, club.bob)
    for _ in range(2):
        await dealer_has_blackjack(club)


async def test_kept_seats_are_dealt_again_after_the_result_has_had_six_seconds(club):
    await keep_seats(club, club.alice, club.bob)
    await stand(club, club.alice, club.bob)
    assert "**Bob** `K♠` `9♠` · 19 · +100 → 1,100" in club.text()
    assert f"Next round <t:{int(club.env.now().timestamp()) + PAUSE}:R>" in club.text()
    await club.wait(PAUSE - 0.1)
    assert len(club.messages()) == 1
    await club.wait(0.2)
    result, dealt = map(text_of, club.messages())
    assert "▶ **Alice** `5♠` `6♠` · 11 · bet 100\n**Bob**" in dealt
    assert "Next round" not in result
    assert (club.alice.chips, club.bob.chips) == (1000, 1000)


async def test_keeping_a_seat_says_what_it_stakes_and_has_a_way_out(club):
    await club.alice.slash("blackjack", bet="50")
    kept = await club.alice.click("Keep my seat")
    assert "you'll bet 50 in every round" in private(kept)
    assert "**Alice** bet 50 · seat kept" in club.text()
    assert "50 is back" in private(await club.alice.click("Leave", kept.followups[0]))


async def test_play_again_in_the_pause_buries_nothing_and_seats_keep_their_order(club):
    await club.deal({club.alice: "K 9", club.bob: "K 9", club.carol: "K 9"}, dealer="10 8")
    await stand(club, club.alice, club.bob, club.carol)
    result = club.board()
    await club.carol.click("Keep my seat")
    assert "Last round: Alice +100, Bob +100, Carol +100" in club.text()
    await club.bob.click("Play again", result)
    await club.alice.click("Play again", result)
    await stand(club, club.alice, club.bob, club.carol)
    assert "**Alice** and **Bob**: **Play again**?" in club.text()
    await club.bob.click("Play again")
    await club.alice.click("Play again")
    assert len(club.messages()) == 2
    await club.wait(PAUSE)
    assert [line.split("**")[1] for line in club.text().splitlines()[2:5]] == [
        "Alice",
        "Bob",
        "Carol",
    ]
    assert "Hit" in club.buttons()


async def test_a_kept_seat_ends_with_a_round_that_could_not_be_shown(club):
    await keep_seats(club, club.alice, club.bob)
    await club.alice.click("Stand")
    cut_off(club, status=403, code=50013)
    await club.wait(15 + 15 * 60 + 1)
    table = await club.table()
    assert table.finished and not table.keepers and not table.notices


async def test_a_kept_seat_is_never_dealt_alone(club):
    await keep_seats(club, club.alice)
    await stand(club, club.alice)
    await club.wait(3600)
    assert (len(club.messages()), club.alice.chips) == (1, 1100)


async def test_a_kept_seat_that_nobody_joins_gets_its_bet_back(club):
    await club.alice.slash("blackjack", bet="100")
    await club.alice.click("Keep my seat")
    await club.bob.click("Join")
    await club.stack("K 9", "K 9", dealer="10 8")
    await club.alice.click("Deal")
    await stand(club, club.alice, club.bob)
    await club.wait(PAUSE)
    assert "**Deal** plays alone. If nobody joins, your bet comes back" in club.text()
    await club.wait(20)
    assert "Nobody else came back" in club.text()
    assert club.alice.chips == 1100


async def test_a_table_that_everyone_walked_away_from_stops_after_one_round(club):
    await keep_seats(club, club.alice, club.bob)
    await stand(club, club.alice, club.bob)
    await club.wait(3600)
    assert club.sql("SELECT count(*) FROM rounds") == [(2,)]
    assert club.sql("SELECT sum(staked) FROM accounts") == [(0,)]


async def test_kept_seats_play_on_after_each_single_round_with_nothing_to_decide(club):
    await keep_seats(club, club.alice, club.bob)
    for _ in range(2):
        await stand(club, club.alice, club.bob)
        await dealer_has_blackjack(club)
        assert "Nobody made a move" not in club.text()
        await club.stack("5 6", "5 6", dealer="9 8")
        await club.wait(PAUSE)
        assert "▶ **Alice**" in club.text()


async def test_three_hours_after_kept_seats_stopped_there_is_nothing_to_leave(club):
    await stop_the_table(club)
    await club.wait(3 * 3600)
    assert (await club.alice.slash("blackjack", solo=True)).followups == []
    assert "not in this round" in await club.bob.hears("leave")


async def test_after_two_rounds_with_no_move_one_press_brings_every_kept_seat_back(club):
    await stop_the_table(club)
    await club.wait(10)
    assert "waits for **Play again**" in club.text()
    assert club.sql("SELECT count(*) FROM rounds") == [(3,)]
    await club.stack("5 6", "5 6", dealer="9 8")
    await club.bob.click("Play again")
    assert "▶ **Alice**" in club.text()


@pytest.mark.parametrize("how", ["Leave", "/leave", "time out", "/forget", "/casino close"])
async def test_a_kept_seat_ends(club, how):
    alice, bob, carol = club.alice, club.bob, club.carol
    await keep_seats(club, alice, bob, carol)
    await alice.click("Stand")
    await bob.click("Stand")
    await (club.wait(30) if how == "time out" else carol.click("Stand"))
    if how == "Leave":
        assert "left the table" in private(await carol.click("Leave"))
    elif how == "/leave":
        await carol.slash("leave")
    elif how == "/forget":
        await carol.confirm("forget", "Delete my data")
    elif how == "/casino close":
        assert "next round is called off" in await club.manager.reads("casino close")
    await club.wait(PAUSE + 0.1)
    assert carol.chips == (None if how == "/forget" else 1100)
    assert title(club).endswith("round 1" if how == "/casino close" else "round 2")
    assert "Deal" not in club.buttons()


async def test_leave_pressed_too_late_ends_the_kept_seat_but_not_the_dealt_hand(club):
    await keep_seats(club, club.alice, club.bob)
    await stand(club, club.alice, club.bob)
    result = club.board()
    await club.wait(PAUSE)
    assert "won't be dealt in again" in private(await club.alice.click("Leave", result))
    await stand(club, club.alice, club.bob)
    await club.wait(PAUSE)
    assert "Waiting for" not in club.text()
    assert club.sql("SELECT count(*) FROM ledger WHERE reason = 'stake' AND round = 3") == [(0,)]


async def test_a_kept_seat_with_exactly_enough_chips_is_dealt_again(club):
    await keep_seats(club, club.alice, club.bob, hands=["K 7", "K 9"])
    await club.alice.slash("blackjack", bet="900")
    await stand(club, club.alice, club.bob)
    assert club.alice.chips == 900
    await club.wait(PAUSE)
    assert "▶ **Alice** `5♠` `6♠` · 11 · bet 900" in club.text()


async def test_a_kept_seat_is_never_dealt_at_another_bet(club):
    alice, bob, carol = club.alice, club.bob, club.carol
    await keep_seats(club, alice, bob, carol, hands=["K 7", "K 9", "K 9"])
    await alice.slash("blackjack", bet="all")
    await carol.slash("blackjack", bet="200")
    await stand(club, alice, bob, carol)
    assert "**Alice**'s seat is no longer kept: too few chips" in club.text()
    await club.manager.slash("casino settings", min_bet=150)
    await club.wait(PAUSE)
    assert "**Bob**'s seat is no longer kept: their bet is outside" in text_of(club.boards()[0])
    assert "Changed: bets from 150." in club.text()
    assert (alice.chips, bob.chips, carol.chips) == (900, 1100, 900)


@pytest.mark.parametrize("command", ["close", "reset"])
async def test_a_manager_ends_the_kept_seats_of_a_stopped_table(club, command):
    await stop_the_table(club)
    assert (await club.table()).stopped
    asked = await club.manager.slash(f"casino {command}")
    if command == "reset":
        await club.manager.click("Start a new season", asked.response)
    await club.carol.slash("blackjack")
    assert [seat.player.name for seat in (await club.table()).seats] == ["Carol"]


async def test_a_full_table_of_kept_seats_sees_a_new_shoes_seal_before_its_deal(club):
    await club.manager.slash("casino settings", seats=3)
    await keep_seats(club, club.alice, club.bob)
    await stand(club, club.alice, club.bob)
    await club.manager.slash("casino settings", decks=2, seats=2)
    await club.wait(PAUSE + 0.1)
    table = await club.table()
    assert table.in_lobby and table.shoe.seal in club.text()


async def test_a_kept_seat_that_is_left_alone_is_told(club):
    await keep_seats(club, club.alice, club.bob)
    await stand(club, club.alice, club.bob)
    await club.bob.click("Leave")
    await club.wait(PAUSE + 0.1)
    assert "**Alice**'s seat is no longer kept: nobody else is playing." in club.text()


@pytest.mark.parametrize(("hole", "kept"), [("8", ["Alice", "Bob"]), ("K", ["Alice"])])
async def test_silence_on_insurance_ends_a_kept_seat_unless_a_move_follows(club, hole, kept):
    await keep_seats(club, club.alice, club.bob, dealer=f"A {hole}")
    await club.alice.click("No insurance")
    await club.wait(30.1)
    if hole == "8":
        await stand(club, club.alice, club.bob)
    assert [keeper.player.name for keeper in (await club.table()).keepers] == kept


async def test_the_pause_outlives_a_restart(club):
    await keep_seats(club, club.alice, club.bob)
    await stand(club, club.alice, club.bob)
    await club.restart(after=500)
    await club.wait(PAUSE)
    assert "▶ **Alice**" in club.text()
