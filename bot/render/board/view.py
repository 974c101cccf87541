"""A table as its players may see it: the facts that the words and the picture are made from.

It holds no wording, and nothing secret: no hole card, seed or shoe.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from bot.casino.events import CallOffReason, PublicEvent
from bot.casino.players import Player
from bot.casino.settings import Settings
from bot.casino.table.evening import Evening
from bot.casino.table.highlights import Highlight
from bot.casino.table.model import Mode
from bot.casino.table.modes import SharedMode
from bot.casino.table.seats import Away
from bot.game import Card, Move, Outcome, score

CROWDED_SEATS = 5


class Stage(Enum):
    SIGN_UP = auto()
    STANDINGS = auto()
    LOBBY = auto()
    INSURANCE = auto()
    PLAY = auto()
    DEALER = auto()
    """A frame of the dealer's turn."""
    RESULT = auto()
    PODIUM = auto()
    RECAP = auto()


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
    """It is empty in the lobby, and has one card while a split hand waits for its second."""
    total: Total | None
    """None in the lobby."""
    stake: int
    in_play: bool = False
    outcome: Outcome | None = None
    """It is set when the round ends, or at once for a bust or a surrender."""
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
    """The player's chips after the payout. None until the round is paid."""
    early_move: Move | None = None
    kept: bool = False

    @property
    def net(self) -> int:
        """What the seat has won or lost in all. It is 0 until the round is paid."""
        return sum(hand.net or 0 for hand in self.hands) + (self.insurance_net or 0)


class BetView(NamedTuple):
    player: Player
    bet: int


class PastView(NamedTuple):
    player: Player
    net: int


class ChartLine(NamedTuple):
    player: Player
    chips: tuple[int, ...]
    """One figure for each of the chart's rounds, until the player went out."""


class Chart(NamedTuple):
    """Each player's chips over a match or an evening. The best-placed player comes first."""

    rounds: tuple[int, ...]
    lines: tuple[ChartLine, ...]


@dataclass(frozen=True, slots=True)
class MissedInsurance:
    players: tuple[Player, ...]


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
    totals: tuple[Total, ...]
    away: Away | None
    """Why the table stood for the player, or None if they chose to."""


@dataclass(frozen=True, slots=True)
class Split:
    player: Player


@dataclass(frozen=True, slots=True)
class Surrendered:
    player: Player


MoveReport = MissedInsurance | Peeked | Drew | Stood | Split | Surrendered


@dataclass(frozen=True, slots=True)
class TableView:
    number: int
    stage: Stage
    settings: Settings
    mode: Mode = field(default_factory=SharedMode)
    """The table's mode, with its secrets removed. It selects one of the classes in `modes/`."""
    step: int = 0
    """How many moves the round has had."""
    seal: str = ""
    """The seal of the round to come or, while the cards are out, that of the round in play."""
    cards_left: int = 0
    """The size of the shoe, in a lobby."""
    dealer: tuple[Card | None, ...] = ()
    """None is the hole card, face down. Empty before the deal."""
    dealer_total: Total | None = None
    """None until the hole card is turned."""
    seats: tuple[SeatView, ...] = ()
    queue: tuple[BetView, ...] = ()
    playing_on: tuple[BetView, ...] = ()
    """On a result, the players who have a seat in the next round, with their bets."""
    luck_by_bettor: Mapping[int, str] = field(default_factory=dict)
    """The id and luck word of each player who has bet on the next deal, even in secret."""
    missing: tuple[Player, ...] = ()
    """The last round's players who have yet to ask for the next."""
    last_call: bool = False
    """Someone has pressed Deal, so the missing players have only a moment left."""
    giving_way: tuple[Player, ...] = ()
    """The last round's players who lose their seat to the queue."""
    is_only_a_kept_seat: bool = False
    """The lobby's only bet is a kept seat's, which is dealt only if its player asks."""
    choosing_bet: Player | None = None
    """The player whose open bet form is delaying the deal."""
    from_queue: tuple[Player, ...] = ()
    """The players who have just been seated after a wait, and may have looked away."""
    last_round: tuple[PastView, ...] = ()
    """The last round's results, in a lobby."""
    last_moves: tuple[MoveReport, ...] = ()
    events: tuple[PublicEvent, ...] = ()
    available_moves: tuple[Move, ...] = ()
    """The moves that anyone who has yet to act may make, and can pay for."""
    reshuffled: bool = False
    """True on a result if the next round starts with a full shoe."""
    deadline: float | None = None
    """The Unix time that the countdown runs to. None on a result that opens no next round."""
    suspended: bool = False
    """The table has no clock, and so no deadline, until someone acts at it."""
    highlight: Highlight | None = None
    evening: Evening | None = None
    """The results to show, on a recap."""
    called_off: CallOffReason | None = None
    """Why the round was called off, if it was. Such a result has no cards to show."""

    @property
    def to_act(self) -> tuple[Player, ...]:
        return tuple(seat.player for seat in self.seats if seat.to_act)

    @property
    def has_one_player(self) -> bool:
        return len(self.seats) + len(self.queue) == 1

    @property
    def is_crowded(self) -> bool:
        """True if a result has so many seats that it needs shorter text to fit a phone."""
        return len(self.seats) >= CROWDED_SEATS
