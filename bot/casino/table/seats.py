"""A player's place at a table: a bet before the deal, a dealt seat, and what is left afterwards."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.casino.players import Player
from bot.game import Move


@dataclass(frozen=True, slots=True)
class Bet:
    player: Player
    chips: int
    luck: str = ""
    keep_seat: bool = False
    """The player wants to be dealt into each following round without asking."""
    automatic: bool = False
    """A kept seat placed this bet, and its player has pressed nothing for this round."""
    from_queue: bool = False
    """The player had to wait for this seat, so the board mentions them when they get it."""
    rounds_played: int = 0
    """How many rounds the player has had since joining. A wait in the queue doesn't reset it."""


class Away(StrEnum):
    """Why the table stands on a player's hands without waiting for them."""

    LEFT = "left"
    TIMED_OUT = "timed out"
    NOT_SHOWN = "not shown"
    """The board could not be shown for a long time."""
    ASLEEP = "asleep"
    """The player ran out of time in an earlier round of the match, and has not acted since."""


@dataclass(frozen=True, slots=True)
class DealtSeat:
    bet: Bet
    rounds_in_a_row: int = 1
    away: Away | None = None
    hinted: bool = False
    """The player has had a hint for their coming decision."""
    early_move: Move | None = None
    """The move that the player has chosen ahead of their turn."""
    next_bet: int | None = None
    leaving: bool = False
    """The player finishes this round, and is not expected in the next."""

    @property
    def player(self) -> Player:
        return self.bet.player


@dataclass(frozen=True, slots=True)
class PastSeat:
    """A seat's result in the last round, which decides who has to give way to the queue."""

    player: Player
    next_bet: int
    net: int
    rounds_in_a_row: int
    rounds_played: int
    acted: bool
    """The player asked for that round or moved in it, which shows that they were present."""


@dataclass(frozen=True, slots=True)
class KeptSeat:
    """A promise to bet again. The chips are staked only when the next lobby opens."""

    player: Player
    chips: int
    rounds_played: int

    def as_bet(self) -> Bet:
        return Bet(
            self.player,
            self.chips,
            keep_seat=True,
            automatic=True,
            rounds_played=self.rounds_played,
        )


@dataclass(frozen=True, slots=True)
class Lineup:
    """Who wants to play in the next deal. `queue.py` says which of them get a seat."""

    bets: tuple[Bet, ...] = ()
    kept_seats: tuple[KeptSeat, ...] = ()
    expected: tuple[Player, ...] = ()
    """The last round's players, whose seats are held for them for a short while."""

    @property
    def players(self) -> tuple[Player, ...]:
        """Everyone who has a bet or a kept seat."""
        return (*(bet.player for bet in self.bets), *(seat.player for seat in self.kept_seats))

    @property
    def is_only_a_kept_seat(self) -> bool:
        """True if the only bet is a kept seat's. Such a bet is dealt only if its player asks."""
        return len(self.bets) == 1 and self.bets[0].automatic

    def bet_of(self, user: int) -> Bet | None:
        return next((bet for bet in self.bets if bet.player.id == user), None)

    def has_kept_seat(self, user: int) -> bool:
        return any(seat.player.id == user for seat in self.kept_seats)

    def expects(self, user: int) -> bool:
        return any(player.id == user for player in self.expected)

    def includes(self, user: int) -> bool:
        return bool(self.bet_of(user)) or self.has_kept_seat(user) or self.expects(user)

    def with_bet(self, bet: Bet) -> "Lineup":
        """Adds the bet. It takes the place of its player's earlier bet or kept seat."""
        user = bet.player.id
        bets = tuple(bet if other.player.id == user else other for other in self.bets)
        kept_seats = tuple(seat for seat in self.kept_seats if seat.player.id != user)
        return Lineup(bets if self.bet_of(user) else (*bets, bet), kept_seats, self.expected)

    def with_bets(self, bets: Iterable[Bet]) -> "Lineup":
        return replace(self, bets=tuple(bets))

    def without(self, user: int) -> "Lineup":
        return Lineup(
            tuple(bet for bet in self.bets if bet.player.id != user),
            tuple(seat for seat in self.kept_seats if seat.player.id != user),
            tuple(player for player in self.expected if player.id != user),
        )
