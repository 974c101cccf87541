"""Cleans and compares what people type, in any script, by the properties that Unicode gives it."""

import unicodedata

import regex  # type: ignore[import-untyped]

# Unicode counts the last two as ordinary symbols. No property says that they are drawn as a gap.
_VISIBLE = regex.compile(
    r"[^\p{Default_Ignorable_Code_Point}\p{White_Space}\p{Other}\p{Mark}"
    r"\N{BRAILLE PATTERN BLANK}\N{MUSICAL SYMBOL NULL NOTEHEAD}]"
)
_CONTROL = regex.compile(r"(?V1)[\p{Other}--\p{Join_Control}--\p{Emoji_Component}]")
_IGNORABLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Format}]")
_MARK = regex.compile(r"\p{Mark}")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=Right_To_Left}\p{Bidi_Class=Arabic_Letter}]")


def is_blank(text: str) -> bool:
    """True if the text has nothing to see. A combining mark with no letter counts as nothing."""
    return _VISIBLE.search(text) is None


def has_right_to_left(text: str) -> bool:
    return _RIGHT_TO_LEFT.search(text) is not None


def without_controls(text: str) -> str:
    """Returns the text on one line, without control, private or unassigned characters.

    It keeps the invisible characters that emoji and scripts such as Persian are spelled with.
    """
    return str(_CONTROL.sub("", " ".join(text.split())))


def without_marks(text: str) -> str:
    """Removes combining marks, and the characters that take up no room."""
    return str(_MARK.sub("", _IGNORABLE.sub("", text)))


def comparable(text: str) -> str:
    """Returns the text without its differences of case, style, spacing and invisible characters."""
    folded = unicodedata.normalize("NFKC", _IGNORABLE.sub("", text)).casefold()
    return "".join(char for char in folded if _VISIBLE.match(char) or _MARK.match(char))
