"""Which version of a table is on screen, and since when. Timers and typed moves depend on that.

This file makes no call and reads no clock. `now` is steady time, in seconds. A `stamp` is Discord's
own time for a message or a command, in milliseconds.
"""

from collections import deque
from collections.abc import Callable, Container, Iterator
from enum import Enum, auto
from typing import NamedTuple

from bot.casino.table.countdown import NOT_SHOWN_SECONDS, Timer, Wait
from bot.casino.table.dealers_turn import Frame
from bot.casino.table.model import Seen, Table
from bot.chat.boards.frames import Frames

LATEST_PING = 60
SHORTEST_REMINDED_TURN = 3600
REMINDER_AFTER = 0.9
"""The share of a long turn that has passed when its player is reminded."""
SECONDS_AFTER_A_PAUSE = 10
"""A timer that resumes has at least this long left, or all of its time if it is shorter."""
SECONDS_BETWEEN_EDITS = 1
"""The least time between two edits that no player asked for, such as those of timers.

Discord's apps can revert an embed that is edited again at once.
"""
_UNKNOWN = -1
"""Takes the place of a version when the board must be drawn again, whatever it shows."""


class Due(Enum):
    PING = auto()
    REMINDER = auto()
    """Another ping, near the end of a long turn."""
    CHECK_EXISTS = auto()
    """Draw the board again before a hand stands, since nothing tells a bot of a deleted message."""
    TIME_OUT = auto()
    GIVE_UP = auto()
    """End the table, because its board has not been shown for a long time."""


PINGS = Due.PING, Due.REMINDER


class Alarm(NamedTuple):
    at: float
    due: Due
    timer: Timer | None = None


