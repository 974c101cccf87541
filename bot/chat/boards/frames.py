"""Which frame of the dealer's turn a board should show, before it goes on to the result.

This file makes no call and reads no clock. `now` is steady time, in seconds.
"""

from collections import deque
from collections.abc import Iterable

from bot.casino.table.dealers_turn import Frame

PATIENCE_SECONDS = 1.5
"""If a frame is not on screen this long after it fell due, the rest are skipped."""
BUSY_BACKLOG = 3
"""With this many transactions waiting, the bot has no time for frames, and shows the result."""


class Frames:
    def __init__(self) -> None:
        self._left: deque[Frame] = deque()
        """The first is the one that is due, or that is being shown for its second."""
        self._on_screen: Frame | None = None
        self._due_at = 0.0

    @property
    def is_running(self) -> bool:
        return bool(self._left)

    @property
    def is_waiting(self) -> bool:
        """True while the frame that is due is on screen, so that the board needs no edit."""
        return self.is_running and self._on_screen is self._left[0]

    def start(self, frames: Iterable[Frame], now: float) -> None:
        self._left, self._due_at = deque(frames), now

    def skip(self) -> None:
        self._left.clear()

    def due(self, now: float) -> Frame | None:
        """Returns the frame to send, or None if the result is due."""
        if not self.is_waiting and self._is_late(now):
            self.skip()
        return self._left[0] if self._left else None

    def note_shown(self, frame: Frame, now: float) -> bool:
        """Returns True if the frame that was due has just appeared, and so its second begins."""
        was_waiting, self._on_screen = self.is_waiting, frame
        if was_waiting or not self.is_waiting:
            return False
        if self._is_late(now):
            self._left = deque([frame])
        return True

    def advance(self, now: float) -> None:
        if self._left:
            self._left.popleft()
        self._due_at = now

    def _is_late(self, now: float) -> bool:
        return now - self._due_at > PATIENCE_SECONDS
