"""Every hand short of a bust, as arrays, so that the odds of many are worked out at once."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.coach.tally import VALUES, Tally, cards_of, plus, tally
from bot.game import Score, score

Indices = NDArray[np.intp]


class HandArrays(NamedTuple):
    """All of the roughly 3,000 hands, by points. The index after the last stands for a bust."""

    index_of: dict[Tally, int]
    cards: NDArray[np.intp]
    """A row for each hand, a column for each card value."""
    points: NDArray[np.intp]
    """Each hand's points with every ace as 1, so that each card drawn leads to a later hand."""
    scores: list[Score]
    totals: NDArray[np.intp]
    after: Indices
    """A row for each hand: what it becomes with each card value."""

    @property
    def bust(self) -> int:
        return len(self.index_of)

    def reachable(self, hand: Tally) -> Indices:
        """Returns the index of the hand, then those of every hand that hitting can lead to."""
        return np.flatnonzero((self.cards >= hand).all(axis=1))

    def layers(self, hands: Indices) -> list[slice]:
        """Returns a slice for each run of hands with equal points. No hand leads to its own run."""
        starts = np.unique(self.points[hands], return_index=True)[1].tolist()
        return list(map(slice, starts, [*starts[1:], len(hands)]))


@cache
def all_hands() -> HandArrays:
    by_points = [{tally(()): None}]
    for points in range(1, 22):
        shorter = ((value, by_points[points - value]) for value in VALUES if value <= points)
        by_points.append({plus(hand, value): None for value, hands in shorter for hand in hands})
    index = {hand: n for n, hand in enumerate(hand for hands in by_points for hand in hands)}
    cards, scores = np.array(list(index)), [score(cards_of(hand)) for hand in index]
    points = (cards * VALUES).sum(axis=1)
    after = np.full(cards.shape, len(index))
    for (hand, n), held in zip(index.items(), points.tolist(), strict=True):
        fitting = VALUES[: 21 - held]
        after[n, : len(fitting)] = [index[plus(hand, value)] for value in fitting]
    return HandArrays(
        index, cards, points, scores, np.array([each.total for each in scores]), after
    )
