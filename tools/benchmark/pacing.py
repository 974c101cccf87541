"""Three ways to press: in turn, as fast as answers come, and by the clock.

Players read the board before each press, and sit through the dealer's turn, so one table is slow.
Speed comes from many side by side.
"""

import asyncio
import itertools
import random
from collections import Counter
from time import perf_counter

from tests.support.loopback.players import READING_SECONDS
from tools.benchmark.stage import no_collections

AT_ONCE = 8
WARM_UP_SHARE = 0.1
# Open, join, join and deal, with room for rounds that end at the deal.
MOST_PRESSES_TO_A_MOVE = 40
MOST_PRESSES_A_ROUND = 200
# From a three-seat table's first deal to about its second, so that every kind of move comes next.
OVER_A_ROUND = 4, 11


class Pool:
    """Tables that are pressed in turn, so that each has been read when its turn comes again."""

    def __init__(self, parties):
        self.parties = parties
        self._turns = itertools.cycle(parties)

    async def press(self):
        return await self._next_party().press()

    async def reach_a_move(self, pause):
        """Presses the tables in turn until the next press is a move, and gives that table."""
        for _ in range(MOST_PRESSES_TO_A_MOVE * len(self.parties)):
            party = self._next_party()
            await party.ready()
            if party.in_play:
                return party
            await party.press()
            await asyncio.sleep(pause)
        raise AssertionError(f"No cards were dealt: {party.channel.last}")

    def _next_party(self):
        """Passes over a table whose dealer is drawing, unless that is so at all of them."""
        for party in itertools.islice(self._turns, len(self.parties)):
            if not party.watches_dealer:
                break
        return party


async def in_turn(trials, laps, pause):
    """What each named trial gave in each lap, after a warm-up.

    The order is shuffled, so that the machine's moods and the trials' leftovers fall on all alike.
    """
    chance, results = random.Random(0), {name: [] for name in trials}
    with no_collections():
        for _ in range(laps + int(laps * WARM_UP_SHARE)):
            for name in chance.sample(list(trials), len(trials)):
                results[name].append(await trials[name]())
                await asyncio.sleep(pause)
    return {name: found[-laps:] for name, found in results.items()}


async def play_during(pool, work, pause):
    """Presses the tables in turn until the work is done. Gives its seconds, and the answers."""
    with no_collections():
        began, working, answers = perf_counter(), asyncio.ensure_future(work), []
        while not (answers and working.done()):
            pressed_at, answer = perf_counter(), await pool.press()
            if answer.deferred:  # the wait that counts is that for the board, which came later
                answer = answer._replace(latency=perf_counter() - pressed_at)
            answers.append(answer)
            await asyncio.sleep(pause)
        await working
    return perf_counter() - began, answers


async def flat_out(parties, play, until=None):
    """A closed loop: `play` each of them, a few at a time, once or `until` it is done.

    One that isn't done goes again when it has read its board. Others are begun meanwhile.
    """
    slots, newcomer = asyncio.Semaphore(AT_ONCE), asyncio.Lock()

    async def see_through(party):
        await party.ready()
        # One new party queues at a time, so that those who have begun don't wait behind them all.
        async with newcomer:
            await slots.acquire()
        try:
            await play(party)
        finally:
            slots.release()
        while until and not until(party):
            await party.ready()
            async with slots:
                await play(party)

    async with asyncio.TaskGroup() as tasks:
        for party in parties:
            tasks.create_task(see_through(party))


async def stagger(parties, fewest, most):
    """Press each table a random number of times, so that they don't all settle in one lap."""
    chance = random.Random(0)
    left = {party: chance.randint(fewest, most) for party in parties}

    async def press(party):
        left[party] -= 1
        await party.press()

    await flat_out(parties, press, until=lambda party: not left[party])


async def play_until(parties, done):
    """Press each table until `done` is true of it."""
    presses = Counter()

    async def press(party):
        if done(party):  # A lobby that runs out deals by itself.
            return
        presses[party, party.rounds] += 1
        if presses[party, party.rounds] > MOST_PRESSES_A_ROUND or (await party.press()).late:
            raise AssertionError(f"Play is stuck: {party.channel.last}")

    await flat_out(parties, press, until=done)


async def play_out(parties):
    """Up to each table's result."""
    await play_until(parties, lambda party: party.at_result)


async def by_the_clock(parties, every, laps):
    """An open loop: each party presses when it is due, if it has a board that it has read.

    Gives the answers, how far behind its schedule the driver was each time, and how many presses
    were held back because their board came too late to be read in time, or never. A party whose
    dealer is drawing sits its press out.
    """
    if every <= READING_SECONDS:
        raise ValueError(f"Players need {READING_SECONDS} s to read, so can't press in {every} s")
    chance = random.Random(0)
    offsets = sorted(chance.uniform(0, every) for _ in parties)
    presses, lags, latest, answered_at, held_back = [], [], {}, {}, 0

    async def press(party, previous):
        nonlocal held_back
        if previous:
            due = perf_counter()
            # After a press that failed, the board may change at any moment, so the table stops.
            if (answer := await previous) is None or answer.late:
                held_back += 1
                return None
            held_back += answered_at[party] + READING_SECONDS > due
        answer = await party.press()
        answered_at[party] = perf_counter()
        return answer

    began = perf_counter()
    for lap in range(laps):
        for party, offset in zip(parties, offsets, strict=True):
            due = began + lap * every + offset
            await asyncio.sleep(due - perf_counter())
            lags.append(perf_counter() - due)
            if party.watches_dealer:
                continue
            latest[party] = asyncio.create_task(press(party, latest.get(party)))
            presses.append(latest[party])
    # One at a time: gathering thousands would stall the loop while the last are in flight.
    answers = [answer for task in presses if (answer := await task)]
    return answers, lags, held_back
