"""What an action reports, as data. `render` turns each event into text.

An action emits a private event to its `Session`, and only the caller is told of it. A public event
is stored with its table, and the board shows it to everyone.
"""

from dataclasses import dataclass
from enum import StrEnum

from bot.casino.players import Player


class Event:
    """Anything that an action can emit."""


@dataclass(frozen=True, slots=True)
class ToppedUp(Event):
    balance: int


@dataclass(frozen=True, slots=True)
class DailyWaiting(Event):
    """The player has run out of chips, and has not yet collected today's."""

    chips: int


@dataclass(frozen=True, slots=True)
class BetLowered(Event):
    """The player's usual bet is now above the table's limit."""

    usual: int
    bet: int


@dataclass(frozen=True, slots=True)
class BetAtLimit(Event):
    """A halved or doubled bet has been stopped by a limit, or by the player's chips."""

    bet: int
    is_lowest: bool


@dataclass(frozen=True, slots=True)
class NextBetSet(Event):
    """The player gave a bet in the middle of a round, so it is for their next round."""

    bet: int


@dataclass(frozen=True, slots=True)
class LuckTooLate(Event):
    pass


@dataclass(frozen=True, slots=True)
class Queued(Event):
    place: int
    bet: int


@dataclass(frozen=True, slots=True)
class SeatKept(Event):
    bet: int


@dataclass(frozen=True, slots=True)
class BackAfterTimeout(Event):
    pass


@dataclass(frozen=True, slots=True)
class Left(Event):
    refund: int
    stood: bool = False
    """True if the player has a hand in this round, and it is finished."""
    plays_on: bool = False
    """True if the player has left only the coming rounds, and still has this one to play."""


@dataclass(frozen=True, slots=True)
class WentSolo(Event):
    """The player gave up a bet or a kept seat at the shared table, to play solo."""


@dataclass(frozen=True, slots=True)
class StayedSolo(Event):
    """A plain `/blackjack` has dealt solo, although others are at the channel's own table."""


@dataclass(frozen=True, slots=True)
class SecretBet(Event):
    bet: int
    is_dealt: bool
    """True if this was the last bet that the deal was waiting for."""


@dataclass(frozen=True, slots=True)
class BetTooEarly(Event):
    """The player gave a bet while signing up for a match, before its bets have opened."""


@dataclass(frozen=True, slots=True)
class MatchLength(Event):
    """The player asked for a match of another length than the one that they are in."""

    rounds: int


@dataclass(frozen=True, slots=True)
class Forfeited(Event):
    pass


PrivateEvent = (
    ToppedUp
    | DailyWaiting
    | BetLowered
    | BetAtLimit
    | NextBetSet
    | LuckTooLate
    | Queued
    | SeatKept
    | BackAfterTimeout
    | Left
    | WentSolo
    | StayedSolo
    | SecretBet
    | BetTooEarly
    | MatchLength
    | Forfeited
)


class CallOffReason(StrEnum):
    EVERYONE_LEFT = "everyone left"
    MANAGER = "manager"
    NEW_SEASON = "new season"
    NOT_SHOWN = "not shown"
    UNREADABLE = "unreadable"
    NO_COMPANY = "no company"
    """The only bet was a kept seat's, and a kept seat is never dealt by itself."""
    FOR_A_MATCH = "for a match"
    TOO_FEW_ENTRANTS = "too few entrants"
    MATCH_DECIDED = "match decided"
    TIME_UP = "time up"
    """A tournament has reached its closing time."""
    OUTAGE = "outage"
    """The bot was down for so long that the players have probably left."""


class LapseReason(StrEnum):
    TOO_FEW_CHIPS = "too few chips"
    OUTSIDE_LIMITS = "outside limits"
    NO_COMPANY = "no company"


@dataclass(frozen=True, slots=True)
class RuleChanged:
    setting: str


@dataclass(frozen=True, slots=True)
class KeptSeatLapsed:
    player: Player
    reason: LapseReason


@dataclass(frozen=True, slots=True)
class Deserted:
    """No next round opens by itself, because the players seem to have gone."""


@dataclass(frozen=True, slots=True)
class NextRoundCalledOff:
    reason: CallOffReason


PublicEvent = RuleChanged | KeptSeatLapsed | Deserted | NextRoundCalledOff
