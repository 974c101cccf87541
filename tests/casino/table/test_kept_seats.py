"""Kept seats, and the pause on a result before they are dealt again."""

import pytest

from bot.casino.table.phases import Lobby, Paid
from tests.support.scenarios import PAUSE, keep_seats, stand
from tests.support.simcord_driver import cut_off, private, text_of, title


async def dealer_has_blackjack(sim):
    await sim.stack("5 6", "5 6", dealer="K A")
    await sim.wait(PAUSE + 0.1)
    assert "has blackjack" in sim.text()


async def stop_the_table(sim):
    await keep_seats(sim, sim.alice, sim.bob)
    await stand(sim, sim.alice, sim.bob)
    for _ in range(2):
        await dealer_has_blackjack(sim)


async def test_kept_seats_are_dealt_again_after_the_result_has_had_six_seconds(sim):
    await keep_seats(sim, sim.alice, sim.bob)
    await stand(sim, sim.alice, sim.bob)
    assert "**Bob** `K♠` `9♠` · 19 · +100 → 1,100" in sim.text()
    assert f"Next round <t:{int(sim.env.now().timestamp()) + PAUSE}:R>" in sim.text()
    await sim.wait(PAUSE - 0.1)
    assert len(sim.messages()) == 1
    await sim.wait(0.2)
    result, dealt = map(text_of, sim.messages())
    assert "▶ **Alice** `5♠` `6♠` · 11 · bet 100\n**Bob**" in dealt
    assert "Next round" not in result
    assert (sim.alice.chips, sim.bob.chips) == (1000, 1000)


async def test_keeping_a_seat_says_what_it_stakes_and_has_a_way_out(sim):
    await sim.alice.slash("blackjack", bet="50")
    kept = await sim.alice.click("Keep my seat")
    assert "you'll bet 50 in every round" in private(kept)
    assert "**Alice** bet 50 · seat kept" in sim.text()
    assert "50 is back" in private(await sim.alice.click("Leave", kept.followups[0]))


async def test_play_again_in_the_pause_buries_nothing_and_seats_keep_their_order(sim):
    await sim.deal({sim.alice: "K 9", sim.bob: "K 9", sim.carol: "K 9"}, dealer="10 8")
    await stand(sim, sim.alice, sim.bob, sim.carol)
    result = sim.board()
    await sim.carol.click("Keep my seat")
    assert "Last round: Alice +100, Bob +100, Carol +100" in sim.text()
    await sim.bob.click("Play again", result)
    await sim.alice.click("Play again", result)
    await stand(sim, sim.alice, sim.bob, sim.carol)
    assert (
        "In: Carol 100. **Alice** and **Bob**: press **Play again** to be dealt in." in sim.text()
    )
    await sim.bob.click("Play again")
    await sim.alice.click("Play again")
    assert len(sim.messages()) == 1
    await sim.wait(PAUSE)
    assert [line.split("**")[1] for line in sim.text().splitlines()[2:5]] == [
        "Alice",
        "Bob",
        "Carol",
    ]
    assert "Hit" in sim.buttons()


async def test_a_kept_seat_ends_with_a_round_that_could_not_be_shown(sim):
    await keep_seats(sim, sim.alice, sim.bob)
    await sim.alice.click("Stand")
    cut_off(sim, status=403, code=50013)
    await sim.wait(15 + 15 * 60 + 1)
    table = await sim.table()
    assert isinstance(table.phase, Paid) and not table.lineup.kept_seats and not table.events


async def test_a_kept_seat_is_never_dealt_alone(sim):
    await keep_seats(sim, sim.alice)
    await stand(sim, sim.alice)
    await sim.wait(3600)
    assert (len(sim.messages()), sim.alice.chips) == (1, 1100)


async def test_a_kept_seat_that_nobody_joins_gets_its_bet_back(sim):
    await sim.alice.slash("blackjack", bet="100")
    await sim.alice.click("Keep my seat")
    await sim.bob.click("Join")
    await sim.stack("K 9", "K 9", dealer="10 8")
    await sim.alice.click("Deal")
    await stand(sim, sim.alice, sim.bob)
    await sim.wait(PAUSE)
    assert "**Deal** plays alone. If nobody joins, your bet comes back" in sim.text()
    await sim.wait(20)
    assert "Nobody else came back" in sim.text()
    assert sim.alice.chips == 1100


