"""A player's hand, and the one function that says what may be done with it."""

from dataclasses import dataclass
from enum import StrEnum

from bot.game.cards import Card
from bot.game.rules import Rules
from bot.game.scoring import Score, is_natural, score

MAX_HANDS = 4


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    NO_INSURANCE = "no_insurance"


INSURANCE_MOVES = (Move.INSURE, Move.NO_INSURANCE)


@dataclass(frozen=True, slots=True)
class Hand:
    cards: tuple[Card, ...]
    stake: int
    from_split: bool = False
    ended_by: Move | None = None
    """Stand, double or surrender. A hand that ends by itself has none."""

    @property
    def score(self) -> Score:
        return score(self.cards)

    @property
    def natural(self) -> bool:
        return not self.from_split and is_natural(self.cards)

    @property
    def done(self) -> bool:
        split_ace = self.from_split and self.cards[0].is_ace and len(self.cards) == 2
        return self.ended_by is not None or split_ace or self.score.total >= 21


def legal_moves(hand: Hand, rules: Rules, hands_held: int = 1) -> tuple[Move, ...]:
    if hand.done:
        return ()
    moves = [Move.HIT, Move.STAND]
    if len(hand.cards) == 2:
        if rules.double_after_split or not hand.from_split:
            moves.append(Move.DOUBLE)
        if hand.cards[0].value == hand.cards[1].value and hands_held < MAX_HANDS:
            moves.append(Move.SPLIT)
        if rules.surrender and not hand.from_split:
            moves.append(Move.SURRENDER)
    return tuple(moves)
