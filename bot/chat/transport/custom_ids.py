"""Converts a press to the id of a button or form, and back: `bj:Play:[12,3,"hit"]`.

An id holds the name of the press's class, and then its fields as a JSON list. Discord allows 100
characters. Renaming a press breaks the buttons on old results, which then get a reply that says
what to do. The boards of tables in play are redrawn at a start, and so get the new ids.
"""

import json
from string import ascii_letters
from typing import Any

from cattrs import Converter, UnstructureStrategy

from bot.coach.practice import Question
from bot.game import DECK
from bot.render import presses
from bot.render.presses import Press

_PREFIX = "bj"
_LARGEST_NUMBER = 2**63 - 1  # SQLite's
_TYPES = {
    name: value
    for name, value in vars(presses).items()
    if isinstance(value, type) and issubclass(value, Press)
}


def encode(press: Press) -> str:
    fields = [_converter.unstructure(value) for value in vars(press).values()]
    return f"{_PREFIX}:{type(press).__name__}:{_encoder.encode(fields)}"


def decode(custom_id: str) -> Press | None:
    """Returns None for an id that this version did not write."""
    try:
        _, name, fields = custom_id.split(":", 2)
        press = _converter.structure(json.loads(fields, parse_int=_read_number), _TYPES[name])
    except (ValueError, LookupError, TypeError, OverflowError):
        return None
    return press if encode(press) == custom_id else None


def _read_number(digits: str) -> int:
    if not 0 <= (number := int(digits)) <= _LARGEST_NUMBER:
        raise ValueError(digits)
    return number


def _write_question(question: Question) -> tuple[str, bool]:
    """Each card is one letter, so that even the longest hand fits in an id."""
    letters = [ascii_letters[card.index] for card in (question.upcard, *question.hand)]
    return "".join(letters), question.is_insurance


def _read_question(fields: Any, _: object) -> Question:
    letters, is_insurance = fields
    upcard, *hand = [DECK[ascii_letters.index(letter)] for letter in letters]
    return Question(tuple(hand), upcard, bool(is_insurance))


_encoder = json.JSONEncoder(separators=(",", ":"), check_circular=False)
_converter = Converter(unstruct_strat=UnstructureStrategy.AS_TUPLE, detailed_validation=False)
_converter.register_unstructure_hook(Question, _write_question)
_converter.register_structure_hook(Question, _read_question)
