"""Totals, stakes and outcomes: short labels, each with briefer wordings for a tight spot."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.game import Outcome
from bot.render.picture import chips, lettering
from bot.render.picture.canvas import Box, Canvas
from bot.render.picture.palette import Colour
from bot.render.view import HandView, Total

TEXT_SIZES = (19, 23)

_OUTCOMES = {
    Outcome.NATURAL: (("BLACKJACK", "WON"), Colour.PLATE, Colour.GOLD),
    Outcome.WIN: (("WON",), Colour.PLATE, Colour.MINT),
    Outcome.PUSH: (("PUSH",), Colour.PAPER, Colour.SLATE),
    Outcome.LOSS: (("LOST",), Colour.PAPER, Colour.RED),
    Outcome.BUST: (("BUST",), Colour.PAPER, Colour.RED),
    Outcome.SURRENDER: (("SURRENDER", "SURR."), Colour.PAPER, Colour.SLATE),
}


class Label(NamedTuple):
    wordings: Sequence[str]
    """From the fullest to the briefest."""
    ink: Colour = Colour.PAPER
    pill: Colour | None = None
    chip: int | None = None
    """The stake whose chip is drawn before the words."""


def total(worth: Total) -> Label:
    points = str(worth.points)
    if worth.natural:
        return Label((points,), Colour.PLATE, Colour.GOLD)
    return Label((f"soft {points}", points) if worth.soft else (points,), pill=Colour.BLACK)


def stake(amount: int) -> Label:
    return Label((chips.exact(amount), chips.brief(amount)), chip=amount)


def status(hand: HandView) -> Label | None:
    if hand.outcome is None:
        return Label(("TO ACT",), Colour.PLATE, Colour.GOLD) if hand.in_play else None
    words, ink, pill = _OUTCOMES[hand.outcome]
    if not hand.net:
        return Label(words, ink, pill)
    sign = "+" if hand.net > 0 else "−"
    amounts = [sign + write(abs(hand.net)) for write in (chips.exact, chips.brief)]
    return Label([f"{word} {amount}" for amount in amounts for word in words] + amounts, ink, pill)


def text_size(height: int) -> int:
    return TEXT_SIZES[height > TEXT_SIZES[1] + 3]


def draw_labels(canvas: Canvas, labels: Sequence[Label], box: Box) -> None:
    """In a row in the middle of the box, and as tall as it."""
    size, y = text_size(box.height), box.centre[1]
    gap = min(max(box.width // 24, 4), 16)
    trims = [_trim(label, size) for label in labels]
    texts = _wordings(labels, size, box.width - sum(trims) - gap * (len(labels) - 1))
    masks = [lettering.line(text, size) for text in texts]
    widths = [mask.shape[1] + trim for mask, trim in zip(masks, trims, strict=True)]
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


def _trim(label: Label, size: int) -> int:
    """The width that a label needs beside its words."""
    if label.pill:
        return size - 9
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
