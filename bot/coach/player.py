"""What a hand is worth when it is played as well as can be, per chip bet and given the peek.

Every hand that hitting can lead to is stood against the dealer in one batch. Working back from the
longest, a hit is then worth the average of the best play on the hands one card longer.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bot.coach.dealer import TOTALS, final_totals
from bot.coach.hands import all_hands
from bot.coach.tally import Tally
from bot.coach.unseen import Floats, Setup, next_card
from bot.game import Move


class Worth(NamedTuple):
    stand: float
    hit: float
    double: float

    def by_move(self) -> dict[Move, float]:
        return {Move.STAND: self.stand, Move.HIT: self.hit, Move.DOUBLE: self.double}


@lru_cache(maxsize=4096)
def hand_worth(hand: Tally, setup: Setup) -> Worth:
    return Worth(*solve(hand, setup)[all_hands().index_of[hand]].tolist())


def solve(hand: Tally, setup: Setup) -> Floats:
    """A row like `Worth` for each of `all_hands`, filled in for those that this one leads to."""
    hands = all_hands()
    reachable = hands.reachable(hand)
    shoes = setup.unseen(hands.cards[reachable])
    draws, after = next_card(shoes, setup.upcard), hands.after[reachable]
    dealer = final_totals(shoes, setup.upcard, setup.hits_soft_17)
    beats = np.sign(hands.totals[reachable, np.newaxis] - TOTALS)

    # The row after the last is a bust, which loses whatever comes next.
    worth = np.full((hands.bust + 1, len(Worth._fields)), -1.0)
    stand, hit, double = worth.T
    stand[reachable] = 1 - dealer.sum(axis=1) + (dealer * beats).sum(axis=1)
    double[reachable] = 2 * (draws * stand[after]).sum(axis=1)
    for layer in reversed(hands.layers(reachable)):
        best = np.maximum(stand[after[layer]], hit[after[layer]])
        hit[reachable[layer]] = (draws[layer] * best).sum(axis=1)
    return worth
