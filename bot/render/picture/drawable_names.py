"""Reduces a player's name to the characters that the font can draw."""

import unicodedata
from functools import lru_cache

import regex  # type: ignore[import-untyped]

from bot.language import characters
from bot.render.picture.labels import TEXT_SIZES
from bot.render.picture.lettering import glyph

_PROBE_SIZE = TEXT_SIZES[0]
_NO_SUCH_LETTER = "\uffff"
# Letters are drawn one at a time, which garbles combining marks and scripts that join or reorder.
_STANDS_ALONE = regex.compile(
    r"(?V1)[[\p{Latin}\p{Greek}\p{Cyrillic}\p{Common}]--\p{Mark}--\p{Other}]"
)
# These letters have no plain form in Unicode's normalisation, but their names give it.
_ENCLOSED_LETTER = regex.compile(r"NEGATIVE (?:CIRCLED|SQUARED) LATIN CAPITAL LETTER (\w)")
_EMPTY_BRACKETS = regex.compile(r"\p{Open_Punctuation}\s*\p{Close_Punctuation}")


@lru_cache(maxsize=1024)
def drawable_name(name: str, username: str) -> str:
    """Returns what can be drawn of the name, or else of the username. It may be empty."""
    return _undecorated(name) or _undecorated(username)


def _undecorated(name: str) -> str:
    """Removes what the font can't draw. Returns "" if that leaves no letter to know the name by."""
    folded = unicodedata.normalize("NFC", "".join(map(_folded, characters.without_controls(name))))
    words = characters.without_marks(folded).split()
    if all(map(_drawable, "".join(words))):
        return " ".join(words)
    kept = " ".join(map(_drawable_part, words))
    if not any(map(str.isalpha, kept)):
        return ""
    return " ".join(_EMPTY_BRACKETS.sub("", kept).split())


def _drawable_part(word: str) -> str:
    """Puts spaces for what can't be drawn. Returns "" if that is half of the letters or more."""
    kept = "".join(each if _drawable(each) else " " for each in word)
    letters, letters_kept = (sum(map(str.isalpha, each)) for each in (word, kept))
    return "" if letters and 2 * letters_kept <= letters else kept


def _folded(character: str) -> str:
    """Converts a styled letter to a plain one. A sign that the font has, such as ™, is kept."""
    if enclosed := _ENCLOSED_LETTER.fullmatch(unicodedata.name(character, "")):
        return str(enclosed[1])
    plain = unicodedata.normalize("NFKC", character)
    styled = character.isalpha() or not _drawable(character)
    return plain if styled and all(map(_drawable, plain)) else character


@lru_cache(maxsize=4096)
def _drawable(letter: str) -> bool:
    if letter == " ":
        return True
    if not _STANDS_ALONE.match(letter):
        return False
    drawn, missing = (glyph(each, _PROBE_SIZE).mask for each in (letter, _NO_SUCH_LETTER))
    return bool(drawn.any()) and drawn.tobytes() != missing.tobytes()
