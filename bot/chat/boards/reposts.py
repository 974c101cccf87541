"""Stops someone who types a command over and over from filling the channel with boards."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.casino import Clock
from bot.chat.boards.live_board import LiveBoard

SECONDS = 10
MOST_FOR_ONE_PLAYER = 2
MOST_OLD_BOARDS = 5


class Reposts:
    def __init__(self, clock: Clock) -> None:
        self._now = clock.steady
        self._recent: dict[tuple[int, int, int], list[float]] = {}
        """By channel, player and table, with the latest to post last."""

    @contextmanager
    def attempt(self, channel: int, user: int, board: LiveBoard | None) -> Iterator[bool]:
        """Whether this player may bring the board to the bottom. It counts, unless it raises."""
        now, key = self._now(), (channel, user, board.table.id if board else 0)
        self._forget_before(now - SECONDS)
        times = [at for at in self._recent.get(key, ()) if at > now - SECONDS]
        piled_up = len(board.pending_deletes) + board.responses_posting if board else 0
        if len(times) >= MOST_FOR_ONE_PLAYER or piled_up >= MOST_OLD_BOARDS:
            yield False
            return
        self._recent.pop(key, None)
        self._recent[key] = [*times, now]
        try:
            yield True
        except Exception:
            self._recent[key] = times
            raise

    def _forget_before(self, moment: float) -> None:
        while self._recent:
            oldest, times = next(iter(self._recent.items()))
            if times and times[-1] > moment:
                return
            del self._recent[oldest]
