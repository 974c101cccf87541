from itertools import combinations_with_replacement, product
from pathlib import Path

import pytest

from bot.coach import TOLERANCE, odds
from bot.game import Move, Rules, score
from tests.coach.reference import rows, spelled

CHART = Path(__file__).parents[1] / "data" / "basic-strategy.csv"
LETTERS = "A23456789T"
MOVES = {"H": Move.HIT, "S": Move.STAND, "D": Move.DOUBLE, "P": Move.SPLIT, "R": Move.SURRENDER}


def charted_move(chart, hand, upcard, rules):
    held = score(spelled(hand))
    line = ("soft" if held.soft else "hard", str(held.total))
    if hand[0] == hand[1]:
        line = ("pair", hand[0])
    cell = chart["H17" if rules.hits_soft_17 else "S17", *line][upcard]
    barred = (cell == "Ph" and not rules.double_after_split) or (
        cell[0] == "R" and not rules.surrender
    )
    return MOVES[cell[1].upper() if barred else cell[0]]


@pytest.mark.parametrize(
    ("rules", "hairlines"),
    [
        # The chart stands on 10,2 against a 4 and surrenders 8,7 against a ten. Both should hit.
        (Rules(), {("2T", "4"), ("78", "T")}),
        (Rules(hits_soft_17=True, double_after_split=False, surrender=False), set()),
    ],
)
def test_the_best_first_move_is_the_charts_but_for_hairline_cases(rules, hairlines):
    chart = {(row["dealer_soft17"], row["kind"], row["hand"]): row for row in rows(CHART)}
    hands = ["".join(pair) for pair in combinations_with_replacement(LETTERS, 2)]
    hands.remove("AT")
    gaps = {}
    for hand, upcard in product(hands, LETTERS):
        values = odds(spelled(hand), *spelled(upcard), rules)
        if gap := max(values.values()) - values[charted_move(chart, hand, upcard, rules)]:
            gaps[hand, upcard] = gap
    assert gaps.keys() == hairlines
    assert all(gap < TOLERANCE for gap in gaps.values())
