"""Keeps the bot under Discord's global rate limit. discord.py reacts only once it is exceeded."""

import asyncio
import itertools
import math
import time
from bisect import bisect_left, insort
from enum import IntEnum, auto

# Discord allows 50 calls a second. The margin is for calls that are released evenly but reach
# Discord together: a call takes a few passes of the event loop to go out, and each slow pass, as at
# start-up, releases another burst.
CALLS_A_SECOND = 40
BURST = 2


class Priority(IntEnum):
    ANSWER = auto()
    """A player is waiting for the answer to a command."""
    BOARD = auto()
    PING = auto()
    SOLO_BOARD = auto()
    DELETE = auto()
    TIDY = auto()


class Limiter:
    """A token bucket. Waiting calls go by priority, and then in the order that they came."""

    def __init__(self, rate: float = CALLS_A_SECOND, burst: int = BURST) -> None:
        self._rate, self._burst = rate, burst
        self._allowance, self._counted_at = float(burst), -math.inf
        self._queue: list[tuple[Priority, int]] = []
        self._arrivals = itertools.count()

    async def wait(self, priority: Priority) -> None:
        """Returns when one call may be made."""
        place = priority, next(self._arrivals)
        insort(self._queue, place)
        try:
            # More urgent calls may have come in by the time that this one wakes.
            while (short := bisect_left(self._queue, place) + 1 - self._refill()) > 0:
                await asyncio.sleep(short / self._rate)
            self._allowance -= 1
        finally:
            del self._queue[bisect_left(self._queue, place)]

    def _refill(self) -> float:
        now = time.monotonic()
        earned = (now - self._counted_at) * self._rate
        self._allowance, self._counted_at = min(self._allowance + earned, self._burst), now
        return self._allowance
