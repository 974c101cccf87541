"""Bets and luck words, as people type them."""

import re
import unicodedata
from contextlib import suppress
from fractions import Fraction

from bot.casino.refusals import BadBet, BadLuck, BetRaised
from bot.casino.settings import Settings
from bot.game.shoe import MAX_LUCK

LONGEST_BET = 40
_SIGN = r"(?:r|us|a|c)?\$|[€£¥₹₽₩¢]|🪙|💰"
# What people put around the amount: "bet $50", "50 chips!".
_DRESSED = re.compile(
    rf"(?:(?:i )?bet ?[:=]? ?)?(?:(?:{_SIGN}) ?)?(.*?)"
    rf"(?:\.00)?(?: ?(?:{_SIGN}|(?:of )?(?:my )?chips?|coins?|dollars?|euros?|pounds?|bucks))?!*"
)
_WHOLE = re.compile(r"\d+|[1-9]\d{0,2}([, '])\d{3}(\1\d{3})*")
_FRACTION = r"\d+|\d*\.\d{1,2}|0?\.\d{3}"
_SCALED = re.compile(rf"({_FRACTION}|a ) ?(k|thousand|grand|m|mil|million|b|billion)")
_SHARE = re.compile(rf"({_FRACTION}) ?(?:%|percent)")
_SCALES = dict.fromkeys(["k", "thousand", "grand"], 10**3)
_SCALES |= dict.fromkeys(["m", "mil", "million"], 10**6) | dict.fromkeys(["b", "billion"], 10**9)
_SHARES = dict.fromkeys(["all", "allin", "everything", "max", "maximum", "maxbet"], Fraction(1))
_SHARES |= dict.fromkeys(["half", "1/2"], Fraction(1, 2))
_SHARES |= dict.fromkeys(["third", "1/3"], Fraction(1, 3))
_SHARES |= dict.fromkeys(["quarter", "1/4"], Fraction(1, 4))
_PHONE_KEYBOARD = str.maketrans("’‘％＄ｋＫｍＭ，．", "''%$kkmm,.")
_LOWEST = {"min", "minimum", "minbet"}
# A thousand in some countries, and one in others.
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+( ?[km])?|\d+,\d+ ?[km%]")


def parse_bet(text: str, chips: int, settings: Settings) -> int:
    """The bet that `text` asks for, from a player who has `chips` to bet with."""
    # Pasted text can carry invisible format characters, such as a direction mark.
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    typed = " ".join(visible.translate(_PHONE_KEYBOARD).lower().split())
    bare = match[1] if len(typed) <= LONGEST_BET and (match := _DRESSED.fullmatch(typed)) else ""
    amount = _amount(bare, chips, settings)
    if amount is None or not settings.min_bet <= amount <= min(settings.max_bet, chips):
        ambiguous = bool(_AMBIGUOUS.fullmatch(bare))
        raise BadBet(amount, settings.min_bet, settings.max_bet, chips, ambiguous)
    return amount


def usual_bet(last_bet: int | None, chips: int, settings: Settings) -> int:
    """The last bet or, if that can't be, the largest or the smallest. Never more than it."""
    if last_bet and last_bet < settings.min_bet <= chips:
        raise BetRaised(last_bet, settings.min_bet)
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


def _amount(typed: str, chips: int, settings: Settings) -> int | None:
    word = re.sub(r"^an? |[ _-]", "", typed)
    if word in _LOWEST:
        return settings.min_bet
    if word in _SHARES:
        return min(int(chips * _SHARES[word]), settings.max_bet)
    if match := _SHARE.fullmatch(typed):
        share = int(chips * Fraction(match[1]) / 100)
        return min(share, settings.max_bet) if share <= chips else share
    if _WHOLE.fullmatch(typed):
        return int(re.sub(r"\D", "", typed))
    if match := _SCALED.fullmatch(typed):
        amount = Fraction(match[1].replace("a", "1")) * _SCALES[match[2]]
        return int(amount) if amount.denominator == 1 else None
    return None
