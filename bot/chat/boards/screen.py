"""Which version of a table is on screen, and since when. Timers and typed moves depend on it.

It makes no call and reads no clock. `now` is steady time, in seconds; `stamp` is Discord's own
time for a message or a command, in milliseconds.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.casino.table.model import Seen, Table, Timer, Wait
from bot.casino.table.timing import UNSHOWN_SECONDS

LATEST_PING = 60
SECONDS_AFTER_A_PAUSE = 10
"""A timer that resumes has at least this long left, or all of its time if it is shorter."""
NOTHING = -1
"""In place of a version: what the board shows is not known."""


class Due(Enum):
    PING = auto()
    CHECK = auto()
    """Draw the board again before a hand stands, since nothing tells a bot of a deleted message."""
    TIME_OUT = auto()
    GIVE_UP = auto()


class Alarm(NamedTuple):
    at: float
    due: Due
    timer: Timer | None = None


@dataclass(eq=False)
class Send:
    """A board on its way to Discord."""

    table: Table
    is_edit: bool
    overlapped: bool = False
    """An older version was on its way at the same time, and may have landed on top of this."""


class Screen:
    def __init__(self, table: Table, now: float, available: bool) -> None:
        self.table = table
        """The newest version."""
        self.available = available
        """Players can act: the bot hears them, and can save what they do."""
        self.deal_shown = False
        self.sends: list[Send] = []
        self.stamp = 0
        """Discord's time for the last board that is known to have been shown."""
        self._version = NOTHING
        self._phase: object = None
        self._on_shown: list[tuple[int, Callable[[int], None]]] = []
        """Callbacks, each with the version that it waits for."""
        self._changed_at = now
        """When a board was last shown or, if that is later, when the screen fell behind."""
        self._shown_at = now
        self._decisions: deque[tuple[int, Seen | None]] = deque(maxlen=4)
        """The last few that were on screen, each with the stamp of its first board."""
        self._started: dict[int, float] = {}
        """When each running timer started, by its `since`."""
        self._paused: dict[int, float] = {}
        """How long each paused timer has run."""
        self.checked: Timer | None = None
        """The timer during which a ping or a redraw has shown that the board still exists."""

    @property
    def level(self) -> bool:
        return self._version == self.table.version

    @property
    def needs_drawing(self) -> bool:
        coming = any(s.table.version == self.table.version and not s.overlapped for s in self.sends)
        return not (self.level or coming)

    @property
    def has_new_phase(self) -> bool:
        """Whether the table is in another phase than the one on screen, or that isn't known."""
        return _phase_of(self.table) != self._phase

    def assume_phase_shown(self) -> None:
        self._phase = _phase_of(self.table)

    def when_shown(self, callback: Callable[[int], None]) -> None:
        """The callback gets the stamp of the next board to show this version, or a later one."""
        self._on_shown.append((self.table.version, callback))

    def follow(self, table: Table, now: float) -> None:
        if table.version > self.table.version:
            self._fall_behind(now)
            self.table = table
            self._started = {t.since: at for at, t in self._running()}
            if table.suspended:
                self.stop_timers(now)

    def begin_send(self, *, is_edit: bool) -> Send:
        self.sends.append(Send(self.table, is_edit))
        return self.sends[-1]

    def end_send(self, send: Send, now: float, stamp: int | None) -> None:
        """`stamp` is None if the call failed, in which case it may still have landed."""
        if send not in self.sends:
            return
        self.sends.remove(send)
        for other in self.sends:
            other.overlapped |= other.is_edit and other.table.version > send.table.version
        if send.table.version < self._version:
            self._fall_back(send.table, now)
        elif stamp is not None and not send.overlapped:
            self._show(send.table, now, stamp)

    def forget_edits(self) -> None:
        """The board is a new message, so edits of the old one no longer matter."""
        self.sends = [send for send in self.sends if not send.is_edit]

    def stop_timers(self, now: float) -> None:
        """They start again, in full, when the board is next shown."""
        self._redraw(now)
        self._started, self._paused = {}, {}

    def pause_timers(self, now: float) -> None:
        """They go on from here when the board is next shown, with its new countdown."""
        self._redraw(now)
        self._paused |= {timer.since: now - at for at, timer in self._running()}
        self._started = {}

    def check(self, timer: Timer | None, now: float) -> None:
        """The timer runs out once the board has been drawn again."""
        self._redraw(now)
        self.checked = timer

    def set_available(self, available: bool, now: float) -> None:
        if available != self.available:
            self.pause_timers(now)
            self.available, self._changed_at = available, now

    def seen_at(self, stamp: int) -> Seen | None:
        """The decision that was on screen for a command typed at that moment."""
        return next((seen for since, seen in reversed(self._decisions) if since <= stamp), None)

    def shown_for(self, now: float) -> float:
        return now - min(self._started.values(), default=now)

    def seconds_left(self, now: float) -> float | None:
        """For the countdown. A timer that has yet to start will end later than this, not sooner."""
        timers = self.table.timers
        # A form's timer only ends a hold, so it is counted down once nothing else is left.
        timers = tuple(t for t in timers if t.waits_for is not Wait.FORM) or timers
        ends = [self._start_of(timer, now) + timer.seconds for timer in timers]
        return min(ends) - now if ends else None

    def alarm(self, *, pinged: bool) -> Alarm | None:
        """What comes next by itself. `pinged` is whether this turn has had its ping."""
        if not (self.available and self.table.timers) or (self.table.suspended and self.level):
            return None
        if not (running := self._running()):
            return Alarm(self._changed_at + UNSHOWN_SECONDS, Due.GIVE_UP)
        alarms = [Alarm(at + t.seconds, self._due(t), t) for at, t in running]
        for at, timer in running:
            if timer.waits_for is Wait.TURN and not pinged:
                alarms.append(Alarm(at + min(timer.seconds / 2, LATEST_PING), Due.PING, timer))
        first = min(alarms, key=lambda alarm: alarm.at)
        return first if self._caught_up(first.at) and not self._may_be_covered() else None

    def _due(self, timer: Timer) -> Due:
        return Due.CHECK if self.table.live_round and timer != self.checked else Due.TIME_OUT

    def _start_of(self, timer: Timer, now: float) -> float:
        """For a timer that isn't running, the start that it would get if it were shown now."""
        used = min(self._paused.get(timer.since, 0), max(timer.seconds - SECONDS_AFTER_A_PAUSE, 0))
        return self._started.get(timer.since, now - used)

    def _caught_up(self, deadline: float) -> bool:
        """A lobby where bets change all the time is never quite level, and must still be dealt."""
        return self.level or self._shown_at >= deadline

    def _may_be_covered(self) -> bool:
        """A slow edit from before this turn may have landed on top of the turn's board."""
        newest = max(timer.since for _, timer in self._running())
        return any(send.table.version < newest for send in self.sends)

    def _running(self) -> list[tuple[float, Timer]]:
        return [(self._started[t.since], t) for t in self.table.timers if t.since in self._started]

    def _show(self, table: Table, now: float, stamp: int) -> None:
        self._version, self._phase, self.stamp = table.version, _phase_of(table), stamp
        for version, callback in self._on_shown:
            if version <= table.version:
                callback(stamp)
        self._on_shown = [waiting for waiting in self._on_shown if waiting[0] > table.version]
        self._shown_at = self._changed_at = now
        self.deal_shown |= table.round is not None
        if not self._decisions or table.decision != self._decisions[-1][1]:
            self._decisions.append((stamp, table.decision))
        for timer in self.table.timers:
            if timer.since <= table.version and self.available and not self.table.suspended:
                self._started[timer.since] = self._start_of(timer, now)
                self._paused.pop(timer.since, None)

    def _fall_back(self, older: Table, now: float) -> None:
        self._fall_behind(now)
        self._version, self._phase = older.version, _phase_of(older)
        self._started = {t.since: at for at, t in self._running() if t.since <= older.version}
        while self._decisions and self._decisions[-1][1] != older.decision:
            self._decisions.pop()

    def _redraw(self, now: float) -> None:
        self._fall_behind(now)
        self._version = NOTHING

    def _fall_behind(self, now: float) -> None:
        if self.level:
            self._changed_at = now


def _phase_of(table: Table) -> object:
    """A value that changes with the phase. Insurance and play are two phases, as are a result
    before and after the next round opens."""
    return type(table.phase), table.round and table.round.phase, table.active
