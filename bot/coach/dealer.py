"""The chance of each total that the dealer can end on.

The ways for the dealer to finish don't depend on the shoe, so they are listed once for each upcard.
Drawing k given cards in a given order has the same chance whatever the order: a ratio of falling
factorials. A shoe then only has to weigh the list.
"""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.coach.tally import CARD_OF, VALUES, Tally, cards_of, plus, tally
from bot.coach.unseen import Floats, Shoes, natural_chance
from bot.game import DECK, Rules, score
from bot.game.dealer import must_draw
from bot.game.rules import MAX_DECKS
from bot.game.scoring import is_natural

TOTALS = range(17, 22)

_MOST_DRAWS = 16  # more than any dealer takes, even of aces and twos
_SHOES_AT_ONCE = 64  # keeps the working arrays near half a MiB each


def _falling_factorials() -> Floats:
    """Row k, column n: the ways to draw k cards in order from n, or n(n-1)…(n-k+1)."""
    n = np.arange(MAX_DECKS * len(DECK) + 1, dtype=np.float64)
    return np.cumprod([np.ones_like(n), *(np.maximum(n - k, 0) for k in range(_MOST_DRAWS))], 0)


_FALLING = _falling_factorials()


class _Endings(NamedTuple):
    """Each set of cards, from the hole card on, that the dealer stands on, but for naturals."""

    drawn: NDArray[np.intp]
    """A row for each card value, a column for each ending."""
    sizes: NDArray[np.intp]
    orderings: Floats
    """A row for each of `TOTALS`: in how many orders the dealer reaches it with these cards."""


def final_totals(shoes: Shoes, upcard: int, hits_soft_17: bool) -> Floats:
    """For each shoe, the chance of each of `TOTALS`, given the peek. What remains is a bust."""
    endings = _endings(upcard, hits_soft_17)
    batches = [shoes[at : at + _SHOES_AT_ONCE] for at in range(0, len(shoes), _SHOES_AT_ONCE)]
    before_peek = np.concatenate([_weigh(endings, batch) for batch in batches])
    return before_peek / (1 - natural_chance(shoes, upcard))[:, np.newaxis]


def _weigh(endings: _Endings, shoes: Shoes) -> Floats:
    chance = (1 / _FALLING.take(shoes.sum(axis=1), axis=1)).take(endings.sizes, axis=0)
    for left, drawn in zip(shoes.T, endings.drawn, strict=True):
        chance *= _FALLING.take(left, axis=1).take(drawn, axis=0)
    # Unlike `@`, a plain einsum stays out of BLAS and so on this thread.
    totals: Floats = np.einsum("te,es->ts", endings.orderings, chance)
    return totals.T


@cache
def _endings(upcard: int, hits_soft_17: bool) -> _Endings:
    rules = Rules(hits_soft_17=hits_soft_17)
    stood: dict[Tally, list[int]] = {}
    hands = Counter([tally(())])
    while hands:
        longer: Counter[Tally] = Counter()
        for drawn, orderings in hands.items():
            cards = (CARD_OF[upcard], *cards_of(drawn))
            held = score(cards)
            if must_draw(held, rules):
                for value in VALUES:
                    longer[plus(drawn, value)] += orderings
            elif not held.bust and not is_natural(cards):
                stood[drawn] = [orderings * (held.total == total) for total in TOTALS]
        hands = longer
    counts = np.array(list(stood))
    by_total = np.array(list(stood.values()), dtype=np.float64)
    return _Endings(counts.T.copy(), counts.sum(axis=1), by_total.T.copy())