async def test_a_table_that_everyone_walked_away_from_stops_after_one_round(sim):
    await keep_seats(sim, sim.alice, sim.bob)
    await stand(sim, sim.alice, sim.bob)
    await sim.wait(3600)
    assert sim.sql("SELECT count(*) FROM rounds") == [(2,)]
    assert sim.sql("SELECT sum(staked) FROM accounts") == [(0,)]


async def test_kept_seats_play_on_after_each_single_round_with_nothing_to_decide(sim):
    await keep_seats(sim, sim.alice, sim.bob)
    for _ in range(2):
        await stand(sim, sim.alice, sim.bob)
        await dealer_has_blackjack(sim)
        assert "Nobody made a move" not in sim.text()
        await sim.stack("5 6", "5 6", dealer="9 8")
        await sim.wait(PAUSE)
        assert "▶ **Alice**" in sim.text()


async def test_three_hours_after_kept_seats_stopped_there_is_nothing_to_leave(sim):
    await stop_the_table(sim)
    await sim.wait(3 * 3600)
    assert (await sim.alice.slash("blackjack", solo=True)).followups == []
    assert "not in this round" in await sim.bob.hears("leave")


async def test_after_two_rounds_with_no_move_one_press_brings_every_kept_seat_back(sim):
    await stop_the_table(sim)
    await sim.wait(10)
    assert "waits for **Play again**" in sim.text()
    assert sim.sql("SELECT count(*) FROM rounds") == [(3,)]
    await sim.stack("5 6", "5 6", dealer="9 8")
    await sim.bob.click("Play again")
    assert "▶ **Alice**" in sim.text()


@pytest.mark.parametrize("how", ["Leave", "/leave", "time out", "/forget", "/casino close"])
async def test_a_kept_seat_ends(sim, how):
    alice, bob, carol = sim.alice, sim.bob, sim.carol
    await keep_seats(sim, alice, bob, carol)
    await alice.click("Stand")
    await bob.click("Stand")
    await (sim.wait(30) if how == "time out" else carol.click("Stand"))
    if how == "Leave":
        assert "left the table" in private(await carol.click("Leave"))
    elif how == "/leave":
        await carol.slash("leave")
    elif how == "/forget":
        await carol.confirm("forget", "Delete my data")
    elif how == "/casino close":
        assert "next round is called off" in await sim.manager.reads("casino close")
    await sim.wait(PAUSE + 0.1)
    assert carol.chips == (None if how == "/forget" else 1100)
    assert title(sim).endswith("round 1" if how == "/casino close" else "round 2")
    assert "Deal" not in sim.buttons()


async def test_leave_pressed_too_late_ends_the_kept_seat_but_not_the_dealt_hand(sim):
    await keep_seats(sim, sim.alice, sim.bob)
    await stand(sim, sim.alice, sim.bob)
    result = sim.board()
    await sim.wait(PAUSE)
    assert "won't be dealt in again" in private(await sim.alice.click("Leave", result))
    await stand(sim, sim.alice, sim.bob)
    await sim.wait(PAUSE)
    assert "Waiting for" not in sim.text()
    assert sim.sql("SELECT count(*) FROM ledger WHERE reason = 'stake' AND round = 3") == [(0,)]


async def test_a_kept_seat_with_exactly_enough_chips_is_dealt_again(sim):
    await keep_seats(sim, sim.alice, sim.bob, hands=["K 7", "K 9"])
    await sim.alice.slash("blackjack", bet="900")
    await stand(sim, sim.alice, sim.bob)
    assert sim.alice.chips == 900
    await sim.wait(PAUSE)
    assert "▶ **Alice** `5♠` `6♠` · 11 · bet 900" in sim.text()


