"""How long a table waits. A table stores only durations: `chat/boards` starts and runs them."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.casino.players import Player

USUAL_TURN_SECONDS = 30

# The waits for people to turn up. `stretched` makes them longer at a slow table.
LOBBY_SECONDS = 20
LAST_CALL_SECONDS = 8
"""For this long after a lobby appears, Deal still waits for the last round's players."""
EXPECTED_BACK_SECONDS = 120
"""For this long after a result, its players' seats are held for them."""
SIGN_UP_SECONDS = 60
MATCH_BET_SECONDS = 15

# The waits that are the same at every table.
INTERMISSION_SECONDS = 6
"""Nobody has to act in this pause, because the lobby after it waits for whoever is missing."""
FORM_SECONDS = 10
ONLY_PLAYER_SECONDS = 600
"""The shortest turn for a player whom nobody else is waiting for."""
NOT_SHOWN_SECONDS = 15 * 60
"""How long a table waits for a board that can't be shown."""


def stretched(seconds: float, turn_seconds: int) -> float:
    """Returns a wait that has grown in proportion to the turn. A short turn never shrinks it."""
    return seconds * max(turn_seconds, USUAL_TURN_SECONDS) / USUAL_TURN_SECONDS


class Wait(StrEnum):
    """What a timer waits for."""

    PLAYERS = "players"
    TURN = "turn"
    """A move that other players are waiting for. The player gets a ping halfway through."""
    FORM = "form"
    """A bet that is being typed into a form."""


class Timer(NamedTuple):
    """Runs out `seconds` after a board has shown version `since` of its table, or a later one."""

    since: int
    seconds: float
    waits_for: Wait = Wait.PLAYERS


@dataclass(frozen=True, slots=True)
class Countdown:
    """The timers of a table's present phase."""

    timers: tuple[Timer, ...] = ()
    form_opener: Player | None = None
    """The player whose bet form has delayed the deal. Each phase allows one such delay."""
    suspended: bool = False
    """After a long outage, no timer runs until someone acts at the table."""

    @staticmethod
    def of(version: int, seconds: float) -> "Countdown":
        return Countdown((Timer(version, seconds),))

    @property
    def waits_for_form(self) -> bool:
        return any(timer.waits_for is Wait.FORM for timer in self.timers)

    @property
    def has_run_out(self) -> bool:
        return not self.timers

    def waits_for_form_of(self, user: int) -> bool:
        return self.waits_for_form and self.form_opener is not None and self.form_opener.id == user

    def without(self, timer: Timer) -> "Countdown":
        return replace(self, timers=tuple(other for other in self.timers if other != timer))

    def skipped(self) -> "Countdown":
        """Ends the wait for players now. A form that is open is still waited for."""
        return replace(self, timers=tuple(t for t in self.timers if t.waits_for is Wait.FORM))

    def shortened_to(self, seconds: float) -> "Countdown":
        timers = [
            t if t.waits_for is Wait.FORM else t._replace(seconds=seconds) for t in self.timers
        ]
        return replace(self, timers=tuple(timers))

    def restarted(self, version: int, seconds: float) -> "Countdown":
        """Begins the wait for players again, if it is still running."""
        timers = [t if t.waits_for is Wait.FORM else Timer(version, seconds) for t in self.timers]
        return replace(self, timers=tuple(timers))

    def with_form_opened(self, player: Player, version: int) -> "Countdown":
        timer = Timer(version, FORM_SECONDS, Wait.FORM)
        return replace(self, timers=(*self.timers, timer), form_opener=player)

    def with_form_closed(self, user: int) -> "Countdown":
        if not self.waits_for_form_of(user):
            return self
        return replace(self, timers=tuple(t for t in self.timers if t.waits_for is not Wait.FORM))
