"""Bets and luck words, as people type them."""

import re
import unicodedata
from contextlib import suppress
from decimal import Decimal

from bot.casino.refusals import BadBet, BadLuck
from bot.casino.settings import Settings
from bot.game.shoe import MAX_LUCK

LONGEST_BET = 40
_WHOLE = re.compile(r"\d+|[1-9]\d{0,2}(,\d{3})+|[1-9]\d{0,2}( \d{3})+")
_THOUSANDS = re.compile(r"(\d+|\d*\.\d{1,2}|0?\.\d{3}) ?k")
# A thousand in some countries, and one in others.
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+( ?k)?|\d+,\d+ ?k")


def parse_bet(text: str, chips: int, settings: Settings) -> int:
    """The bet that `text` asks for, from a player who has `chips` to bet with."""
    # Pasted text can carry invisible format characters, such as a direction mark.
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    typed = " ".join(visible.lower().split())
    amount = _amount(typed, chips, settings.max_bet) if len(typed) <= LONGEST_BET else None
    if amount is None or not settings.min_bet <= amount <= min(settings.max_bet, chips):
        ambiguous = bool(_AMBIGUOUS.fullmatch(typed))
        raise BadBet(amount, settings.min_bet, settings.max_bet, chips, ambiguous)
    return amount


def usual_bet(last_bet: int | None, chips: int, settings: Settings) -> int:
    """The last bet, within today's limits, or else the minimum."""
    bet = max(min(last_bet or 0, settings.max_bet), settings.min_bet)
    return parse_bet(str(bet if bet <= chips else settings.min_bet), chips, settings)


def suggest_bets(text: str, last_bet: int | None, chips: int, settings: Settings) -> list[str]:
    """What was typed, if it is a bet, then other bets that begin like it. Each can be typed."""
    typed, low = text.strip().lower(), settings.min_bet
    usual = [str(n) for n in (last_bet or low, low, 5 * low, 10 * low, 25 * low)]
    bets = []
    for idea in [typed, *usual, "half", "all", typed + "0", typed + "00"]:
        with suppress(BadBet):
            amount = parse_bet(idea, chips, settings)
            if idea.startswith(typed):
                bets.append(idea if idea in ("half", "all") else f"{amount:,}")
    return list(dict.fromkeys(bets))


def parse_luck(text: str) -> str:
    """A line break would let two words pass for one in the draw."""
    luck = text.strip()
    if len(luck) > MAX_LUCK or any(unicodedata.category(c) in _NOT_IN_A_LINE for c in luck):
        raise BadLuck
    return luck


_NOT_IN_A_LINE = {"Cc", "Cs", "Zl", "Zp"}


def _amount(typed: str, chips: int, max_bet: int) -> int | None:
    if typed == "all":
        return min(chips, max_bet)
    if typed == "half":
        return min(chips // 2, max_bet)
    if _WHOLE.fullmatch(typed):
        return int(typed.replace(",", "").replace(" ", ""))
    if match := _THOUSANDS.fullmatch(typed):
        return int(Decimal(match[1]) * 1000)
    return None
