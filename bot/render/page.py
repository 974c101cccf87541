"""An embed and its buttons, as plain values."""

from collections.abc import Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple

LONGEST_DESCRIPTION = 4096


class Colour(IntEnum):
    FELT = 0x1F8B4C
    GOLD = 0xE3B341
    GREY = 0x80848E


class Page(NamedTuple):
    title: str
    description: str
    fields: tuple[tuple[str, str], ...] = ()
    footer: str = ""
    colour: Colour = Colour.FELT


class Style(Enum):
    MAIN = auto()
    GO = auto()
    PLAIN = auto()
    DANGER = auto()


class Button(NamedTuple):
    action: str
    label: str
    style: Style = Style.PLAIN
    enabled: bool = True
    row: int = 0
    value: int | None = None
    """What its press carries in place of the round's step."""
    extra: int = 0
    """A second number for its press to carry."""


def tabs(action: str, labels: Sequence[str], shown: int) -> list[Button]:
    """A button for each page of a message. A press carries the page's index."""
    return [
        Button(action, label, Style.MAIN if n == shown else Style.PLAIN, n != shown, value=n)
        for n, label in enumerate(labels)
    ]
