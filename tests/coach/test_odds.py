import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import pytest

from bot.coach import odds
from bot.coach.player import hand_worth
from bot.coach.splits import split_worth
from bot.coach.tally import CARD_OF
from bot.game import DECK, Move, Rules, score
from tests.coach.plain import Plain
from tests.support.stacking import cards
from tools import coach_reference

DATA = Path(__file__).parent / "data"


def odds_of(hand, upcard, *, from_split=False, hands_held=1, **rules):
    return odds(
        cards(hand), *cards(upcard), Rules(**rules), from_split=from_split, hands_held=hands_held
    )


def values_of(hand):
    return tuple(card.value for card in hand)


def assert_plain(hand, upcard, rules, seen=()):
    """Three hands are held already, so a split can't be split again."""
    expected = Plain(upcard.value, rules).odds(values_of(hand), values_of(seen))
    values = odds(hand, upcard, rules, hands_held=3, seen=seen)
    for move, value in expected.items():
        if move == "split":  # the second half knows if the first drew the pair's card
            assert value - 1e-12 < values[move] < value + 0.02
        else:
            assert values[move] == pytest.approx(value, abs=1e-12)


def all_but(left, hand, upcard, decks):
    """What must have been seen for only these cards to be left."""
    kept = Counter(values_of(cards(f"{left} {hand} {upcard}")))
    gone = Counter(values_of(DECK * decks)) - kept
    return [CARD_OF[value] for value in gone.elements()]


def test_every_move_and_the_dealer_match_the_sample_of_the_reference():
    results = list(coach_reference.compare(DATA))
    assert len(results) == 9
    assert [(name, column) for name, column, _, allowed in results if not allowed] == []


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
    assert_plain(cards(hand), *cards(upcard), rules)


@pytest.mark.parametrize("seed", range(30))
def test_the_odds_agree_with_a_plain_recursion_on_a_depleted_shoe(seed):
    chance = random.Random(seed)
    rules = Rules(chance.choice([1, 2, 6]), hits_soft_17=seed % 2 == 0)
    shoe = chance.sample(DECK * rules.decks, 52 * rules.decks)
    while score(shoe[:2]).total == 21:
        chance.shuffle(shoe)
    assert_plain(shoe[:2], shoe[2], rules, seen=shoe[3 : -chance.randint(13, 30)])


@pytest.mark.parametrize("spare_bets", [0, 1, 2, 6])
@pytest.mark.parametrize(
    ("pair", "upcard", "left"),
    [
        ("A", "6", "A A 5 5 7 7 7 9 9 K K K K K K"),
        ("A", "10", "A A A 5 5 7 7 7 9 9 K K K K K"),
        ("8", "6", "8 8 8 8 3 3 " + "K " * 14),
        ("8", "7", "8 8 8 8 8 3 3 " + "K " * 20),
        ("K", "6", "A A A 9 9 9 " + "K " * 14),
    ],
)
def test_a_split_is_worth_what_dealing_out_all_its_hands_gives(pair, upcard, left, spare_bets):
    hand, rules = f"{pair} {pair}", Rules(decks=2)
    seen, [up] = all_but(left, hand, upcard, rules.decks), cards(upcard)
    whole = Plain(up.value, rules).whole_split(cards(pair)[0].value, values_of(seen), spare_bets)
    ours = odds(cards(hand), up, rules, seen=seen, spare_bets=spare_bets)[Move.SPLIT]
    # Only with eights is there a close choice, for which the earlier halves' cards could matter.
    assert -1e-12 < whole - ours < (0.005 if pair == "8" and spare_bets else 1e-12)


def test_a_split_counts_resplits_and_only_the_bets_that_can_be_paid():
    values = [
        odds(cards("8 8"), *cards("7"), Rules(), spare_bets=spare)[Move.SPLIT] for spare in range(8)
    ]
    assert values[-1] == values[-2] == pytest.approx(0.318, abs=0.001)
    assert all(fewer < more for fewer, more in pairwise(values[:-1]))
    assert values[0] == odds_of("8 8", "7", hands_held=3, double_after_split=False)[Move.SPLIT]


@pytest.mark.parametrize(
    ("upcard", "seen", "why"),
    [
        ("6", cards("9 9 9 9"), "more cards of one value"),
        ("6", all_but("2 3 4 5", "9 7", "6", 1), "could run dry"),
        ("A", all_but("K K K K K K", "9 7", "A", 1), "a natural"),
    ],
)
def test_cards_seen_that_leave_no_shoe_to_play_from_are_refused(upcard, seen, why):
    with pytest.raises(ValueError, match=why):
        odds(cards("9 7"), *cards(upcard), Rules(decks=1), seen=seen)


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
