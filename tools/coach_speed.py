"""Time the slowest cold hint, and grading in play: `python -m tools.coach_speed`."""

import random
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context

from bot.coach import Decision, advise, grade
from bot.coach.player import hand_worth
from bot.coach.reasons import reason_for
from bot.coach.splits import split_worth
from bot.game import Round, Rules, Shoe
from tests.support.stacking import deal, play

# The lowest cards leave the most hands to search, and a pair adds the search after a split.
LOW_HANDS = ["2 2", "A A", "A 2", "3 3"]
UPCARDS = ["A", "2", "3"]
DECISIONS = 50_000


def timed(function, *arguments):
    """Milliseconds on the wall, and of CPU."""
    wall, cpu = time.perf_counter(), time.process_time()
    function(*arguments)
    return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)


def hint_twice(hand, upcard, decks):
    round_ = deal(hand, dealer=f"{upcard} 9", decks=decks, hits_soft_17=True)
    decision = Decision.facing(play(round_, "no_insurance" if upcard == "A" else ""), 0)
    return [timed(lambda: reason_for(advise(decision, True))) for _ in range(2)]


def in_new_process(function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def first_hints(most=None):
    cases = list(product(LOW_HANDS, UPCARDS, [8, 1]))[:most]
    return {case: in_new_process(hint_twice, *case) for case in cases}


def dealt_decisions(count):
    """What a player meets under the default rules, following the coach."""
    chance = random.Random(1)
    while count > 0:
        round_ = Round.deal(Rules(), Shoe.fresh(6, chance.randbytes(32)), [100])
        while not round_.over:
            decision = Decision.facing(round_, 0)
            yield decision
            round_ = round_.play(0, advise(decision, True).best)
            count -= 1


def grading_times():
    return [timed(grade, each, each.moves[0], True)[1] for each in dealt_decisions(DECISIONS)]


def peak_mib():
    import resource  # not on Windows

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def memory_growth():
    """Hit random hands under mixed rules until the caches are full."""
    before = peak_mib()
    chance = random.Random(1)
    caches = [hand_worth.cache_info, split_worth.cache_info]
    while any(info().currsize < info().maxsize for info in caches):
        rules = Rules(chance.randint(1, 8), hits_soft_17=chance.random() < 0.5)
        round_ = Round.deal(rules, Shoe.fresh(rules.decks, chance.randbytes(32)), [100])
        while not round_.over:
            advice = advise(Decision.facing(round_, 0), True)
            round_ = round_.play(0, advice.decision.moves[0])
    return peak_mib() - before


def main():
    # First, since a new process starts with its parent's peak.
    if sys.platform != "win32":
        print(f"peak memory grew by {in_new_process(memory_growth):.1f} MiB with full caches")
    hints = first_hints()
    for name, clock in [("wall", 0), ("CPU", 1)]:
        hand, upcard, decks = case = max(hints, key=lambda case: hints[case][0][clock])
        cold, again = (times[clock] for times in hints[case])
        print(f"slowest cold hint, {name}: {cold:.0f} ms, then {again:.2f} ms", end=" ")
        print(f"({hand} against {upcard}, {decks} decks, dealer hits soft 17)")
    times = in_new_process(grading_times)
    for name, part in [("first", times[:1000]), ("last", times[-10_000:])]:
        print(f"CPU for a grade, {name} {len(part):,} of {DECISIONS:,}:", end=" ")
        print(f"mean {statistics.mean(part):.2f} ms, median {statistics.median(part):.2f} ms")


if __name__ == "__main__":
    main()
