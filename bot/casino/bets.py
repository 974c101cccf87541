"""What a player wants to bet, and their luck word."""

import unicodedata
from enum import Enum, auto
from fractions import Fraction

from bot.casino.refusals import BadBet, BadLuck, BetRaised
from bot.casino.settings import Settings
from bot.game.shoe import MAX_LUCK

ALL = Fraction(1)
_NOT_IN_A_LINE = {"Cc", "Cs", "Zl", "Zp"}


class Word(Enum):
    """A typed bet that has no number. A bad one is refused here, where the limits are known."""

    LOWEST = auto()
    AMBIGUOUS = auto()
    UNREADABLE = auto()


Wanted = int | Fraction | Word
"""So many chips, or that share of the player's."""


def amount_of(wanted: Wanted, chips: int, settings: Settings) -> int:
    """For a player who has `chips` to bet with."""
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


def usual_bet(last_bet: int | None, chips: int, settings: Settings) -> int:
    """The last bet or, if that can't be, the largest or the smallest. Never more than it."""
    if last_bet and last_bet < settings.min_bet <= chips:
        raise BetRaised(last_bet, settings.min_bet)
    bet = max(min(last_bet or 0, settings.max_bet), settings.min_bet)
    return amount_of(bet if bet <= chips else settings.min_bet, chips, settings)


def parse_luck(text: str) -> str:
    """A line break would let two words pass for one in the draw."""
    luck = text.strip()
    if len(luck) > MAX_LUCK or any(unicodedata.category(c) in _NOT_IN_A_LINE for c in luck):
        raise BadLuck
    return luck
