"""The rules of a tournament: its terms, scores and prizes. Each entrant plays their own hands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.match.match import MIN_BET

FEWEST_HANDS, USUAL_HANDS, MOST_HANDS = 5, 10, 50
USUAL_HOURS, MOST_HOURS = 24, 168
PRIZE_PERCENTS = (50, 30, 20)
RANKED_ENTRANTS = 3
"""With fewer entrants than this, a win doesn't count in the rankings."""


class Repeat(StrEnum):
    NEVER = "never"
    DAILY = "daily"
    WEEKLY = "weekly"

    @property
    def days(self) -> int:
        return {Repeat.NEVER: 0, Repeat.DAILY: 1, Repeat.WEEKLY: 7}[self]


@dataclass(frozen=True, slots=True)
class Terms:
    """What a manager has chosen."""

    hands: int = USUAL_HANDS
    hours: int = USUAL_HOURS
    prize: int = 0
    repeat: Repeat = Repeat.NEVER

    @property
    def most_hours(self) -> int:
        """A tournament must close before its repeat opens."""
        return 24 * self.repeat.days or MOST_HOURS


def score(stack: int, hands_left: int) -> int:
    """Each unplayed hand costs the smallest bet, so that stopping early gains nothing.

    A score can be negative. With a floor, most entrants of a long tournament would tie on it.
    """
    return stack - MIN_BET * hands_left


def ranks(scores: Sequence[int]) -> list[int]:
    """Returns the rank of each score. The scores come highest first, and ties share a rank."""
    first_at: dict[int, int] = {}
    return [first_at.setdefault(each, n) for n, each in enumerate(scores, start=1)]


def prizes(prize: int, ranked: Sequence[int]) -> list[int]:
    """Returns the prize for each rank. Those who tie share the places that they fill.

    A fraction of a chip is not paid, and nor is the share of a place that nobody fills.
    """
    tied = Counter(ranked)
    return [
        prize * sum(PRIZE_PERCENTS[rank - 1 : rank - 1 + tied[rank]]) // (100 * tied[rank])
        for rank in ranked
    ]