async def test_a_kept_seat_is_never_dealt_at_another_bet(sim):
    alice, bob, carol = sim.alice, sim.bob, sim.carol
    await keep_seats(sim, alice, bob, carol, hands=["K 7", "K 9", "K 9"])
    await alice.slash("blackjack", bet="all")
    await carol.slash("blackjack", bet="200")
    await stand(sim, alice, bob, carol)
    assert "**Alice**'s seat is no longer kept: too few chips" in sim.text()
    await sim.manager.slash("casino settings", min_bet=150)
    await sim.wait(PAUSE)
    assert "**Bob**'s seat is no longer kept: their bet is outside" in text_of(sim.boards()[0])
    assert "Changed: bets from 150." in sim.text()
    assert (alice.chips, bob.chips, carol.chips) == (900, 1100, 900)


@pytest.mark.parametrize("command", ["close", "reset"])
async def test_a_manager_ends_the_kept_seats_of_a_stopped_table(sim, command):
    await stop_the_table(sim)
    stopped = await sim.table()
    assert stopped.lineup.kept_seats and not stopped.active
    asked = await sim.manager.slash(f"casino {command}")
    if command == "reset":
        await sim.manager.click("Start a new season", asked.response)
    await sim.carol.slash("blackjack")
    assert [bet.player.name for bet in (await sim.table()).lineup.bets] == ["Carol"]


async def test_a_full_table_of_kept_seats_sees_a_new_shoes_seal_before_its_deal(sim):
    await sim.manager.slash("casino settings", seats=3)
    await keep_seats(sim, sim.alice, sim.bob)
    await stand(sim, sim.alice, sim.bob)
    await sim.manager.slash("casino settings", decks=2, seats=2)
    await sim.wait(PAUSE + 0.1)
    table = await sim.table()
    assert isinstance(table.phase, Lobby) and table.phase.shoe.seal in sim.text()


async def test_a_kept_seat_that_is_left_alone_is_told(sim):
    await keep_seats(sim, sim.alice, sim.bob)
    await stand(sim, sim.alice, sim.bob)
    await sim.bob.click("Leave")
    await sim.wait(PAUSE + 0.1)
    assert "**Alice**'s seat is no longer kept: nobody else is playing." in sim.text()


@pytest.mark.parametrize(("hole", "kept"), [("8", ["Alice", "Bob"]), ("K", ["Alice"])])
async def test_silence_on_insurance_ends_a_kept_seat_unless_a_move_follows(sim, hole, kept):
    await keep_seats(sim, sim.alice, sim.bob, dealer=f"A {hole}")
    await sim.alice.click("No insurance")
    await sim.wait(30.1)
    if hole == "8":
        await stand(sim, sim.alice, sim.bob)
    assert [seat.player.name for seat in (await sim.table()).lineup.kept_seats] == kept


async def test_the_pause_outlives_a_restart(sim):
    await keep_seats(sim, sim.alice, sim.bob)
    await stand(sim, sim.alice, sim.bob)
    await sim.restart(after=500)
    await sim.wait(PAUSE)
    assert "▶ **Alice**" in sim.text()


async def test_a_deserted_table_returns_the_bet_of_a_kept_seat_in_its_queue(sim):
    await sim.manager.slash("casino settings", seats=2)
    await sim.alice.slash("blackjack", bet="100")
    await sim.stack("K 9", "K 9", dealer="10 8")
    for friend in (sim.alice, sim.bob):
        await friend.click("Keep my seat")
    await sim.carol.click("Join")
    await stand(sim, sim.alice, sim.bob)
    await sim.wait(PAUSE + 0.1)
    assert "Queue: Alice · bet 100" in sim.text()
    await sim.wait(61)
    assert "Nobody made a move" in sim.text()
    assert (sim.alice.chips, sim.sql("SELECT sum(staked) FROM accounts")) == (1100, [(0,)])
    assert (await sim.table()).lineup.has_kept_seat(sim.alice.id)


async def test_a_result_tells_a_player_who_ran_out_of_time_that_they_must_press(sim):
    await keep_seats(sim, sim.alice, sim.bob, sim.carol)
    await sim.alice.click("Stand")
    await sim.bob.click("Stand")
    await sim.wait(30)
    assert "In: Alice 100 · Bob 100. **Carol**: press **Play again** to be dealt in." in sim.text()
