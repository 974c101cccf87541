"""Reduces a player's name to the characters that the font can draw."""

import re
import unicodedata
from functools import lru_cache

from bot.render.picture.labels import TEXT_SIZES
from bot.render.picture.lettering import glyph

_PROBE_SIZE = TEXT_SIZES[0]
_NO_SUCH_LETTER = "\uffff"
_DEVANAGARI = range(0x900, 0x980)
_ENCLOSED_LETTER = re.compile(r"NEGATIVE (?:CIRCLED|SQUARED) LATIN CAPITAL LETTER (\w)")
_EMPTY_BRACKETS = re.compile(r"\(\s*\)|\[\s*\]|\{\s*\}")


@lru_cache(maxsize=1024)
def drawable_name(name: str, username: str) -> str:
    """Returns what can be drawn of the name, or else of the username. It may be empty."""
    return _undecorated(name) or _undecorated(username)


def _undecorated(name: str) -> str:
    """Removes what the font can't draw. Returns "" if only punctuation would be left."""
    folded = unicodedata.normalize("NFC", "".join(map(_folded, " ".join(name.split()))))
    if all(map(_drawable, folded)):
        return folded.strip()
    visible = [each for each in folded if not _is_mark_or_control(each)]
    kept = "".join(each if _drawable(each) else " " for each in visible)
    if not any(map(str.isalnum, kept)):
        return ""
    return " ".join(_EMPTY_BRACKETS.sub("", kept).split())


def _folded(character: str) -> str:
    """Converts a styled letter to a plain one. A sign that the font has, such as ™, is kept."""
    if enclosed := _ENCLOSED_LETTER.fullmatch(unicodedata.name(character, "")):
        return enclosed[1]
    plain = unicodedata.normalize("NFKC", character)
    styled = character.isalpha() or not _drawable(character)
    return plain if styled and all(map(_drawable, plain)) else character


def _is_mark_or_control(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] == "M" or category in ("Cc", "Cf")


@lru_cache(maxsize=4096)
def _drawable(letter: str) -> bool:
    if letter == " ":
        return True
    # Letters are drawn one at a time, which garbles combining marks and scripts that join.
    if unicodedata.category(letter)[0] in "MC" or ord(letter) in _DEVANAGARI:
        return False
    drawn, missing = (glyph(each, _PROBE_SIZE).mask for each in (letter, _NO_SUCH_LETTER))
    return bool(drawn.any()) and drawn.tobytes() != missing.tobytes()
