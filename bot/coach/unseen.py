"""The cards that a player has not seen, and what the dealer's peek tells about them.

Each function works on many shoes at once: a row for each shoe, a column for each card value.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bot.coach.tally import ACE, CARD_OF, TEN, VALUES, Tally, tally
from bot.game import DECK

Shoes = NDArray[np.intp]
Floats = NDArray[np.float64]

_ONE_DECK = np.array(tally(DECK))
_COMPLETES_NATURAL = {ACE: TEN, TEN: ACE}


def unseen(decks: int, hands: Sequence[Tally], *also_seen: int) -> Shoes:
    """For each hand, a full shoe less that hand and the card values `also_seen`."""
    shoe = decks * _ONE_DECK - tally(CARD_OF[value] for value in also_seen)
    # A shoe refilled in mid-round can deal a fifth ace from "one deck". Then none is left.
    shoes: Shoes = np.maximum(shoe - np.array(hands), 0)
    return shoes


def natural_chance(shoes: Shoes, upcard: int) -> Floats:
    """The chance that the dealer has a natural, before the peek."""
    chance: Floats = (shoes * _makes_natural(upcard)).sum(axis=1) / shoes.sum(axis=1)
    return chance


def next_card(shoes: Shoes, upcard: int) -> Floats:
    """The chance of drawing each value, once the peek has found no natural."""
    # The hole card is one of the unseen cards, but not one that would have made a natural.
    in_hole = shoes * ~_makes_natural(upcard)
    hole_chance = in_hole / in_hole.sum(axis=1, keepdims=True)
    chances: Floats = (shoes - hole_chance) / (shoes.sum(axis=1, keepdims=True) - 1)
    return chances


def _makes_natural(upcard: int) -> NDArray[np.bool_]:
    return np.array([value == _COMPLETES_NATURAL.get(upcard) for value in VALUES])