class Screen:
    def __init__(self, table: Table, now: float, playable: bool, deal_shown: bool = False) -> None:
        self.table = table
        """The newest version, which may not be on screen yet."""
        self.playable = playable
        """True if players can act: the bot receives their presses, and can save them."""
        self.deal_shown = deal_shown
        self.stamp = 0
        """When the board was last shown, in Discord's time."""
        self.frames = Frames()
        """While the dealer's turn is being shown, the board is not up to date and no timer runs."""
        self._version = _UNKNOWN
        self._phase: object = None
        self._on_shown: list[tuple[int, Callable[[int], None]]] = []
        """Callbacks, each with the version that it waits for."""
        self._shown_at = now
        self._changed_at = now
        """When the board was last shown or, if that is later, when it fell behind."""
        self._decisions: deque[tuple[int, Seen | None]] = deque(maxlen=4)
        """The last few decisions that were on screen, each with the stamp of its first board."""
        self._started: dict[int, float] = {}
        """When each running timer started, by its `since`."""
        self._paused: dict[int, float] = {}
        """How long each paused timer has run, by its `since`."""
        self._checked: Timer | None = None
        """The timer during which a ping or a redraw has shown that the board still exists."""

    @property
    def up_to_date(self) -> bool:
        return self._version == self.table.version

    @property
    def needs_drawing(self) -> bool:
        return not (self.up_to_date or self.frames.is_waiting)

    @property
    def has_new_phase(self) -> bool:
        """True if the table is in another phase than the one on screen, or that isn't known."""
        return _phase_of(self.table) != self._phase

    def assume_phase_shown(self) -> None:
        self._phase = _phase_of(self.table)

    def when_shown(self, callback: Callable[[int], None]) -> None:
        """The callback gets the stamp of the next board to show this version, or a later one."""
        self._on_shown.append((self.table.version, callback))

    def follow(self, table: Table, now: float) -> None:
        """Takes note of a newer version of the table."""
        self._fall_behind(now)
        self.table = table
        self._started = {timer.since: at for at, timer in self._running()}
        if table.countdown.suspended:
            self.restart_timers(now)

    def note_shown(self, table: Table, now: float, stamp: int) -> None:
        """Call this when Discord has confirmed that the board shows this version of the table."""
        if table.version < self._version:  # a slow post has become the board, with older cards
            self.restart_timers(now)
            self._decisions.clear()
        self._version, self._phase, self.stamp = table.version, _phase_of(table), stamp
        self._shown_at = self._changed_at = now
        self.deal_shown |= table.dealt is not None
        if not self._decisions or table.decision != self._decisions[-1][1]:
            self._decisions.append((stamp, table.decision))
        for version, callback in self._on_shown:
            if version <= table.version:
                callback(stamp)
        self._on_shown = [waiting for waiting in self._on_shown if waiting[0] > table.version]
        if self.playable and not self.table.countdown.suspended:
            for timer in self.table.countdown.timers:
                if timer.since <= table.version:
                    self._started[timer.since] = self._start_of(timer, now)
                    self._paused.pop(timer.since, None)

    def note_frame_shown(self, frame: Frame, now: float, stamp: int) -> bool:
        """Like `note_shown`, for the dealer's turn. Returns True if the frame's second begins."""
        if self._version >= frame.table.version:  # a slow post has taken the result's place
            self.restart_timers(now)
            self._phase = None
        self.stamp = stamp
        return self.frames.note_shown(frame, now)

    def restart_timers(self, now: float) -> None:
        """Stops the timers. They start again in full when the board has been drawn again."""
        self.redraw(now)
        self._started, self._paused = {}, {}

    def pause_timers(self, now: float) -> None:
        """Stops the timers. They go on from here when the board has been drawn again."""
        self.redraw(now)
        self._paused |= {timer.since: now - at for at, timer in self._running()}
        self._started = {}

    def redraw(self, now: float) -> None:
        """The board must be drawn again, and no alarm rings before it has been."""
        self.frames.skip()
        self._fall_behind(now)
        self._version = _UNKNOWN

    def note_checked(self, timer: Timer | None) -> None:
        self._checked = timer

    def set_playable(self, playable: bool, now: float) -> None:
        if playable != self.playable:
            self.pause_timers(now)
            self.playable, self._changed_at = playable, now

    def seen_at(self, stamp: int) -> Seen | None:
        """Returns the decision that was on screen for a command typed at that moment."""
        return next((seen for since, seen in reversed(self._decisions) if since <= stamp), None)

    def shown_for(self, now: float) -> float:
        return now - min(self._started.values(), default=now)

    def seconds_left(self, now: float) -> float | None:
        """Returns the countdown to draw. A timer that has yet to start will end a little later."""
        countdown = self.table.countdown
        # A form's timer only delays the deal, so it is shown only when no other timer is left.
        timers = [t for t in countdown.timers if t.waits_for is not Wait.FORM] or countdown.timers
        ends = [self._start_of(timer, now) + timer.seconds for timer in timers]
        return min(ends) - now if ends else None

    def alarm(self, *, pinged: Container[Due | None], posting: int | None = None) -> Alarm | None:
        """Returns what is due next by itself.

        `pinged` has the pings that this turn has had. `posting` is the oldest version that is on
        its way as a new message.
        """
        countdown = self.table.countdown
        if not (self.playable and countdown.timers) or (countdown.suspended and self.up_to_date):
            return None
        if not (running := self._running()):
            return Alarm(self._changed_at + NOT_SHOWN_SECONDS, Due.GIVE_UP)
        if posting is not None and posting < max(timer.since for _, timer in running):
            return None  # that message may already be at the bottom, showing an earlier turn
        alarms = [self._deadline(at, timer) for at, timer in running]
        for at, timer in running:
            alarms += [ping for ping in self._pings(at, timer) if ping.due not in pinged]
        first = min(alarms, key=lambda alarm: alarm.at)
        # The alarm rings if the board is up to date, or was shown after it fell due. Otherwise a
        # lobby whose bets keep changing would never be dealt.
        return first if self.up_to_date or self._shown_at >= first.at else None

    def _pings(self, started_at: float, timer: Timer) -> Iterator[Alarm]:
        """A player whom nobody is waiting for gets only the reminder."""
        if timer.waits_for is Wait.TURN:
            yield Alarm(started_at + min(timer.seconds / 2, LATEST_PING), Due.PING, timer)
        if self.table.in_play and timer.seconds >= SHORTEST_REMINDED_TURN:
            yield Alarm(started_at + timer.seconds * REMINDER_AFTER, Due.REMINDER, timer)

    def _deadline(self, started_at: float, timer: Timer) -> Alarm:
        """The check is an edit, so it comes a moment before the edit that shows the time-out."""
        ends_at = started_at + timer.seconds
        if self.table.in_play and timer != self._checked:
            return Alarm(ends_at - SECONDS_BETWEEN_EDITS, Due.CHECK_EXISTS, timer)
        return Alarm(ends_at, Due.TIME_OUT, timer)

    def _start_of(self, timer: Timer, now: float) -> float:
        """For a timer that isn't running, returns the start that it would get if shown now."""
        used = min(self._paused.get(timer.since, 0), max(timer.seconds - SECONDS_AFTER_A_PAUSE, 0))
        return self._started.get(timer.since, now - used)

    def _running(self) -> list[tuple[float, Timer]]:
        timers = self.table.countdown.timers
        return [(self._started[t.since], t) for t in timers if t.since in self._started]

    def _fall_behind(self, now: float) -> None:
        if self.up_to_date:
            self._changed_at = now


def _phase_of(table: Table) -> object:
    """Returns a value that changes with the phase. Insurance counts as a phase of its own."""
    return type(table.phase), table.dealt and table.dealt.round.phase
