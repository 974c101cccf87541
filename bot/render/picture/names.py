"""Which of a player's names the font can draw."""

import unicodedata
from functools import lru_cache

from bot.render.picture.labels import TEXT_SIZES
from bot.render.picture.lettering import glyph

_PROBE_SIZE = TEXT_SIZES[0]
_NO_SUCH_LETTER = "\uffff"
_DEVANAGARI = range(0x900, 0x980)


def drawable_name(name: str, username: str) -> str:
    for choice in name, username:
        text = " ".join(unicodedata.normalize("NFC", choice).split())
        if text and all(map(_drawable, text)):
            return text
    return "Player"


@lru_cache(maxsize=4096)
def _drawable(letter: str) -> bool:
    if letter == " ":
        return True
    # Letters are set one by one, which is wrong for combining marks and for scripts that join.
    if unicodedata.category(letter)[0] in "MC" or ord(letter) in _DEVANAGARI:
        return False
    drawn, missing = (glyph(each, _PROBE_SIZE).mask for each in (letter, _NO_SUCH_LETTER))
    return bool(drawn.any()) and drawn.tobytes() != missing.tobytes()
