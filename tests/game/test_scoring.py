import itertools
import random

import pytest

from bot.game import DECK, Card, Rank, score
from tests.support.stacking import cards

POINTS = {"A": (1, 11), "J": (10,), "Q": (10,), "K": (10,)} | {str(n): (n,) for n in range(2, 11)}


def brute_force(hand):
    """The best total with each ace tried as 1 and as 11, and whether it needed an 11."""
    totals = {sum(way) for way in itertools.product(*(POINTS[card.rank] for card in hand))}
    best = max((total for total in totals if total <= 21), default=min(totals))
    return best, best != min(totals)


def test_every_hand_of_up_to_seven_cards_scores_as_brute_force_does_in_any_order():
    suit, chance = DECK[: len(Rank)], random.Random(0)
    for size in range(1, 8):
        for hand in itertools.combinations_with_replacement(suit, size):
            expected = brute_force(hand)
            for order in hand, hand[::-1], chance.sample(hand, size):
                assert score(order) == expected, order


@pytest.mark.parametrize(
    ("hand", "total", "soft"),
    [
        ("A A", 12, True),
        ("9 10 A", 20, False),
        ("K A", 21, True),
        ("5 4 A 8", 18, False),
        ("A A A 6", 19, True),
    ],
)
def test_an_ace_counts_eleven_unless_that_busts_the_hand(hand, total, soft):
    assert {score(order) for order in itertools.permutations(cards(hand))} == {(total, soft)}


def test_twenty_two_is_the_first_bust():
    assert not score(cards("K Q A")).bust
    assert score(cards("K Q 2")).bust


def test_a_card_is_read_back_from_its_name():
    assert [Card.parse(str(card)) for card in DECK] == list(DECK)
    assert str(Card.parse(" 10h ")) == "10H"


@pytest.mark.parametrize("text", ["", "A", "1S", "11H", "TS", "SA", "AS KS"])
def test_anything_else_is_not_a_card(text):
    with pytest.raises(ValueError, match="is not a card"):
        Card.parse(text)
