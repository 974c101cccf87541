"""Stops someone who types a command over and over from filling the channel with boards."""

from collections import Counter, deque

from bot.casino import Clock
from bot.chat.live_board import LiveBoard

SECONDS = 10
MOST_FOR_ONE_PLAYER = 2
MOST_OLD_BOARDS = 5


class Reposts:
    def __init__(self, clock: Clock) -> None:
        self._now = clock.steady
        self._recent: deque[tuple[float, tuple[int, ...]]] = deque()
        self._counts: Counter[tuple[int, ...]] = Counter()

    def allow(self, channel: int, user: int, board: LiveBoard | None) -> bool:
        """Whether this player may bring the channel's board to the bottom. A yes is counted."""
        now = self._now()
        while self._recent and self._recent[0][0] <= now - SECONDS:
            _, old = self._recent.popleft()
            self._counts[old] -= 1
            if not self._counts[old]:
                del self._counts[old]
        key = channel, user, board.table.id if board else 0
        piled_up = len(board.pending_deletes) + board.responses_posting if board else 0
        if self._counts[key] >= MOST_FOR_ONE_PLAYER or piled_up >= MOST_OLD_BOARDS:
            return False
        self._recent.append((now, key))
        self._counts[key] += 1
        return True
