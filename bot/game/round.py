"""A round at a table: a round and a move give a new round, or a `MoveError`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from bot.game import dealer, payouts
from bot.game.cards import Card
from bot.game.hand import INSURANCE_MOVES, Hand, Move, legal_moves
from bot.game.rules import Rules
from bot.game.scoring import is_natural
from bot.game.shoe import Shoe

MAX_SEATS = 10


class MoveError(Exception):
    """The rules refuse the move."""


class RoundOver(MoveError):
    pass


class OutOfTurn(MoveError):
    pass


class IllegalMove(MoveError):
    pass


class Phase(Enum):
    INSURANCE = auto()
    PLAY = auto()
    OVER = auto()


class Action(NamedTuple):
    seat: int
    move: Move


class Turn(NamedTuple):
    seat: int
    hand: int


@dataclass(frozen=True, slots=True)
class Seat:
    bet: int
    hands: tuple[Hand, ...]
    insurance: int | None = None
    """The chips on insurance: 0 if declined, None if not answered or never offered."""

    @property
    def staked(self) -> int:
        return sum(hand.stake for hand in self.hands) + (self.insurance or 0)


@dataclass(frozen=True, slots=True)
class Round:
    rules: Rules
    shoe: Shoe
    dealer: tuple[Card, ...]
    """The upcard, the hole card, then any draws. Players see `dealer_shown`."""
    seats: tuple[Seat, ...]
    phase: Phase
    turn: Turn | None = None
    actions: tuple[Action, ...] = ()

    @staticmethod
    def deal(rules: Rules, shoe: Shoe, bets: Sequence[int], luck: Iterable[str] = ()) -> "Round":
        """One card to each seat and the upcard, then one more each and the hole card."""
        if not 1 <= len(bets) <= MAX_SEATS or min(bets) < 1:
            raise ValueError(f"a round needs 1 to {MAX_SEATS} bets of at least one chip")
        lap = len(bets) + 1
        shoe = Shoe(shoe.decks, shoe.seed, shoe.start, shoe.cards, tuple(luck), shoe.drawn)
        shoe = shoe.after_drawing(2 * lap)
        seats = [Seat(bet, (Hand(shoe.drawn[n::lap], bet),)) for n, bet in enumerate(bets)]
        return _advance(rules, shoe, shoe.drawn[lap - 1 :: lap], seats)

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def upcard(self) -> Card:
        return self.dealer[0]

    @property
    def dealer_shown(self) -> tuple[Card, ...]:
        return self.dealer if self.over else self.dealer[:1]

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that the round is waiting for."""
        if self.phase is Phase.INSURANCE:
            return tuple(n for n, seat in enumerate(self.seats) if seat.insurance is None)
        return (self.turn.seat,) if self.turn else ()

    def hand_in_play(self, seat: int) -> Hand:
        """The hand that the seat is deciding on, or else its first."""
        at = self.turn.hand if self.turn and self.turn.seat == seat else 0
        return self.seats[seat].hands[at]

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        if seat not in self.to_act:
            return ()
        if self.phase is Phase.INSURANCE:
            return INSURANCE_MOVES
        return legal_moves(self.hand_in_play(seat), self.rules, len(self.seats[seat].hands))

    def coming_moves(self, seat: int) -> tuple[Move, ...]:
        """Returns the seat's legal moves now, or those that it will have when its turn comes."""
        if self.turn is None or seat in self.to_act:
            return self.legal_moves(seat)
        return legal_moves(self.hand_in_play(seat), self.rules)

    def cost(self, seat: int, move: Move) -> int:
        """The extra stake that a move takes."""
        if move is Move.INSURE:
            return payouts.insurance_cost(self.seats[seat].bet)
        return self.seats[seat].bet if move in (Move.DOUBLE, Move.SPLIT) else 0

    def payout(self, seat: int) -> int:
        """All that comes back to a seat, stakes included."""
        if not self.over:
            raise ValueError("the round is not over")
        held = self.seats[seat]
        hands = sum(payouts.payout(hand, self.dealer, self.rules) for hand in held.hands)
        return hands + payouts.insurance_payout(held.insurance or 0, self.dealer)

    def play(self, seat: int, move: Move) -> "Round":
        if self.over:
            raise RoundOver("the round is over")
        if seat not in self.to_act:
            raise OutOfTurn("it is not this seat's turn")
        if move not in self.legal_moves(seat):
            raise IllegalMove(f"{move} is not allowed on this hand")
        seats, shoe = list(self.seats), self.shoe
        if self.turn is None:
            seats[seat] = replace(seats[seat], insurance=self.cost(seat, move))
        else:
            seats[seat], shoe = _act(seats[seat], self.turn.hand, move, shoe)
        return _advance(self.rules, shoe, self.dealer, seats, (*self.actions, Action(seat, move)))


def _act(seat: Seat, at: int, move: Move, shoe: Shoe) -> tuple[Seat, Shoe]:
    hand = seat.hands[at]
    if move is Move.SPLIT:
        halves = [Hand((card,), hand.stake, from_split=True) for card in hand.cards]
        return _with_hands(seat, at, *halves), shoe
    cards = hand.cards
    if move in (Move.HIT, Move.DOUBLE):
        card, shoe = shoe.draw()
        cards += (card,)
    stake = 2 * hand.stake if move is Move.DOUBLE else hand.stake
    ended_by = None if move is Move.HIT else move
    return _with_hands(seat, at, Hand(cards, stake, hand.from_split, ended_by)), shoe


def _with_hands(seat: Seat, at: int, *new: Hand) -> Seat:
    return Seat(seat.bet, (*seat.hands[:at], *new, *seat.hands[at + 1 :]), seat.insurance)


def _advance(
    rules: Rules,
    shoe: Shoe,
    dealt: tuple[Card, ...],
    seats: list[Seat],
    actions: tuple[Action, ...] = (),
) -> Round:
    """Go on to the next choice that a player has to make, or else let the dealer finish."""
    if dealt[0].is_ace and any(seat.insurance is None for seat in seats):
        return Round(rules, shoe, dealt, tuple(seats), Phase.INSURANCE, None, actions)
    # Only an ace or a ten can hide a natural, so peeking under any card is the same rule.
    if is_natural(dealt):
        return Round(rules, shoe, dealt, tuple(seats), Phase.OVER, None, actions)
    for n in range(len(seats)):
        for at in range(len(seats[n].hands)):
            if len(seats[n].hands[at].cards) == 1:  # half of a split, whose turn has come
                seats[n], shoe = _act(seats[n], at, Move.HIT, shoe)
            if not seats[n].hands[at].done:
                return Round(rules, shoe, dealt, tuple(seats), Phase.PLAY, Turn(n, at), actions)
    if any(payouts.depends_on_dealer(hand) for seat in seats for hand in seat.hands):
        dealt, shoe = dealer.play_out(dealt, shoe, rules)
    return Round(rules, shoe, dealt, tuple(seats), Phase.OVER, None, actions)
