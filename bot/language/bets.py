"""Reads bets as people type them: in their own language, or in English if that is unambiguous."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import regex  # type: ignore[import-untyped]

from bot.casino.bets import ALL, Wanted, Word, amount_of
from bot.casino.refusals import BadBet
from bot.casino.settings import Settings
from bot.language import ENGLISH, NP_, Language
from bot.language.characters import without_marks

LONGEST_BET = 40

# Translators: This and the others of its context are lists, with commas between, of what a player
# may type as a bet. Case, accents, spaces and hyphens don't matter, and the English words work
# too. This one is for all their chips, and the bot suggests its first word.
_ALL = NP_("typed", "all, all in, everything, max, maximum, max bet")
# Translators: The bot suggests the first word.
_HALF = NP_("typed", "half, 1/2")
_THIRD = NP_("typed", "third, 1/3")
_QUARTER = NP_("typed", "quarter, 1/4")
_LOWEST = NP_("typed", "min, minimum, min bet")
_THOUSAND = NP_("typed", "k, thousand, grand")
_MILLION = NP_("typed", "m, mil, million")
# Translators: A thousand million.
_BILLION = NP_("typed", "b, billion")
# Translators: English words that are another amount in your language, so that a bet with one is
# refused. Write "billion" if that is a million million to you, and otherwise a dash.
_FALSE_FRIENDS = NP_("typed", "(words that mislead)")
_PERCENT = NP_("typed", "%, percent")
# Translators: As in "a grand" and "a quarter".
_ONE = NP_("typed", "a, an, one")
# Translators: Words before the amount, which are ignored.
_BEFORE = NP_("typed", "bet, I bet")
# Translators: Words after the amount, which are ignored. Give each form that follows a number.
_AFTER = NP_(
    "typed",
    "chip, chips, of chips, my chips, of my chips, coin, coins, dollar, dollars, euro, euros, "
    "pound, pounds, bucks",
)

_SHARES = {_ALL: ALL, _HALF: Fraction(1, 2), _THIRD: Fraction(1, 3), _QUARTER: Fraction(1, 4)}
_SCALES = {_THOUSAND: 10**3, _MILLION: 10**6, _BILLION: 10**9}
_PER_CENT = Fraction(1, 100)
_SIGN = r"(?:r|us|a|c)?\$|\p{Currency_Symbol}|🪙|💰"
_APOSTROPHE = regex.compile(
    r"[\p{Initial_Punctuation}\p{Final_Punctuation}\N{ARABIC THOUSANDS SEPARATOR}]"
)
_DASH = regex.compile(r"\p{Dash}")
_AMOUNT = re.compile(r"([\d.,' ]*\d) ?(\D*)")
_NUMBERS = {
    decimal: re.compile(
        rf"(?P<whole>\d*|[1-9]\d{{0,2}}([{group} '])\d{{3}}(?:\2\d{{3}})*)"
        rf"(?:[{decimal}](?P<part>\d{{1,3}}))?"
    )
    for group, decimal in (",.", ".,")
}
# A number such as "1.000" or "1,000", which is a thousand in some countries and one in others.
_ONE_MARK = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")


class _Vocabulary(NamedTuple):
    words: dict[str, Wanted]
    units: dict[str, int | Fraction]
    misleading: set[str]
    one: re.Pattern[str]
    padded_amount: regex.Pattern[str]
    """Matches an amount with what people put around it, as in "bet $50" or "50 chips!"."""


def read_bet(text: str, language: Language) -> Wanted:
    own, typed = _vocabulary(language), _folded(text)
    if len(typed) > LONGEST_BET or not (padded_amount := own.padded_amount.fullmatch(typed)):
        return Word.UNREADABLE
    bare = padded_amount[1]
    for words in map(_joined, (typed, bare, own.one.sub("", bare))):
        if words in own.words:
            return own.words[words]
    parts = _AMOUNT.fullmatch(own.one.sub("1 ", bare))
    if parts is None:
        return Word.UNREADABLE
    digits, unit = parts[1], _joined(parts[2])
    if unit in own.misleading:
        return Word.AMBIGUOUS
    if unit and unit not in own.units:
        return Word.UNREADABLE
    if isinstance(number := _number(digits, bool(unit), language), Word):
        return number
    amount = number * own.units.get(unit, 1)
    if own.units.get(unit) == _PER_CENT:
        return amount
    return int(amount) if amount.denominator == 1 else Word.UNREADABLE


def share_words(language: Language) -> dict[str, str]:
    """Returns the words for a message's `{half}` and `{all}` placeholders."""
    return {"half": _listed(language, _HALF)[0], "all": _listed(language, _ALL)[0]}


