"""The chance of each total that the dealer can end on.

The ways for the dealer to finish don't depend on the shoe, so they are listed once for each upcard.
Drawing k given cards in a given order has the same chance whatever the order: a ratio of falling
factorials. A shoe then only has to weigh the list.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.coach.hands import Indices, all_hands
from bot.coach.tally import CARD_OF, VALUES, tally
from bot.coach.unseen import Floats, Shoes, natural_chance, share
from bot.game import DECK, Rules
from bot.game.dealer import must_draw
from bot.game.rules import MAX_DECKS

TOTALS = range(17, 22)

_MOST_DRAWS = 16  # more than any dealer takes, even of aces and twos
_SHOES_AT_ONCE = 64  # keeps the working arrays near half a MiB each
# Many endings share their low cards or their high ones, so each such half is weighed only once.
_HALVES = slice(None, 3), slice(3, None)


def _falling_factorials() -> Floats:
    """Row k, column n: the ways to draw k cards in order from n, or n(n-1)…(n-k+1)."""
    n = np.arange(MAX_DECKS * len(DECK) + 1, dtype=np.float64)
    return np.cumprod([np.ones_like(n), *(np.maximum(n - k, 0) for k in range(_MOST_DRAWS))], 0)


_FALLING = _falling_factorials()
_ONE_IN_FALLING = share(1, _FALLING)


class _Half(NamedTuple):
    values: slice
    drawn: NDArray[np.intp]
    """A row for each of those card values, a column for each set of them that an ending has."""
    of_ending: Indices


class _Endings(NamedTuple):
    """Each set of cards, from the hole card on, that the dealer stands on, but for naturals."""

    halves: list[_Half]
    sizes: NDArray[np.intp]
    orderings: Floats
    """A row for each of `TOTALS`: in how many orders the dealer reaches it with these cards."""


def final_totals(shoes: Shoes, upcard: int, hits_soft_17: bool) -> Floats:
    """For each shoe, the chance of each of `TOTALS`, given the peek. What remains is a bust."""
    endings = _endings(upcard, hits_soft_17)
    batches = [shoes[at : at + _SHOES_AT_ONCE] for at in range(0, len(shoes), _SHOES_AT_ONCE)]
    before_peek = np.concatenate([_weigh(endings, batch) for batch in batches])
    return share(before_peek, 1 - natural_chance(shoes, upcard)[:, np.newaxis])


def _weigh(endings: _Endings, shoes: Shoes) -> Floats:
    chance = _ONE_IN_FALLING.take(shoes.sum(axis=1), axis=1).take(endings.sizes, axis=0)
    for half in endings.halves:
        ways = np.ones((half.drawn.shape[1], len(shoes)))
        for left, drawn in zip(shoes.T[half.values], half.drawn, strict=True):
            ways *= _FALLING.take(left, axis=1).take(drawn, axis=0)
        chance *= ways.take(half.of_ending, axis=0)
    # Unlike `@`, a plain einsum stays out of BLAS and so on this thread.
    totals: Floats = np.einsum("te,es->ts", endings.orderings, chance)
    return totals.T


@cache
def _endings(upcard: int, hits_soft_17: bool) -> _Endings:
    hands, start, rules = all_hands(), tally([CARD_OF[upcard]]), Rules(hits_soft_17=hits_soft_17)
    draws = np.array([must_draw(held, rules) for held in hands.scores])
    orderings = np.zeros(hands.bust + 1)
    orderings[hands.index_of[start]] = 1
    drawing = np.flatnonzero(draws)
    for layer in hands.layers(drawing):
        for value in VALUES:
            orderings[hands.after[drawing[layer], value - 1]] += orderings[drawing[layer]]
    natural = (hands.totals == 21) & (hands.cards.sum(axis=1) == 2)
    stood = np.flatnonzero(orderings[:-1] * ~draws * ~natural)
    drawn = hands.cards[stood] - start
    by_total = orderings[stood] * np.equal.outer(TOTALS, hands.totals[stood])
    return _Endings([_half(drawn, values) for values in _HALVES], drawn.sum(axis=1), by_total)


def _half(drawn: NDArray[np.intp], values: slice) -> _Half:
    sets, of_ending = np.unique(drawn[:, values], axis=0, return_inverse=True)
    return _Half(values, sets.T.copy(), of_ending.ravel())
