"""The rules in which one table differs from another."""

from dataclasses import dataclass

MAX_DECKS = 8
NATURAL_ODDS = {"3:2": (3, 2), "6:5": (6, 5)}


@dataclass(frozen=True, slots=True)
class Rules:
    decks: int = 6
    hits_soft_17: bool = False
    blackjack_pays: str = "3:2"
    double_after_split: bool = True
    surrender: bool = True

    def __post_init__(self) -> None:
        if not 1 <= self.decks <= MAX_DECKS:
            raise ValueError(f"decks must be from 1 to {MAX_DECKS}")
        if self.blackjack_pays not in NATURAL_ODDS:
            raise ValueError(f"blackjack_pays must be {' or '.join(NATURAL_ODDS)}")
