"""A table as its players may see it: the facts that the words and the picture are made from.

It holds no wording, and nothing secret: no hole card, seed or shoe.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.casino.settings import Settings
from bot.casino.table import Away, Closed, Player
from bot.game import Card, Move, Outcome, score


class Stage(Enum):
    LOBBY = auto()
    INSURANCE = auto()
    PLAY = auto()
    RESULT = auto()


class Total(NamedTuple):
    points: int
    soft: bool = False
    """An ace counts 11, and the hand is under 21. Nobody calls 21 soft."""
    natural: bool = False

    @staticmethod
    def of(cards: Iterable[Card], natural: bool = False) -> "Total":
        points, soft = score(cards)
        return Total(points, soft and points < 21, natural)

    @property
    def bust(self) -> bool:
        return self.points > 21


@dataclass(frozen=True, slots=True)
class HandView:
    cards: tuple[Card, ...]
    """Empty in the lobby; one card while a split hand waits for its second."""
    total: Total | None
    """None in the lobby."""
    stake: int
    in_play: bool = False
    outcome: Outcome | None = None
    """Known early for a bust or a surrender."""
    net: int | None = None
    """Chips won or lost, once the round is over."""


@dataclass(frozen=True, slots=True)
class SeatView:
    player: Player
    hands: tuple[HandView, ...]
    """In the lobby, one hand with no cards, whose stake is the bet."""
    to_act: bool = False
    insurance: int = 0
    insurance_net: int | None = None
    """Chips won or lost on insurance, once the round is over."""
    luck: str = ""
    away: Away | None = None
    balance: int | None = None
    """After the payout."""


class WaitingView(NamedTuple):
    player: Player
    bet: int


@dataclass(frozen=True, slots=True)
class Peeked:
    """Everyone has answered the offer of insurance, and the dealer has no blackjack."""


@dataclass(frozen=True, slots=True)
class Drew:
    player: Player
    card: Card
    total: Total
    doubled: bool
    done: bool
    """The hand can take no more cards."""


@dataclass(frozen=True, slots=True)
class Stood:
    player: Player
    total: Total
    away: Away | None
    """Why the table stood for the player, or None if they chose to."""


@dataclass(frozen=True, slots=True)
class Split:
    player: Player


@dataclass(frozen=True, slots=True)
class Surrendered:
    player: Player


LastMove = Peeked | Drew | Stood | Split | Surrendered


@dataclass(frozen=True, slots=True)
class TableView:
    number: int
    stage: Stage
    settings: Settings
    seal: str
    cards_left: int
    dealer: tuple[Card | None, ...] = ()
    """None is the hole card, face down. Empty before the deal."""
    dealer_total: Total | None = None
    """None until the hole card is turned."""
    seats: tuple[SeatView, ...] = ()
    waiting: tuple[WaitingView, ...] = ()
    """The line for the next rounds."""
    missing: tuple[Player, ...] = ()
    """Those from the last round whom the lobby is waiting for."""
    last_call: bool = False
    """Someone has pressed Deal, so the missing players have only a moment left."""
    last_move: LastMove | None = None
    legal_moves: tuple[Move, ...] = ()
    """For whoever is to act."""
    deadline: float | None = None
    """The Unix time that the countdown runs to. None on a result."""
    next_seal: str | None = None
    """On a result, unless the next round keeps this seal because no card was dealt."""
    closed: Closed | None = None
    """Why a result has no cards to show."""

    @property
    def to_act(self) -> tuple[Player, ...]:
        return tuple([seat.player for seat in self.seats if seat.to_act])

    @property
    def alone(self) -> bool:
        return len(self.seats) + len(self.waiting) == 1
