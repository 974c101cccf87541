"""What a player asks to bet, and the checks of that amount and of their luck word."""

import unicodedata
from enum import Enum, StrEnum, auto
from fractions import Fraction
from typing import NamedTuple

from bot.casino.refusals import BadBet, BadLuck
from bot.casino.settings import Settings
from bot.game.shoe import MAX_LUCK

ALL = Fraction(1)
_CONTROLS_AND_LINE_BREAKS = {"Cc", "Cs", "Zl", "Zp"}


class Word(Enum):
    """A typed bet that has no number. `amount_of` refuses a bad one, as it knows the limits."""

    LOWEST = auto()
    AMBIGUOUS = auto()
    UNREADABLE = auto()


Wanted = int | Fraction | Word
"""A number of chips, a share of the player's chips, or a word."""


class Scale(StrEnum):
    """A bet given by a button, as a change to the player's usual bet."""

    HALVE = "halve"
    DOUBLE = "double"

    def of(self, usual: int) -> int:
        return usual // 2 if self is Scale.HALVE else usual * 2


class BetRequest(NamedTuple):
    """What a player asked for. Whatever they left out stays as it is, or as it was last time."""

    amount: Wanted | None = None
    luck: str | None = None
    keep_seat: bool = False
    scale: Scale | None = None

    @property
    def is_empty(self) -> bool:
        return self == BetRequest()


class Budget(NamedTuple):
    """What a player could bet at a table. `chips` includes a bet that they have placed there."""

    last_bet: int | None
    chips: int
    settings: Settings


def amount_of(wanted: Wanted, chips: int, settings: Settings) -> int:
    """Returns the bet in chips, or refuses it if it is outside the limits or above `chips`."""
    amount: int | None
    if isinstance(wanted, Word):
        amount = settings.min_bet if wanted is Word.LOWEST else None
    elif isinstance(wanted, Fraction):
        share = int(chips * wanted)
        amount = min(share, settings.max_bet) if share <= chips else share
    else:
        amount = wanted
    if amount is None or not settings.min_bet <= amount <= min(settings.max_bet, chips):
        raise BadBet(amount, settings.min_bet, settings.max_bet, chips, wanted is Word.AMBIGUOUS)
    return amount


def within_limits(bet: int, chips: int, settings: Settings) -> int:
    """Returns the nearest bet that is allowed. Refuses if `chips` don't cover even the smallest."""
    return amount_of(max(min(bet, settings.max_bet, chips), settings.min_bet), chips, settings)


def parse_luck(text: str) -> str:
    """Refuses a line break, because the draw joins the players' luck words with one."""
    luck = text.strip()
    categories = set(map(unicodedata.category, luck))
    if len(luck) > MAX_LUCK or categories & _CONTROLS_AND_LINE_BREAKS:
        raise BadLuck
    return luck
