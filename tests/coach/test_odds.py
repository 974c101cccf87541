import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bot.coach import odds
from bot.coach.player import hand_worth, split_worth
from bot.game import DECK, Move, Rules
from tests.coach import reference
from tests.coach.plain import plain_odds
from tests.stacking import cards

DATA = Path(__file__).parent / "data"


def odds_of(hand, upcard, *, from_split=False, hands_held=1, **rules):
    return odds(
        cards(hand), *cards(upcard), Rules(**rules), from_split=from_split, hands_held=hands_held
    )


@pytest.mark.parametrize(("name", "rules"), reference.HAND_FILES.items())
def test_every_move_matches_the_sample_of_the_reference(name, rules):
    errors = reference.hand_errors(DATA / name, rules)
    for column in reference.COLUMNS.values():
        assert max(errors[column]) < 1e-9, column


def test_the_dealer_ends_as_in_the_reference_on_any_decks_and_either_soft_17_rule():
    assert max(reference.dealer_errors(DATA / reference.DEALER_FILE)["chances"]) < 1e-9


@pytest.mark.parametrize(
    ("hand", "upcard", "rules"),
    [
        ("9 9", "6", Rules(decks=2, hits_soft_17=True, double_after_split=False)),
        ("8 8", "10", Rules(decks=3, double_after_split=False)),
        ("7 7", "9", Rules(decks=8)),
        ("K 10", "A", Rules(decks=4, hits_soft_17=True)),
        ("A A", "10", Rules(decks=1, hits_soft_17=True)),
        ("A 7", "A", Rules(decks=1, hits_soft_17=True)),
        ("10 3", "2", Rules(decks=7, hits_soft_17=True)),
        ("4 A 10", "5", Rules(decks=5, hits_soft_17=True)),
        # A one-deck shoe that was refilled in mid-round.
        ("2 2 2 2 2 3", "2", Rules(decks=1)),
        ("A A A A A A 9", "10", Rules(decks=1)),
        ("A A A A A", "A", Rules(decks=1, hits_soft_17=True)),
    ],
)
def test_the_odds_agree_with_a_plain_recursion(hand, upcard, rules):
    hand, [upcard] = cards(hand), cards(upcard)
    expected = plain_odds(tuple(card.value for card in hand), upcard.value, rules)
    values = {str(move): value for move, value in odds(hand, upcard, rules).items()}
    values.pop("surrender", None)
    assert values == pytest.approx(expected, abs=1e-12)


def test_the_longest_hand_that_a_refilled_shoe_can_deal_has_odds():
    values = odds_of("A A A A A A 6 A A A A A A A A", "A", decks=1, hits_soft_17=True)
    assert values[Move.HIT] == pytest.approx(-1)
    assert 0 < values[Move.STAND] < 1


def test_only_legal_moves_have_odds():
    always = {Move.HIT, Move.STAND}
    assert odds_of("8 8", "6").keys() == always | {Move.DOUBLE, Move.SPLIT, Move.SURRENDER}
    assert odds_of("8 7", "6", surrender=False).keys() == always | {Move.DOUBLE}
    assert odds_of("8 8", "6", from_split=True, hands_held=4).keys() == always | {Move.DOUBLE}
    assert odds_of("8 3", "6", from_split=True, double_after_split=False).keys() == always
    assert odds_of("8 3 2", "6").keys() == always


def test_a_finished_hand_has_no_odds():
    assert odds_of("A K", "6") == odds_of("7 7 7", "6") == odds_of("K Q 5", "6") == {}
    assert odds_of("A 5", "6", from_split=True) == {}


def test_one_card_is_no_hand():
    with pytest.raises(ValueError, match="two cards"):
        odds_of("8", "6")


def test_surrender_loses_half():
    assert odds_of("10 6", "A")[Move.SURRENDER] == -0.5


def test_what_a_natural_pays_changes_no_move():
    assert odds_of("A A", "6", blackjack_pays="6:5") == odds_of("A A", "6")


def test_doubling_after_a_split_adds_to_the_split_alone():
    allowed, barred = odds_of("4 4", "6"), odds_of("4 4", "6", double_after_split=False)
    assert [move for move in allowed if allowed[move] != barred[move]] == [Move.SPLIT]
    assert allowed[Move.SPLIT] > barred[Move.SPLIT]


def test_a_hand_in_other_suits_faces_or_order_is_not_worked_out_again():
    first = odds_of("KH 2D 3C", "QS")
    searches = hand_worth.cache_info().misses
    assert odds_of("3S 10C 2H", "JD") == first
    assert hand_worth.cache_info().misses == searches


def test_threads_get_the_same_odds_as_one_caller():
    chance = random.Random(5)
    deals = [chance.sample(DECK, 3) for _ in range(40)]

    def work_out(run):
        hand_worth.cache_clear()
        split_worth.cache_clear()
        return list(run(lambda deal: odds(deal[:2], deal[2], Rules()), deals))

    with ThreadPoolExecutor(4) as pool:
        assert work_out(pool.map) == work_out(map)
