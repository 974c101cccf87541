"""What a hand is worth."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.game.cards import Card


class Score(NamedTuple):
    total: int
    soft: bool
    """An ace is counting 11, so the next card can't bust the hand."""

    @property
    def bust(self) -> bool:
        return self.total > 21


def score(cards: Iterable[Card]) -> Score:
    """Count every ace as 1, then one of them as 11 if that fits. Two never would."""
    values = [card.value for card in cards]
    total = sum(values)
    if 1 in values and total + 10 <= 21:
        return Score(total + 10, soft=True)
    return Score(total, soft=False)


def is_natural(cards: Sequence[Card]) -> bool:
    return len(cards) == 2 and score(cards).total == 21
