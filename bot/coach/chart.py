"""The strategy chart: for each kind of hand and each upcard, the move that is best on average.

A chart takes seconds to work out, so `python -m tools.write_charts` does that for every set of
rules and writes `charts.csv`. The tests check that file against the coach's odds.
"""

import csv
from collections.abc import Container, Mapping, Sequence
from enum import StrEnum
from functools import cache
from importlib.resources import files
from itertools import combinations_with_replacement
from typing import NamedTuple

from bot.coach.tally import ACE, CARD_OF, TEN, VALUES
from bot.game import Card, Move, Rules, score

FILE = "charts.csv"
RULES_THAT_MATTER = "decks", "hits_soft_17", "double_after_split", "surrender"
LETTERS = {"H": Move.HIT, "S": Move.STAND, "D": Move.DOUBLE, "P": Move.SPLIT, "R": Move.SURRENDER}


class Kind(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"


class Cell(NamedTuple):
    kind: Kind
    row: int
    """The total, or the value of each card of a pair."""
    upcard: int


Chart = Mapping[Cell, tuple[Move, ...]]
"""Each cell's move, and then the one to make if that isn't open to the player."""

UPCARDS = (*range(2, TEN + 1), ACE)
ROWS: Mapping[Kind, Sequence[int]] = {
    # The first row stands for all lower totals too, and the last for all higher ones.
    Kind.HARD: range(7, 19),
    Kind.SOFT: range(13, 21),
    Kind.PAIRS: UPCARDS,
}
CELLS = [Cell(kind, row, up) for kind, rows in ROWS.items() for row in rows for up in UPCARDS]


def chart_for(rules: Rules, kind: Kind) -> Chart:
    return {cell: moves_in(cell, rules) for cell in CELLS if cell.kind is kind}


def charted_move(hand: Sequence[Card], upcard: Card, rules: Rules, open_: Container[Move]) -> Move:
    """What someone who reads the chart does. A pair that can't be split goes by its total."""
    cells = cell_of(hand, upcard), _cell_by_total(hand, upcard)
    return next(move for cell in cells for move in moves_in(cell, rules) if move in open_)


def cell_of(hand: Sequence[Card], upcard: Card) -> Cell:
    if len(hand) == 2 and hand[0].value == hand[1].value:
        return Cell(Kind.PAIRS, hand[0].value, upcard.value)
    return _cell_by_total(hand, upcard)


@cache
def hands_in(cell: Cell) -> list[tuple[Card, ...]]:
    """The first two cards that a cell is for."""
    hands = combinations_with_replacement([CARD_OF[value] for value in VALUES], 2)
    upcard = CARD_OF[cell.upcard]
    return [hand for hand in hands if score(hand).total < 21 and cell_of(hand, upcard) == cell]


def _cell_by_total(hand: Sequence[Card], upcard: Card) -> Cell:
    total, soft = score(hand)
    kind = Kind.SOFT if soft else Kind.HARD
    return Cell(kind, min(max(total, ROWS[kind][0]), ROWS[kind][-1]), upcard.value)


def moves_in(cell: Cell, rules: Rules) -> tuple[Move, ...]:
    return _read_chart(key_of(rules))[cell]


def key_of(rules: Rules) -> tuple[int, ...]:
    """Returns the numbers that begin each line of these rules' chart in the file."""
    return tuple(int(getattr(rules, name)) for name in RULES_THAT_MATTER)


@cache
def _read_chart(key: tuple[int, ...]) -> Chart:
    start = ",".join(map(str, key)) + ","
    with (files("bot.coach") / FILE).open(encoding="ascii") as file:
        lines = [line.removeprefix(start) for line in file if line.startswith(start)]
    return {
        Cell(Kind(kind), int(row), upcard): tuple(LETTERS[letter] for letter in code)
        for kind, row, *codes in csv.reader(lines)
        for upcard, code in zip(UPCARDS, codes, strict=True)
    }
