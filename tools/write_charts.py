"""Work out the strategy chart for every set of rules, and write bot/coach/charts.csv.

Run it after a change to the rules or the odds. It takes a few minutes.
"""

import csv
from collections import Counter
from itertools import product
from pathlib import Path

from bot.coach import chart, odds
from bot.coach.chart import ROWS, UPCARDS, Cell, hands_in
from bot.coach.tally import CARD_OF, tally
from bot.coach.unseen import Setup, natural_chance
from bot.game import Move, Rules
from bot.game.rules import MAX_DECKS

_BOTH = False, True
# What a natural pays changes no move.
ALL_RULES = [
    Rules(decks=decks, hits_soft_17=hits, double_after_split=doubles, surrender=surrender)
    for decks, hits, doubles, surrender in product(range(1, MAX_DECKS + 1), _BOTH, _BOTH, _BOTH)
]
_NOT_ALWAYS_OPEN = Move.DOUBLE, Move.SURRENDER


def best_moves(cell, rules):
    """Returns the cell's best move on average, and a second if the first isn't always allowed.

    Each of the cell's hands is weighted by how often it is played.
    """
    upcard = CARD_OF[cell.upcard]
    setup, worth = Setup.of(upcard, rules), Counter()
    for hand in hands_in(cell):
        peeked = 1 - natural_chance(setup.unseen([tally(hand)]), cell.upcard)[0]
        ways = setup.shoe[hand[0].value - 1] * setup.shoe[hand[1].value - 1]
        for move, value in odds(hand, upcard, rules).items():
            worth[move] += ways * peeked * value
    best, *others = [move for move, _ in worth.most_common()]
    if best not in _NOT_ALWAYS_OPEN:
        return (best,)
    return best, next(move for move in others if move not in _NOT_ALWAYS_OPEN)


def main():
    letter_of = {move: letter for letter, move in chart.LETTERS.items()}
    lines = [[*chart.RULES_THAT_MATTER, "kind", "row", *UPCARDS]]
    for rules, (kind, rows) in product(ALL_RULES, ROWS.items()):
        for row in rows:
            cells = [best_moves(Cell(kind, row, upcard), rules) for upcard in UPCARDS]
            codes = ["".join(letter_of[move] for move in moves) for moves in cells]
            lines.append([*chart.key_of(rules), kind, row, *codes])
    # The file is opened last, so that an interrupted run leaves it whole.
    with Path(chart.__file__).with_name(chart.FILE).open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(lines)


if __name__ == "__main__":
    main()
