"""The cards that a player has not seen, and what the dealer's peek tells about them.

Each function works on many shoes at once: a row for each shoe, a column for each card value.
"""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bot.coach.tally import ACE, TEN, VALUES, Tally, plus, tally
from bot.game import DECK, Card, Rules

Shoes = NDArray[np.intp]
Floats = NDArray[np.float64]

_ONE_DECK = tally(DECK)
_COMPLETES_NATURAL = {ACE: TEN, TEN: ACE}


class Setup(NamedTuple):
    """All that the odds depend on, apart from the hand."""

    upcard: int
    hits_soft_17: bool
    shoe: Tally
    """The unseen cards, and with them the hand's own."""

    @classmethod
    def of(cls, upcard: Card, rules: Rules, seen: Iterable[Card] = ()) -> Self:
        gone = zip(_ONE_DECK, tally([upcard, *seen]), strict=True)
        return cls(upcard.value, rules.hits_soft_17, tuple([rules.decks * n - g for n, g in gone]))

    def without(self, value: int, count: int) -> Self:
        return self._replace(shoe=plus(self.shoe, value, -count))

    def unseen(self, hands: ArrayLike) -> Shoes:
        """For each hand, the shoe less its cards."""
        # A shoe refilled in mid-round can deal a fifth ace from "one deck". Then none is left.
        shoes: Shoes = np.maximum(np.subtract(self.shoe, hands), 0)
        return shoes


def natural_chance(shoes: Shoes, upcard: int) -> Floats:
    """The chance that the dealer has a natural, before the peek."""
    return share((shoes * _makes_natural(upcard)).sum(axis=1), shoes.sum(axis=1))


def next_card(shoes: Shoes, upcard: int) -> Floats:
    """The chance of drawing each value, once the peek has found no natural."""
    # The hole card is one of the unseen cards, but not one that would have made a natural.
    in_hole = shoes * ~_makes_natural(upcard)
    hole_chance = share(in_hole, in_hole.sum(axis=1, keepdims=True))
    return share(shoes - hole_chance, shoes.sum(axis=1, keepdims=True) - 1)


def share(part: ArrayLike, whole: Shoes | Floats) -> Floats:
    """Divides, with 0 where `whole` is 0, as it can be for a hand that a thin shoe can't deal."""
    shares: Floats = np.divide(part, np.where(whole > 0, whole, np.inf))
    return shares


def _makes_natural(upcard: int) -> NDArray[np.bool_]:
    return np.array([value == _COMPLETES_NATURAL.get(upcard) for value in VALUES])
