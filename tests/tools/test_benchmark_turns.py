"""Each fault that the benchmark looks for in a turn can be found."""

import pytest

from tools.benchmark.turns import INSURANCE, RESULT, Board, Turn, time_turns, turns_played

ALICE = Board("Alice", arrived=0, applied=1, countdown=10)
BOB = Board("Bob", arrived=11, applied=12, countdown=21)
END = Board(RESULT, arrived=30, applied=31)


def timed(*boards, paid_at=22, since=0):
    return time_turns(["Alice", "Bob"], boards, paid_at, since)


def test_full_turns_pass():
    assert timed(ALICE, BOB, END) == [Turn(10, 0), Turn(10, 0)]
    assert not Turn(10, 0).cut_short(10)


def test_a_board_that_lands_late_cuts_its_turn_short():
    alice, _ = timed(ALICE._replace(applied=1.25), BOB, END)
    assert alice.cut_short(10)


def test_a_refused_call_gives_away_that_the_turn_before_was_over():
    assert timed(ALICE, Board("Bob", arrived=10), BOB, END) == [Turn(9, 0), Turn(10, 0)]


def test_the_payout_ends_the_last_turn_however_late_the_result_is_shown():
    assert timed(ALICE, BOB, END, paid_at=20)[1] == Turn(8, late_countdowns=1)


@pytest.mark.parametrize("bobs", [[], [Board("Bob", arrived=11)], [BOB._replace(applied=23)]])
def test_a_turn_is_unseen_if_its_board_is_missing_refused_or_too_late(bobs):
    assert timed(ALICE, *bobs, END)[1].seconds is None


def test_after_a_restart_a_turn_counts_from_its_redraw():
    assert timed(ALICE, BOB, END, since=2)[0].seconds is None
    assert timed(ALICE, Board("Alice", 3, 4), BOB, END, since=2)[0].seconds == 7


@pytest.mark.parametrize(
    ("dealer", "has", "turns"),
    [
        ("`9♠` `A♦`", "20", ["Bob"]),
        ("`A♦` `9♠`", "20", [INSURANCE, "Bob"]),
        ("`A♦` `K♠`", "blackjack", [INSURANCE]),
    ],
)
def test_the_result_tells_whose_turns_there_were(dealer, has, turns):
    hands = {
        "Dealer": f"{dealer} · {has}",
        "Alice": "`A♠` `K♦` · blackjack",
        "Bob": "`5♠` `K♥` · 15",
    }
    table = "\n".join(f"**{name}** {cards}" for name, cards in hands.items())
    assert turns_played({"description": table}) == turns
