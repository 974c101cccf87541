import math
import random
from collections import Counter
from dataclasses import replace

import pytest

from bot.game import DECK, Move, Round, Rules, Shoe
from tests.game.rounds import finished_rounds
from tests.support.stacking import SEED, play

NEXT_SEED = bytes(32)


@pytest.mark.parametrize("decks", range(1, 9))
def test_a_fresh_shoe_holds_each_card_once_a_deck(decks):
    assert Counter(Shoe.fresh(decks, SEED).cards) == Counter(DECK * decks)


@pytest.mark.parametrize(("decks", "quarter"), [(1, 13), (6, 78)])
def test_the_shoe_lasts_across_rounds_until_a_quarter_is_left(decks, quarter):
    shoe = Shoe.fresh(decks, SEED).after_drawing(3 * quarter - 1)
    assert shoe.next_round(NEXT_SEED) == Shoe.holding(shoe.cards, decks, NEXT_SEED)
    assert shoe.after_drawing(1).next_round(NEXT_SEED) == Shoe.fresh(decks, NEXT_SEED)


def test_luck_is_for_one_round_and_changes_its_cards_but_not_its_seal():
    shoe = Shoe.fresh(6, SEED)
    plain, lucky = (Round.deal(Rules(), shoe, [10], luck).shoe for luck in ([], ["clover"]))
    assert plain.drawn != lucky.drawn
    assert plain.seal == lucky.seal == shoe.seal
    assert lucky.next_round(NEXT_SEED).luck == ()


def test_each_seat_and_then_the_dealer_get_one_card_and_then_another():
    round_ = Round.deal(Rules(), Shoe.fresh(6, SEED), [10, 10])
    a, b, upcard, c, d, hole = round_.shoe.drawn
    assert [seat.hands[0].cards for seat in round_.seats] == [(a, c), (b, d)]
    assert round_.dealer == (upcard, hole)


def test_a_dry_shoe_goes_on_with_its_discards_and_then_with_fresh_decks():
    left, discards = DECK[:14], DECK[14:]
    drawn = Shoe.holding(left, 1, SEED).after_drawing(3 * 52).drawn
    assert Counter(drawn[:14]) == Counter(left)
    assert Counter(drawn[14:52]) == Counter(discards)
    assert Counter(drawn[52:104]) == Counter(drawn[104:]) == Counter(DECK)


def test_a_shoe_that_ran_dry_is_reshuffled_for_the_next_round():
    shoe = Shoe.holding(DECK[:14], 1, SEED).after_drawing(15)
    assert shoe.next_round(NEXT_SEED) == Shoe.fresh(1, NEXT_SEED)


def test_drawing_one_by_one_gives_what_drawing_at_once_does():
    start = shoe = Shoe.holding(DECK[:14], 1, SEED)
    for expected in start.after_drawing(60).drawn:
        card, shoe = shoe.draw()
        assert card == expected


def test_ten_seats_on_one_deck_never_want_for_cards_or_see_one_twice():
    rounds = finished_rounds(Rules(decks=1), 200, seats=10)
    assert any(len(round_.shoe.drawn) > len(round_.shoe.start) for round_ in rounds)
    for round_ in rounds:
        first_deck = round_.shoe.drawn[:52]
        assert len(set(first_deck)) == len(first_deck)


def test_ten_seats_that_split_and_hit_all_they_can_go_on_into_a_fresh_deck():
    # With only the ten-value cards left, every seat has a pair to split.
    tens = tuple(card for card in DECK if card.value == 10)
    longest = ()
    for seed in range(20):
        round_ = Round.deal(Rules(decks=1), Shoe.holding(tens, 1, bytes([seed]) * 32), [10] * 10)
        while not round_.over:
            can_split = Move.SPLIT in round_.legal_moves(round_.to_act[0])
            round_ = play(round_, "split" if can_split else "hit")
        longest = max(longest, round_.shoe.drawn, key=len)
    assert len(longest) > 52
    assert Counter(longest[:52]) == Counter(DECK)


def assert_uniform(counts, cells):
    """Chi-squared within four standard deviations, on either side: too even is wrong too."""
    assert len(counts) == cells
    expected = counts.total() / cells
    chi_squared = sum((count - expected) ** 2 / expected for count in counts.values())
    assert abs(chi_squared - (cells - 1)) < 4 * math.sqrt(2 * (cells - 1))


def test_every_card_is_as_likely_at_every_place_in_the_deal():
    seeds = random.Random(0)
    deals = (Shoe.fresh(1, seeds.randbytes(32)).after_drawing(52).drawn for _ in range(1000))
    assert_uniform(Counter(place for drawn in deals for place in enumerate(drawn)), 52 * 52)


def test_every_pair_of_first_cards_is_as_likely_over_luck_words_with_the_seed_fixed():
    shoe = Shoe.fresh(1, SEED)
    pairs = (replace(shoe, luck=(f"word {n}",)).after_drawing(2).drawn for n in range(40_000))
    assert_uniform(Counter(pairs), 52 * 51)
