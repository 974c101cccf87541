"""A round of the game together with the people who play it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.casino.players import Player
from bot.casino.table.seats import DealtSeat
from bot.coach.splits import MOST_SPARE_BETS
from bot.game import Move, Round


class Decided(StrEnum):
    """How a move was chosen. The values are stored in the records of rounds."""

    UNAIDED = "alone"
    HINTED = "hinted"
    FORCED = "forced"
    """The table made the move for a player who was away."""


class MoveInfo(NamedTuple):
    """What the coach needs to know about a move, beyond the cards."""

    how: Decided
    could_pay: bool
    spare_bets: int = MOST_SPARE_BETS
    """How many more bets the player could have covered after a split."""


@dataclass(frozen=True, slots=True)
class DealtRound:
    round: Round
    seats: tuple[DealtSeat, ...]
    move_info: tuple[MoveInfo, ...] = ()
    """One entry for each of the round's moves."""
    latest_from: int = 0
    """The index of the first move that the latest action made. The board reports from there on."""

    @property
    def step(self) -> int:
        """The number of moves made so far."""
        return len(self.move_info)

    @property
    def to_act(self) -> tuple[Player, ...]:
        return tuple(self.seats[n].player for n in self.round.to_act)

    @property
    def seats_that_moved(self) -> set[int]:
        """The seats whose players have made a move of their own."""
        moves = zip(self.round.actions, self.move_info, strict=True)
        return {action.seat for action, info in moves if info.how is not Decided.FORCED}

    def index_of(self, user: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.player.id == user), None)

    def seat_of(self, user: int) -> DealtSeat | None:
        return next((seat for seat in self.seats if seat.player.id == user), None)

    def net(self, n: int) -> int:
        """Returns what a seat won or lost. The round must be over."""
        return self.round.payout(n) - self.round.seats[n].staked

    def stakes(self) -> list[tuple[int, int]]:
        """Returns each user with the chips that they have staked on this round."""
        seats = zip(self.seats, self.round.seats, strict=True)
        return [(seat.player.id, hands.staked) for seat, hands in seats]

    def with_seat(self, n: int, seat: DealtSeat) -> "DealtRound":
        return replace(self, seats=(*self.seats[:n], seat, *self.seats[n + 1 :]))

    def with_move(self, n: int, move: Move, info: MoveInfo) -> "DealtRound":
        """Plays the move, which uses up the seat's hint and its early move."""
        seat, move_info = self.seats[n], (*self.move_info, info)
        moved = DealtRound(self.round.play(n, move), self.seats, move_info, self.latest_from)
        if seat.hinted or seat.early_move:
            return moved.with_seat(n, replace(seat, hinted=False, early_move=None))
        return moved
