"""What a hand is worth."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from bot.game.cards import Card


class Score(NamedTuple):
    total: int
    soft: bool
    """An ace is counting 11, so the next card can't bust the hand."""

    @property
    def bust(self) -> bool:
        return self.total > 21


_score = cache(Score)  # there are few scores, and looking one up is quicker than building it


def score(cards: Iterable[Card]) -> Score:
    """Count every ace as 1, then one of them as 11 if that fits. Two never would."""
    total, has_ace = 0, False
    for card in cards:
        total += card.value
        has_ace = has_ace or card.value == 1
    soft = has_ace and total + 10 <= 21
    return _score(total + 10 if soft else total, soft)


def is_natural(cards: Sequence[Card]) -> bool:
    return len(cards) == 2 and score(cards).total == 21
