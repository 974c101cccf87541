"""The plain chances behind a hand's odds, which a reason can quote."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bot.coach.dealer import TOTALS, final_totals
from bot.coach.hands import all_hands
from bot.coach.tally import Tally
from bot.coach.unseen import Setup, next_card


class Chances(NamedTuple):
    """Each chance assumes that the dealer has no natural."""

    bust: float
    """The chance that a hit busts."""
    dealer_busts: float
    """The chance that the dealer busts if the player stands."""
    stand_wins: float
    stand_loses: float
    card_wins: float
    """The chance of winning after taking exactly one card, as a double does."""
    card_loses: float
    card_is_short: float
    """The chance that one card leaves the hand below every total that the dealer stands on."""


@lru_cache(maxsize=4096)
def bust_chance(hand: Tally, setup: Setup) -> float:
    hands = all_hands()
    draws = next_card(setup.unseen([hand]), setup.upcard)[0]
    return float(draws[hands.after[hands.index_of[hand]] == hands.bust].sum())


def chances(hand: Tally, setup: Setup) -> Chances:
    hands = all_hands()
    after = hands.after[hands.index_of[hand]]
    fits = after != hands.bust
    draws = next_card(setup.unseen([hand]), setup.upcard)[0][fits]
    # The hand as it is, and then with each card that doesn't bust it.
    stood = np.append(hands.index_of[hand], after[fits])
    totals = hands.totals[stood]
    dealer = final_totals(setup.unseen(hands.cards[stood]), setup.upcard, setup.hits_soft_17)
    busts, bust = 1 - dealer.sum(axis=1), bust_chance(hand, setup)
    wins = busts + (dealer * np.greater.outer(totals, TOTALS)).sum(axis=1)
    loses = (dealer * np.less.outer(totals, TOTALS)).sum(axis=1)
    return Chances(
        bust=bust,
        dealer_busts=float(busts[0]),
        stand_wins=float(wins[0]),
        stand_loses=float(loses[0]),
        card_wins=float((draws * wins[1:]).sum()),
        card_loses=float((draws * loses[1:]).sum()) + bust,
        card_is_short=float(draws[totals[1:] < TOTALS[0]].sum()),
    )
