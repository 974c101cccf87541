"""The phases of a table, each with its own data. `transitions.py` leads from one to the next."""

from dataclasses import dataclass, field

from bot.casino.events import CallOffReason
from bot.casino.table.dealt_round import DealtRound
from bot.casino.table.evening import Evening
from bot.casino.table.highlights import Highlight
from bot.casino.table.seats import Lineup, PastSeat
from bot.game import Shoe


@dataclass(frozen=True, slots=True)
class SignUp:
    """A match is taking entrants."""

    shoe: Shoe


@dataclass(frozen=True, slots=True)
class Standings:
    """A tournament is on. This is its public table, which deals no cards."""

    shoe: Shoe
    """It is never dealt from."""


@dataclass(frozen=True, slots=True)
class Lobby:
    """The table is taking bets."""

    shoe: Shoe
    lineup: Lineup = field(default_factory=Lineup)
    last_round: tuple[PastSeat, ...] = ()
    last_call: bool = False
    """Someone has pressed Deal, and the table gives the expected players a last moment."""
    new_shoe: bool = False
    """A change of decks has brought a new seal, so even a full table waits to show it."""


@dataclass(frozen=True, slots=True)
class Playing:
    """The cards are out. Any bets in the lineup are queued for the next round."""

    dealt: DealtRound
    lineup: Lineup = field(default_factory=Lineup)
    last_round: tuple[PastSeat, ...] = ()


@dataclass(frozen=True, slots=True)
class Paid:
    """What the two phases after a round have in common."""

    dealt: DealtRound
    balances: tuple[int | None, ...]
    """Each seat's chips after the payout. None for a player who has since been forgotten."""
    ended_at: float
    next_shoe: Shoe
    lineup: Lineup
    highlight: Highlight | None = None


@dataclass(frozen=True, slots=True)
class Intermission(Paid):
    """The round is paid, and the next will open by itself after a few seconds."""


@dataclass(frozen=True, slots=True)
class Result(Paid):
    """The round is paid, and the table holds no bet. Any kept seats wait for someone's press."""


@dataclass(frozen=True, slots=True)
class CalledOff:
    """The round was not played, or not to its end. Every stake has been returned."""

    reason: CallOffReason
    ended_at: float
    shoe: Shoe
    next_shoe: Shoe


@dataclass(frozen=True, slots=True)
class Podium:
    """A match or a tournament has a winner."""

    ended_at: float
    next_shoe: Shoe


@dataclass(frozen=True, slots=True)
class Recap:
    """An evening at the shared table is over."""

    evening: Evening
    ended_at: float
    next_shoe: Shoe


Summary = Podium | Recap
"""The phases that sum up many rounds. Such a table repeats the number of the table before it."""
Ended = Result | CalledOff | Summary
TablePhase = SignUp | Standings | Lobby | Playing | Intermission | Ended
