"""Stops someone who types a command over and over from filling the channel with boards."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.casino import Clock
from bot.chat.boards.board import Board

SECONDS = 10
MOST_FOR_ONE_PLAYER = 2
MOST_OLD_BOARDS = 5


class Reposts:
    def __init__(self, clock: Clock) -> None:
        self._now = clock.steady
        self._recent: dict[tuple[int, int, int], list[float]] = {}
        """The times of recent reposts, by channel, player and table. The oldest entry is first."""

    @contextmanager
    def attempt(self, channel: int, user: int, board: Board | None) -> Iterator[bool]:
        """Yields whether the user may repost the board. That is counted unless the block raises."""
        now, key = self._now(), (channel, user, board.table.id if board else 0)
        self._forget_before(now - SECONDS)
        times = [at for at in self._recent.get(key, ()) if at > now - SECONDS]
        piled_up = board.surplus_messages if board else 0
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
