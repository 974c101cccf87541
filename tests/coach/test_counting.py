"""Grades that allow for the cards seen since the shuffle, and for nothing that wasn't seen."""

import random
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

from bot.coach import Decision, advise, decisions, grade
from bot.coach.advice import Excuse
from bot.coach.decision import counts
from bot.game import DECK, Move, Round, Rules, Shoe
from tests.support.decisions import rounds
from tests.support.stacking import SEED, cards, dealing_order, play, stacked

RICH = [card for card in DECK if not 2 <= card.value <= 5]


def dealt(shoe, *hands, dealer, draws="", seed=SEED):
    """From a single deck of which only `shoe` is left, with these very cards."""
    order = dealing_order(hands, dealer, draws)
    rest = Counter(shoe) - Counter(order)
    laid = stacked(Shoe.holding((None,) * len(shoe), 1, seed), order)
    fill = rest.elements()
    start = tuple(card or next(fill) for card in laid.start)
    return Round.deal(Rules(decks=1), Shoe.holding(start, 1, seed), [100] * len(hands))


def grades(round_):
    steps = zip(decisions(round_), counts(round_), strict=True)
    return [grade(decision, move, True, counted) for ((_, move), decision), counted in steps]


def test_insuring_is_no_mistake_in_a_shoe_rich_in_tens_though_the_hint_declines():
    round_ = dealt(RICH, "9S 8S", dealer="AS 7S")
    assert advise(Decision.facing(round_, 0), True).best is Move.NO_INSURANCE
    [insured] = grades(play(round_, "insure"))
    assert (insured.mistake, insured.cost, insured.excuse) == (False, 0, Excuse.COUNT)
    assert advise(insured.decision, True).dealer_natural_chance == pytest.approx(16 / 33)
    assert not grades(play(round_, "no_insurance"))[0].mistake
    assert grades(play(dealt(DECK, "9S 8S", dealer="AS 7S"), "insure"))[0].mistake


def test_a_move_that_is_wrong_by_any_count_is_a_mistake_at_its_full_shoe_cost():
    round_ = dealt(RICH, "KS 9S", dealer="7S 8S", draws="QS")
    [hit] = grades(play(round_, "hit"))
    assert hit == grade(Decision.facing(round_, 0), Move.HIT, True)
    assert hit.mistake


def test_a_count_has_the_earlier_rounds_and_the_table_at_each_moment_of_choosing():
    round_ = dealt(RICH, "6S 6H", "KS 7H", dealer="9S 8S", draws="7S")
    *_, last = counts(play(round_, "hit stand stand"))
    gone = Counter(DECK) - Counter(RICH)
    assert list(map(Counter, last)) == [gone + Counter(cards(c)) for c in ("6S 6H 7S", "6S 6H")]


@pytest.mark.parametrize("moves", ["insure stand", "no_insurance surrender"])
def test_no_grade_depends_on_the_hole_card_or_the_seed(moves):
    seen = [
        grades(play(dealt(RICH, "KS 6S", dealer=f"AS {hole}", seed=bytes([n] * 32)), moves))
        for n, hole in enumerate(["6H", "7H", "9D", "AD"])
    ]
    assert seen[1:] == seen[:-1]
    natural = grades(play(dealt(RICH, "KS 6S", dealer="AS QH"), moves.split()[0]))
    assert natural == seen[0][:1]


def test_a_count_leaves_just_the_undealt_cards_and_the_hole_card_even_at_a_full_table():
    chance, refilled = random.Random(3), 0
    for round_ in islice(rounds(Rules(1), lambda d: chance.choice(d.moves), seats=7), 40):
        replay = Round.deal(
            round_.rules, replace(round_.shoe, cards=round_.shoe.start, drawn=()), [100] * 7
        )
        for (action, decision), counted in zip(decisions(round_), counts(round_), strict=True):
            unseen = Counter(DECK) - Counter([*next(counted), *decision.hand, decision.upcard])
            assert unseen == Counter([*replay.shoe.cards, replay.dealer[1]])
            refilled += len(replay.shoe.drawn) > len(replay.shoe.start)
            replay = replay.play(*action)
    assert refilled
