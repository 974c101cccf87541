"""The strategy chart: for each kind of hand and each upcard, the move that is best on average."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from bot.coach.expectation import odds
from bot.coach.tally import ACE, CARD_OF, TEN, VALUES, tally
from bot.coach.unseen import Setup, natural_chance
from bot.game import Card, Move, Rules, score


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
    # What a natural pays changes no move, which leaves 64 charts to keep at most.
    return _best_moves(cell, _same_play(rules))


@cache
def _same_play(rules: Rules) -> Rules:
    return replace(rules, blackjack_pays=Rules().blackjack_pays)


@cache
def _best_moves(cell: Cell, rules: Rules) -> tuple[Move, ...]:
    """Each of the cell's hands counts as often as it is played."""
    upcard = CARD_OF[cell.upcard]
    setup = Setup.of(upcard, rules)
    worth: Counter[Move] = Counter()
    for hand in hands_in(cell):
        peeked = 1 - natural_chance(setup.unseen([tally(hand)]), cell.upcard)[0]
        ways = setup.shoe[hand[0].value - 1] * setup.shoe[hand[1].value - 1]
        for move, value in odds(hand, upcard, rules).items():
            worth[move] += ways * peeked * value
    best, *others = [move for move, _ in worth.most_common()]
    if best not in (Move.DOUBLE, Move.SURRENDER):
        return (best,)
    return best, next(move for move in others if move not in (Move.DOUBLE, Move.SURRENDER))
