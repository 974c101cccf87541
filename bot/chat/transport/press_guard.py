"""Ignores a press that was made just as the screen changed for its player.

On a phone such a press is usually the second half of a double tap, or was aimed at a button that
has just moved. The screen changes for a player when:

- the pressed message first appears;
- the pressed board shows a new phase or round;
- the bot answers that player's own press, on any message of the channel.

Every time here is Discord's, in Unix milliseconds, so the host's clock and speed don't matter.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

WINDOW_MS = 700
ANSWER_DEADLINE_MS = 3000
"""After this long with no answer, Discord tells the player that their press has failed."""
REMEMBERED_MS = 10_000

OnShown = Callable[[int], None]
"""Takes the time at which a change reached the screen."""


class PressTimes(NamedTuple):
    """A press of a button, as Discord's event describes it."""

    channel: int
    user: int
    made_at: int
    message: int
    posted_at: int
    edited_at: int
    """When the message was last edited. For one that never was, this is `posted_at`."""


@dataclass
class _Answer:
    """The bot's answer to one press. It blocks that player until they have had time to read it."""

    pressed_at: int
    shown_at: int | None = None

    def blocks(self, tap: PressTimes) -> bool:
        if self.shown_at is not None:
            return tap.made_at < self.shown_at + WINDOW_MS
        # A tap can arrive before Discord's reply has told the bot that the answer is on screen.
        if tap.edited_at > self.pressed_at:
            return tap.made_at < tap.edited_at + WINDOW_MS
        return tap.made_at < self.pressed_at + ANSWER_DEADLINE_MS


@dataclass
class _NewPhase:
    """An edit that shows a new phase on a board. It blocks everyone who presses that board."""

    previous_edit_at: int
    shown_at: int | None = None

    def blocks(self, tap: PressTimes) -> bool:
        times = [] if self.shown_at is None else [self.shown_at]
        # An edit whose reply is still to come, or was lost, may have shown the new phase already.
        before_known_edit = self.shown_at is None or tap.edited_at < self.shown_at
        if tap.edited_at > self.previous_edit_at and before_known_edit:
            times.append(tap.edited_at)
        return any(0 <= tap.made_at - shown_at < WINDOW_MS for shown_at in times)


_Change = _Answer | _NewPhase


class PressGuard:
    def __init__(self) -> None:
        self._recent: defaultdict[Hashable, list[_Change]] = defaultdict(list)
        """Answers by channel and user, and new phases by message."""
        self._older: dict[Hashable, list[_Change]] = {}
        self._recent_since = 0

    def is_too_soon(self, tap: PressTimes) -> bool:
        return tap.made_at < tap.posted_at + WINDOW_MS or any(
            change.blocks(tap)
            for changes in (self._recent, self._older)
            for key in ((tap.channel, tap.user), tap.message)
            for change in changes.get(key, ())
        )

    def expect_answer(self, channel: int, user: int, pressed_at: int) -> OnShown:
        """Call this when a press is taken, and call the result when its answer is on screen."""
        self._forget_old(pressed_at)
        return self._expect((channel, user), _Answer(pressed_at))

    def expect_new_phase(self, message: int, previous_edit_at: int) -> OnShown:
        """Call this before the board is edited, and call the result when the edit is on screen."""
        return self._expect(message, _NewPhase(previous_edit_at))

    def _expect(self, key: Hashable, change: _Change) -> OnShown:
        self._recent[key].append(change)
        return partial(self._shown, key, change)

    def _shown(self, key: Hashable, change: _Change, at: int) -> None:
        self._forget_old(at)
        change.shown_at = at
        if change not in self._recent[key]:  # it took so long that it is about to be forgotten
            self._recent[key].append(change)

    def _forget_old(self, now: int) -> None:
        """Keeps each change for at least `REMEMBERED_MS`, since a tap can arrive seconds late."""
        if now - self._recent_since > REMEMBERED_MS:
            self._older, self._recent, self._recent_since = self._recent, defaultdict(list), now