def suggest_bets(
    text: str, language: Language, last_bet: int | None, chips: int, settings: Settings
) -> list[str]:
    """Returns the typed text if it is a valid bet, then other valid bets that begin with it."""
    typed, low = _folded(text), settings.min_bet
    shares = {_folded(word): word for word in share_words(language).values()}
    usual = [str(n) for n in (last_bet or low, low, 5 * low, 10 * low, 25 * low)]
    bets = []
    for idea in [typed, *usual, *shares, typed + "0", typed + "00"]:
        with suppress(BadBet):
            amount = amount_of(read_bet(idea, language), chips, settings)
            if idea.startswith(typed):
                bets.append(shares.get(idea) or language.number(amount))
    return list(dict.fromkeys(bets))


def _number(digits: str, has_unit: bool, language: Language) -> Fraction | Word:
    if one_mark := _ONE_MARK.fullmatch(digits):
        in_groups = one_mark[1] == language.group_mark and not has_unit
        return Fraction(re.sub(r"\D", "", digits)) if in_groups else Word.AMBIGUOUS
    # Apart from that case, no number has one value with a decimal point and another with a comma.
    for decimal, form in _NUMBERS.items():
        if match := form.fullmatch(digits):
            whole, part = re.sub(r"\D", "", match["whole"]), match["part"] or ""
            if decimal not in (ENGLISH.decimal_mark, language.decimal_mark):
                return Word.AMBIGUOUS
            if has_unit or part in ("", "00"):
                return Fraction(int(whole + part), 10 ** len(part))
    return Word.UNREADABLE


@cache
def _vocabulary(language: Language) -> _Vocabulary:
    """Merges the language's words with English.

    The language wins a clash: `mil` is a thousand in Spanish.
    """
    words: dict[str, Wanted] = {}
    units: dict[str, int | Fraction] = {}
    for each in (ENGLISH, language):
        for message, share in _SHARES.items():
            words |= dict.fromkeys(_keys(each, message), share)
        words |= dict.fromkeys(_keys(each, _LOWEST), Word.LOWEST)
        units |= dict.fromkeys(_keys(each, _PERCENT), _PER_CENT)
        for message, scale in _SCALES.items():
            units |= dict.fromkeys(_keys(each, message), scale)
    # "mil" and "tausend" need no "a" before them.
    words |= {word: 10**3 for word in _keys(language, _THOUSAND) if len(word) > 2}

    def any_of(message: str) -> str:
        listed = map(_folded, _listed(ENGLISH, message) + _listed(language, message))
        return "|".join(map(re.escape, sorted(listed, key=len, reverse=True)))

    before = rf"¡?(?:(?:{any_of(_BEFORE)}) ?[:=]? ?)?(?:(?:{_SIGN}) ?)?"
    # A word counts only as a whole, and not as the end of another.
    after = rf"(?: ?(?:{_SIGN}|(?<![^\W\d])(?:{any_of(_AFTER)})))?[ !]*"
    return _Vocabulary(
        words,
        units,
        set(_keys(language, _FALSE_FRIENDS)) - {""},
        re.compile(rf"^(?:{any_of(_ONE)}) "),
        regex.compile(f"{before}(.*?){after}"),
    )


def _listed(language: Language, message: str) -> list[str]:
    return [word.strip() for word in language.context("typed", message).split(",")]


def _keys(language: Language, message: str) -> Iterable[str]:
    return (_joined(_folded(word)) for word in _listed(language, message))


def _folded(text: str) -> str:
    """Removes what differs between keyboards: case, accents, width, and invisible marks."""
    # The dotless i of Turkish becomes an ordinary one only by way of its capital.
    letters = without_marks("".join(map(_plain_form, text))).upper().casefold()
    return " ".join(_DASH.sub("-", _APOSTROPHE.sub("'", letters)).split())


def _plain_form(character: str) -> str:
    """Converts any script's digit to ASCII, and a styled or accented letter to its parts."""
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    # Other numerals stay as they are, or "10²" would be read as 102.
    return character if character.isnumeric() else unicodedata.normalize("NFKD", character)


def _joined(words: str) -> str:
    return re.sub(r"[ _-]|\.$", "", words)
