"""What a player must hear in private, because the board alone wouldn't tell them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ToppedUp:
    balance: int


@dataclass(frozen=True, slots=True)
class BetLowered:
    usual: int
    bet: int
    by_limit: bool
    """Or else for lack of chips."""


@dataclass(frozen=True, slots=True)
class NextBet:
    """A bet that was given in mid-round."""

    bet: int


@dataclass(frozen=True, slots=True)
class LuckTooLate:
    pass


@dataclass(frozen=True, slots=True)
class InLine:
    place: int
    bet: int


@dataclass(frozen=True, slots=True)
class SeatKept:
    bet: int


@dataclass(frozen=True, slots=True)
class TimedOut:
    pass


@dataclass(frozen=True, slots=True)
class Left:
    refund: int
    stood: bool = False
    """Their hand stands."""
    plays_on: bool = False
    """They have left the rounds to come, and still have this one to play."""


@dataclass(frozen=True, slots=True)
class WentSolo:
    """They had a bet or a kept seat at the shared table."""


@dataclass(frozen=True, slots=True)
class SecretBet:
    bet: int


@dataclass(frozen=True, slots=True)
class BetTooEarly:
    """It came with a request that signed its player up for a match."""


@dataclass(frozen=True, slots=True)
class MatchLength:
    """They asked for a match of another length than the one that they are in."""

    rounds: int


@dataclass(frozen=True, slots=True)
class Forfeited:
    pass


Aside = (
    ToppedUp
    | BetLowered
    | NextBet
    | LuckTooLate
    | InLine
    | SeatKept
    | TimedOut
    | Left
    | WentSolo
    | SecretBet
    | BetTooEarly
    | MatchLength
    | Forfeited
)
