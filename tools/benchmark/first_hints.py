"""Times the hints that take the longest to work out, each in a new process with empty caches."""

import time
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context

from bot.coach import Decision, advise
from bot.coach.reasons import reason_for
from tests.support.stacking import deal, play

# The lowest cards leave the most hands to search, and a pair adds the search after a split.
CASES = list(product(["2 2", "A A", "A 2", "3 3"], ["A", "2", "3"], [8, 1]))
"""Each is a hand, the dealer's upcard, and the number of decks."""


def slowest_seconds(count):
    """Returns the longest time among the first `count` cases."""
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        return max(pool.map(_seconds, CASES[:count]))


def _seconds(case):
    hand, upcard, decks = case
    round_ = deal(hand, dealer=f"{upcard} 9", decks=decks, hits_soft_17=True)
    decision = Decision.facing(play(round_, "no_insurance" if upcard == "A" else ""), 0)
    began = time.perf_counter()
    reason_for(advise(decision, True))
    return time.perf_counter() - began
