"""An embed and its buttons, as plain values."""

from collections.abc import Mapping
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from bot.render.presses import Press

LONGEST_DESCRIPTION = 4096


class EmbedColour(IntEnum):
    FELT = 0x1F8B4C
    GOLD = 0xE3B341
    GREY = 0x80848E


class Page(NamedTuple):
    title: str
    description: str
    fields: tuple[tuple[str, str], ...] = ()
    footer: str = ""
    colour: EmbedColour = EmbedColour.FELT


class Style(Enum):
    MAIN = auto()
    GO = auto()
    PLAIN = auto()
    DANGER = auto()


class Button(NamedTuple):
    press: Press
    label: str
    style: Style = Style.PLAIN
    enabled: bool = True
    row: int = 0


def tabs(labels: Mapping[Press, str], shown: Press) -> list[Button]:
    """Returns a button for each page of a message. The page that is shown can't be pressed."""
    return [
        Button(press, label, Style.MAIN if press == shown else Style.PLAIN, press != shown)
        for press, label in labels.items()
    ]
