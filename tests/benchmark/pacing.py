"""Three ways to press: in turn, as fast as answers come, and by the clock."""

import asyncio
import random
from time import perf_counter

from .stage import no_collections

AT_ONCE = 8
WARM_UP_SHARE = 0.1
# Open, join, join and deal, with room for rounds that end at the deal.
MOST_PRESSES_TO_A_MOVE = 40
MOST_PRESSES_A_ROUND = 200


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


async def reach_a_move(party, pause):
    for _ in range(MOST_PRESSES_TO_A_MOVE):
        if party.in_play:
            return
        await party.press()
        await asyncio.sleep(pause)
    raise AssertionError(f"No cards were dealt: {party.channel.last}")


async def play_out(party):
    """Up to the next result."""
    for _ in range(MOST_PRESSES_A_ROUND):
        answer = await party.press()
        if answer.late:
            break
        if answer.settled:
            return
    raise AssertionError(f"The round did not end: {party.channel.last}")


async def flat_out(parties, play):
    """A closed loop: `play` each of them once, a few at a time."""
    waiting = iter(parties)

    async def work():
        for party in waiting:
            await play(party)

    async with asyncio.TaskGroup() as workers:
        for _ in range(AT_ONCE):
            workers.create_task(work())


async def by_the_clock(parties, every, laps):
    """An open loop: each party presses when it is due, however far behind the bot is.

    Gives the answers, and how long after its time each press went out.
    """
    chance = random.Random(0)
    offsets = sorted(chance.uniform(0, every) for _ in parties)
    presses, lags, latest = [], [], {}

    async def press(party, previous):
        # Only a wait shorter than Discord's deadline can find the last press still out.
        if previous:
            await previous
        return await party.press()

    began = perf_counter()
    for lap in range(laps):
        for party, offset in zip(parties, offsets, strict=True):
            due = began + lap * every + offset
            await asyncio.sleep(due - perf_counter())
            lags.append(perf_counter() - due)
            latest[party] = asyncio.create_task(press(party, latest.get(party)))
            presses.append(latest[party])
    # One at a time: gathering thousands would stall the loop while the last are in flight.
    return [await task for task in presses], lags
