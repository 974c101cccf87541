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

MAX_SEATS = 7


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
        shoe = replace(shoe, luck=tuple(luck))
        lap = len(bets) + 1
        for _ in range(2 * lap):
            _, shoe = shoe.draw()
        seats = tuple(Seat(bet, (Hand(shoe.drawn[n::lap], bet),)) for n, bet in enumerate(bets))
        dealt = Round(rules, shoe, shoe.drawn[lap - 1 :: lap], seats, Phase.INSURANCE)
        return dealt if dealt.upcard.is_ace else dealt._peek()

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
        noted = replace(self, actions=(*self.actions, Action(seat, move)))
        if self.turn is None:
            return noted._insure(seat, self.cost(seat, move))
        return noted._act(self.turn, move)._advance(seat)

    def _insure(self, seat: int, chips: int) -> "Round":
        answered = self._with_seat(seat, replace(self.seats[seat], insurance=chips), self.shoe)
        return answered if answered.to_act else answered._peek()

    def _peek(self) -> "Round":
        """Only an ace or a ten can hide a natural, so looking under any card is the same rule."""
        return replace(self, phase=Phase.OVER) if is_natural(self.dealer) else self._advance(0)

    def _act(self, turn: Turn, move: Move) -> "Round":
        hand = self.seats[turn.seat].hands[turn.hand]
        match move:
            case Move.HIT:
                return self._draw_to(turn, hand)
            case Move.DOUBLE:
                return self._draw_to(turn, replace(hand, stake=2 * hand.stake, ended_by=move))
            case Move.SPLIT:
                halves = [Hand((card,), hand.stake, from_split=True) for card in hand.cards]
                return self._with_hands(turn, halves, self.shoe)
            case _:
                return self._with_hands(turn, [replace(hand, ended_by=move)], self.shoe)

    def _advance(self, first_seat: int) -> "Round":
        """Move on to the next hand with a choice to make, or else let the dealer finish."""
        for n in range(first_seat, len(self.seats)):
            for at, hand in enumerate(self.seats[n].hands):
                if len(hand.cards) == 1:
                    return self._draw_to(Turn(n, at), hand)._advance(n)
                if not hand.done:
                    return replace(self, phase=Phase.PLAY, turn=Turn(n, at))
        cards, shoe = self.dealer, self.shoe
        if any(payouts.depends_on_dealer(hand) for seat in self.seats for hand in seat.hands):
            cards, shoe = dealer.play_out(cards, shoe, self.rules)
        return replace(self, dealer=cards, shoe=shoe, phase=Phase.OVER, turn=None)

    def _draw_to(self, turn: Turn, hand: Hand) -> "Round":
        card, shoe = self.shoe.draw()
        return self._with_hands(turn, [replace(hand, cards=(*hand.cards, card))], shoe)

    def _with_hands(self, turn: Turn, new: Sequence[Hand], shoe: Shoe) -> "Round":
        seat = self.seats[turn.seat]
        hands = (*seat.hands[: turn.hand], *new, *seat.hands[turn.hand + 1 :])
        return self._with_seat(turn.seat, replace(seat, hands=hands), shoe)

    def _with_seat(self, n: int, seat: Seat, shoe: Shoe) -> "Round":
        return replace(self, seats=(*self.seats[:n], seat, *self.seats[n + 1 :]), shoe=shoe)
