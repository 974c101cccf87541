"""Totals, stakes and outcomes: short labels, each with briefer wordings for a tight spot."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from bot.game import Outcome
from bot.render.picture import chips, lettering
from bot.render.picture.canvas import Box, Canvas
from bot.render.picture.palette import Colour
from bot.render.picture.shapes import Mask
from bot.render.view import HandView, Total

TEXT_SIZES = (19, 22, 26)

_OUTCOMES = {
    Outcome.NATURAL: (("BLACKJACK", "WON"), Colour.PLATE, Colour.GOLD),
    Outcome.WIN: (("WON",), Colour.PLATE, Colour.MINT),
    Outcome.PUSH: (("PUSH",), Colour.PAPER, Colour.SLATE),
    Outcome.LOSS: (("LOST",), Colour.PAPER, Colour.RED),
    Outcome.BUST: (("BUST",), Colour.PAPER, Colour.RED),
    Outcome.SURRENDER: (("SURRENDER", "SURR."), Colour.PAPER, Colour.SLATE),
}


class Label(NamedTuple):
    wordings: tuple[str, ...]
    """From the fullest to the briefest."""
    ink: Colour = Colour.PAPER
    pill: Colour | None = None
    chip: int | None = None
    """The stake whose chip is drawn before the words."""


def total(worth: Total, soft: str = "soft ") -> Label:
    points = str(worth.points)
    if worth.natural:
        return Label((points,), Colour.PLATE, Colour.GOLD)
    return Label((soft + points if worth.soft else points,), pill=Colour.BLACK)


def stake(amount: int) -> Label:
    return Label((chips.exact(amount), chips.brief(amount)), chip=amount)


def status(hand: HandView) -> Label | None:
    if hand.outcome is None:
        return Label(("TO ACT", "ACT"), Colour.PLATE, Colour.GOLD) if hand.in_play else None
    words, ink, pill = _OUTCOMES[hand.outcome]
    if not hand.net:
        return Label(words, ink, pill)
    sign = "+" if hand.net > 0 else "−"
    amounts = [sign + write(abs(hand.net)) for write in (chips.exact, chips.brief)]
    worded = [f"{word} {amount}" for amount in amounts for word in words]
    return Label((*worded, *amounts), ink, pill)


def hand_number(number: int, count: int) -> Label:
    return Label((f"hand {number} of {count}", f"{number} of {count}"), Colour.PLATE, Colour.GOLD)


@cache
def text_size(height: int) -> int:
    return max(size for size in TEXT_SIZES if size <= height)


def fits(labels: Sequence[Label], size: int, width: int) -> bool:
    """Whether the briefest wordings go in a row that wide."""
    needed = sum(lettering.width(label.wordings[-1], size) for label in labels)
    return needed <= _room(labels, size, width)


def draw_labels(canvas: Canvas, labels: Sequence[Label], box: Box) -> None:
    """In a row in the middle of the box, and as tall as it."""
    size, masks, widths = _set(tuple(labels), box.width, box.height)
    y, gap = box.centre[1], _gap(box.width)
    x = box.x + (box.width - sum(widths) - gap * (len(labels) - 1)) // 2
    for label, mask, width in zip(labels, masks, widths, strict=True):
        middle = x + width // 2
        if label.pill:
            canvas.fill(Box(x, box.y, width, box.height), label.pill, box.height // 3)
        if label.chip is not None:
            chips.draw_chip(canvas, label.chip, x + (size - 3) // 2, y, size - 3)
            middle += (size + 1) // 2
        canvas.paint_centred(mask, middle, y, label.ink)
        x += width + gap


@lru_cache(maxsize=512)
def _set(labels: tuple[Label, ...], width: int, height: int) -> tuple[int, list[Mask], list[int]]:
    """A row's text size, and each label's words and width. Words give way before size does."""
    fitting = (size for size in TEXT_SIZES[::-1] if size <= height and fits(labels, size, width))
    size = next(fitting, TEXT_SIZES[0])
    texts = _wordings(labels, size, _room(labels, size, width))
    masks = [lettering.line(text, size) for text in texts]
    widths = [mask.shape[1] + _trim(label, size) for mask, label in zip(masks, labels, strict=True)]
    return size, masks, widths


def _gap(width: int) -> int:
    return min(max(width // 32, 3), 16)


def _room(labels: Sequence[Label], size: int, width: int) -> int:
    """What a row leaves for its words."""
    return width - sum(_trim(label, size) for label in labels) - _gap(width) * (len(labels) - 1)


def _trim(label: Label, size: int) -> int:
    """The width that a label needs beside its words."""
    if label.pill:
        return size // 2
    return 0 if label.chip is None else size


def _wordings(labels: Sequence[Label], size: int, room: int) -> list[str]:
    """The widest label that has a briefer wording gives way first."""
    choices = [list(label.wordings) for label in labels]
    while sum(lettering.width(each[0], size) for each in choices) > room:
        flexible = [each for each in choices if len(each) > 1]
        if not flexible:
            return [lettering.shortened(each[0], size, room // len(labels)) for each in choices]
        max(flexible, key=lambda each: lettering.width(each[0], size)).pop(0)
    return [each[0] for each in choices]
