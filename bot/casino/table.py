"""A channel's table during one round, from its lobby to its result."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.casino.settings import Settings
from bot.game import Phase, Round, Shoe


class Player(NamedTuple):
    id: int
    name: str
    username: str


class Visit(NamedTuple):
    """Who is asking, and where."""

    guild: int
    channel: int
    player: Player


class Away(StrEnum):
    LEFT = "left"
    TIMED_OUT = "timed out"


class Sitter(NamedTuple):
    player: Player
    bet: int
    luck: str = ""
    away: Away | None = None
    """The table stands on the hands of someone who is away."""
    hinted: bool = False
    """Has had a hint for the decision in front of them."""
    balance: int | None = None
    """After the payout."""


class Chosen(StrEnum):
    ALONE = "alone"
    HINTED = "hinted"
    FORCED = "forced"


class Choice(NamedTuple):
    """What the coach needs to know about a move, beyond the cards."""

    how: Chosen
    could_pay: bool


class Closed(StrEnum):
    EMPTY = "empty"
    VOIDED = "voided"


class Posted(NamedTuple):
    """The table's messages, kept here so that a restart can find them."""

    board: int | None = None
    ping: int | None = None
    litter: tuple[int, ...] = ()
    """Old boards and pings that are still to be removed."""
    receipts: tuple[str, ...] = ()
    """For each new board whose id is not known yet, the token by which chat can ask for it."""
    final: bool = False
    """The board shows how the round ended."""


class BoardId(NamedTuple):
    channel: int
    number: int


@dataclass(frozen=True, slots=True)
class Table:
    guild: int
    channel: int
    number: int
    settings: Settings
    shoe: Shoe
    """As it is before the deal."""
    since: float
    """When the lobby opened or, once it is finished, when the round ended."""
    seats: tuple[Sitter, ...] = ()
    waiting: tuple[Sitter, ...] = ()
    regulars: tuple[Player, ...] = ()
    """Who is expected back: in this lobby, or after this result."""
    round: Round | None = None
    choices: tuple[Choice, ...] = ()
    """One for each of the round's actions."""
    deadline: float | None = None
    ping_at: float | None = None
    slow: bool = False
    """This turn has earned its ping."""
    next_shoe: Shoe | None = None
    closed: Closed | None = None
    posted: Posted = Posted()  # noqa: RUF009 - it is a tuple

    @property
    def board_id(self) -> BoardId:
        return BoardId(self.channel, self.number)

    @property
    def finished(self) -> bool:
        return self.next_shoe is not None

    @property
    def in_lobby(self) -> bool:
        return self.round is None and not self.finished

    @property
    def live_round(self) -> Round | None:
        return None if self.finished else self.round

    @property
    def step(self) -> int:
        """Tells one decision from the next, so that a button acts only on the hand it showed."""
        return len(self.choices)

    @property
    def turn(self) -> str | None:
        """A name for the present turn, which lasts through all of a seat's moves."""
        if self.round is None or self.round.over:
            return None
        return "all" if self.round.phase is Phase.INSURANCE else str(self.round.to_act[0])

    @property
    def to_act(self) -> tuple[Player, ...]:
        return tuple(self.seats[n].player for n in self.round.to_act) if self.round else ()

    @property
    def alone(self) -> bool:
        return len(self.seats) + len(self.waiting) == 1

    @property
    def missing(self) -> tuple[Player, ...]:
        return tuple(player for player in self.regulars if self.seat_of(player.id) is None)

    @property
    def wake_at(self) -> float | None:
        return self.ping_at or self.deadline

    @property
    def owes_ping(self) -> bool:
        return self.slow and self.posted.ping is None

    def seat_of(self, user: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.player.id == user), None)

    @property
    def undealt(self) -> tuple[Sitter, ...]:
        """Those whose bets can still be changed or taken back."""
        return self.seats if self.in_lobby else self.waiting

    def placed(self, user: int) -> Sitter | None:
        return next((sitter for sitter in self.undealt if sitter.player.id == user), None)

    def dealt_to(self, user: int) -> Sitter | None:
        """The user's seat, if it has cards that are still to be settled."""
        seat = self.seat_of(user)
        return self.seats[seat] if self.live_round and seat is not None else None

    def with_undealt(self, sitters: Iterable[Sitter]) -> "Table":
        if self.in_lobby:
            return replace(self, seats=tuple(sitters))
        return replace(self, waiting=tuple(sitters))

    def with_seat(self, n: int, sitter: Sitter) -> "Table":
        return replace(self, seats=(*self.seats[:n], sitter, *self.seats[n + 1 :]))

    def stakes(self) -> list[tuple[int, int]]:
        """Each user and chips that the table is holding."""
        if self.finished:
            return []
        staked = [s.staked for s in self.round.seats] if self.round else [s.bet for s in self.seats]
        seated = [(seat.player.id, chips) for seat, chips in zip(self.seats, staked, strict=True)]
        return seated + [(sitter.player.id, sitter.bet) for sitter in self.waiting]
