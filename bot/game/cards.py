"""The 52 cards."""

from dataclasses import dataclass, field
from enum import StrEnum


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"


class Rank(StrEnum):
    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"


@dataclass(frozen=True, slots=True)
class Card:
    rank: Rank
    suit: Suit
    value: int = field(init=False, repr=False, compare=False)
    """An ace is 1 here; `score` decides when it counts 11."""
    index: int = field(init=False, repr=False, compare=False)
    """The card's place in a sorted deck."""

    def __post_init__(self) -> None:
        place = list(Rank).index(self.rank)
        object.__setattr__(self, "value", min(place + 1, 10))
        object.__setattr__(self, "index", list(Suit).index(self.suit) * len(Rank) + place)

    @staticmethod
    def parse(text: str) -> "Card":
        """Read a rank followed by a suit, such as `AS` or `10H`."""
        try:
            return _BY_NAME[text.strip().upper()]
        except KeyError:
            raise ValueError(f"{text!r} is not a card; write one like AS or 10H") from None

    @property
    def is_ace(self) -> bool:
        return self.value == 1

    def __str__(self) -> str:
        return self.rank + self.suit


DECK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
_BY_NAME = {str(card): card for card in DECK}
