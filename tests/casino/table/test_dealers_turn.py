import re
from contextlib import closing
from dataclasses import replace

import pytest

from bot.casino.table.dealers_turn import DealerPlayed
from bot.game import DECK
from bot.game.scoring import is_natural
from bot.language import ENGLISH
from bot.render import picture
from bot.render.board import board_text, controls
from bot.render.board.from_table import view_of_frame
from tests.support import matches
from tests.support.bare_casino import BareCasino
from tests.support.scenarios import PAUSE, keep_seats
from tests.support.simcord_driver import text_of, title


def everything_shown(frame):
    view = view_of_frame(frame)
    return (
        board_text.board(ENGLISH, view),
        board_text.alt_text(ENGLISH, view),
        board_text.mentions(ENGLISH, view, pinged=False),
        controls.buttons(ENGLISH, view),
        picture.draw(view),
    )


def with_other_cards_to_come(frame, chance):
    dealt = frame.table.dealt
    if is_natural(dealt.round.dealer):
        return frame
    dealer = dealt.round.dealer[: frame.face_up] + tuple(chance.sample(DECK, chance.randrange(4)))
    other = replace(dealt, round=replace(dealt.round, dealer=dealer))
    return replace(frame, table=frame.table.with_dealt(other))


def test_no_frame_depends_on_the_cards_to_come_or_shows_a_result():
    checked = 0
    with closing(BareCasino(seats=3, seed=2)) as casino:
        for _ in range(150):
            casino.play_round()
            for frame in (
                f for e in casino.events if isinstance(e, DealerPlayed) for f in e.frames
            ):
                page, alt, *_ = shown = everything_shown(frame)
                assert shown == everything_shown(with_other_cards_to_come(frame, casino.chance))
                assert not re.search(r"[+−→]|push|win|won|beat|seal", f"{page} {alt}")
                seats = view_of_frame(frame).seats
                outcomes = {hand.outcome for seat in seats for hand in seat.hands}
                assert outcomes <= {None, "bust", "surrender"}
                checked += 1
    assert checked > 250


@pytest.fixture
async def last_move(sim):
    """Alice holds 20, and the dealer will go from 6 to 15, 16 and 21."""
    await sim.deal({sim.alice: "K Q"}, dealer="6 9", draws="A 5")
    sim.waits_for_results = False


def dealers_line(sim):
    return next(line for line in sim.text().splitlines() if line.startswith("**Dealer**"))


@pytest.mark.parametrize("how", ["click", "slash"])
async def test_the_cards_come_a_second_apart_with_the_buttons_off(sim, last_move, how):
    labels = list(sim.buttons())
    await (sim.alice.click("Stand") if how == "click" else sim.alice.slash("stand"))
    assert sim.alice.chips == 900
    assert sim.sql("SELECT count(*) FROM rounds") == [(1,)]
    for total in (15, 16, 21):
        assert sim.buttons() == dict.fromkeys(labels, False)
        await sim.wait(0.95)
        assert dealers_line(sim).endswith(f"· {total}")
        await sim.wait(0.06)
    assert "**The dealer wins.**" in sim.text()
    assert len(sim.messages()) == 1


async def test_a_restart_goes_straight_to_the_result(sim, last_move):
    await sim.alice.click("Stand")
    await sim.restart()
    (board,) = sim.messages()
    assert "−100 → 900" in text_of(board)


async def test_a_new_round_cuts_the_dealers_turn_short(sim, last_move):
    await sim.alice.click("Stand")
    await sim.bob.slash("blackjack")
    await sim.wait(0.01)
    result, lobby = map(text_of, sim.messages())
    assert "−100 → 900" in result
    assert "Last round: Alice −100" in lobby


async def test_it_can_be_turned_off(sim):
    await sim.manager.slash("casino settings", reveal=False)
    sim.waits_for_results = False
    await sim.deal({sim.alice: "K Q"}, dealer="6 9", draws="A 5")
    await sim.alice.click("Stand")
    assert "−100 → 900" in sim.text()


async def test_solo_play_is_immediate(sim):
    sim.waits_for_results = False
    await sim.alice.slash("blackjack", solo=True)
    for _ in range(12):
        assert any(sim.buttons().values())
        await sim.alice.click(
            next(b for b in ("No insurance", "Stand", "Play again") if b in sim.buttons())
        )


async def test_with_no_hand_left_the_result_is_immediate_and_says_why_the_dealer_stopped(sim):
    await sim.deal({sim.alice: "K 6"}, dealer="2 4", draws="K")
    sim.waits_for_results = False
    await sim.alice.click("Hit")
    assert "The dealer stops at 6, as every hand is already decided." in sim.text()


async def test_the_pause_after_a_result_starts_when_the_result_is_shown(sim):
    await keep_seats(sim, sim.alice, sim.bob, dealer="2 2")
    await sim.alice.click("Stand")
    await sim.bob.click("Stand")
    await sim.wait(PAUSE - 0.5)
    assert title(sim).endswith("round 1")
    await sim.wait(0.6)
    assert title(sim).endswith("round 2")


async def test_seats_are_held_for_two_minutes_from_when_the_result_is_shown(sim):
    await sim.deal({sim.alice: "K Q", sim.bob: "K Q"}, dealer="2 2", draws="2 2 2 K")
    await sim.alice.click("Stand")
    await sim.bob.click("Stand")
    await sim.wait(119)
    await sim.alice.click("Play again")
    assert "Waiting for **Bob**" in sim.text()


async def test_a_match_shows_the_old_stacks_and_leader_until_the_result(sim):
    await matches.begin(sim, sim.alice, sim.bob)
    await matches.deal(sim, {sim.alice: (100, "win"), sim.bob: ("all", "lose")})
    await sim.alice.click("Stand")
    sim.waits_for_results = False
    await sim.bob.click("Stand")
    assert title(sim) == "Match · round 1 of 3"
    assert "Everyone starts with 1,000" in sim.text()
    assert "bet 1,000 of 1,000" in sim.text()
    assert not re.search("👑| out", sim.text())
    await sim.wait(1.1)
    assert "👑 **Alice** has won." in sim.text()


async def test_a_player_who_fetches_the_board_meanwhile_starts_no_round(sim, last_move):
    await sim.alice.click("Stand")
    assert "turns over" in await sim.alice.reads("blackjack")
    await sim.wait(3.1)
    (board,) = sim.messages()
    assert ("−100 → 900" in text_of(board), sim.alice.chips) == (True, 900)
