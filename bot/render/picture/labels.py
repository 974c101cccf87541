"""Labels for totals, stakes and outcomes. Each has shorter wordings for when space is tight."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from bot.game import Outcome
from bot.language import NP_, Language
from bot.render.board.view import HandView, Total
from bot.render.picture import chips, lettering
from bot.render.picture.canvas import Box, Canvas
from bot.render.picture.palette import Colour
from bot.render.picture.shapes import Mask

TEXT_SIZES = (19, 22, 26)

# Translators: A hand's label. Where there are bars, as here, they part wordings from the fullest
# to the briefest, and you may give more or fewer. The briefest has room for about six letters.
_SURRENDER = NP_("picture", "SURRENDER|SURR.")
_OUTCOMES = {
    Outcome.NATURAL: (NP_("picture", "BLACKJACK|WON"), Colour.PLATE, Colour.GOLD),
    Outcome.WIN: (NP_("picture", "WON"), Colour.PLATE, Colour.MINT),
    Outcome.PUSH: (NP_("picture", "PUSH"), Colour.PAPER, Colour.SLATE),
    Outcome.LOSS: (NP_("picture", "LOST"), Colour.PAPER, Colour.RED),
    Outcome.BUST: (NP_("picture", "BUST"), Colour.PAPER, Colour.RED),
    Outcome.SURRENDER: (_SURRENDER, Colour.PAPER, Colour.SLATE),
}
_TO_ACT = NP_("picture", "TO ACT|ACT")
_HAND_NUMBER = NP_("picture", "hand {number} of {count}|{number} of {count}")
_SOFT = NP_("picture", "soft {points}")
# Translators: "soft 17" at its very briefest.
_BRIEFLY_SOFT = NP_("picture", "S{points}")


class Label(NamedTuple):
    wordings: tuple[str, ...]
    """The label's possible texts, from the longest to the shortest."""
    ink: Colour = Colour.PAPER
    pill: Colour | None = None
    chip: int | None = None
    """The stake whose chip is drawn before the words."""


def wordings(tr: Language, message: str, **values: object) -> tuple[str, ...]:
    return tuple(tr.context("picture", message, **values).split("|"))


def total(tr: Language, worth: Total, *, briefly: bool = False) -> Label:
    points = (str(worth.points),)
    if worth.natural:
        return Label(points, Colour.PLATE, Colour.GOLD)
    soft = _BRIEFLY_SOFT if briefly else _SOFT
    return Label(
        wordings(tr, soft, points=worth.points) if worth.soft else points, pill=Colour.BLACK
    )


def stake(tr: Language, amount: int) -> Label:
    return Label(chips.wordings(tr, amount), chip=amount)


def status(tr: Language, hand: HandView) -> Label | None:
    if hand.outcome is None:
        return Label(wordings(tr, _TO_ACT), Colour.PLATE, Colour.GOLD) if hand.in_play else None
    message, ink, pill = _OUTCOMES[hand.outcome]
    words = wordings(tr, message)
    if not hand.net:
        return Label(words, ink, pill)
    sign = "+" if hand.net > 0 else "−"
    amounts = [sign + amount for amount in chips.wordings(tr, abs(hand.net))]
    worded = [f"{word} {amount}" for amount in amounts for word in words]
    return Label((*worded, *amounts), ink, pill)


def hand_number(tr: Language, number: int, count: int) -> Label:
    return Label(wordings(tr, _HAND_NUMBER, number=number, count=count), Colour.PLATE, Colour.GOLD)


@cache
def text_size(height: int) -> int:
    return max(size for size in TEXT_SIZES if size <= height)


def fits(labels: Sequence[Label], size: int, width: int) -> bool:
    """True if the shortest wordings of the labels fit in a row of that width."""
    needed = sum(lettering.width(label.wordings[-1], size) for label in labels)
    return needed <= _room(labels, size, width)


def draw_labels(canvas: Canvas, labels: Sequence[Label], box: Box) -> None:
    """Draws the labels in a row that is centred in the box, and as tall as the box."""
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
    """Returns a row's text size, and each label's mask and width.

    Wordings are shortened first. The text gets smaller only if the shortest ones don't fit.
    """
    fitting = (size for size in TEXT_SIZES[::-1] if size <= height and fits(labels, size, width))
    size = next(fitting, TEXT_SIZES[0])
    texts = _wordings(labels, size, _room(labels, size, width))
    masks = [lettering.line(text, size) for text in texts]
    widths = [
        mask.shape[1] + _padding(label, size) for mask, label in zip(masks, labels, strict=True)
    ]
    return size, masks, widths


def _gap(width: int) -> int:
    return min(max(width // 32, 3), 16)


def _room(labels: Sequence[Label], size: int, width: int) -> int:
    """Returns the width that is left for text after the gaps and the padding."""
    return width - sum(_padding(label, size) for label in labels) - _gap(width) * (len(labels) - 1)


def _padding(label: Label, size: int) -> int:
    """Returns the width that a label needs for its pill or its chip."""
    if label.pill:
        return size // 2
    return 0 if label.chip is None else size


def _wordings(labels: Sequence[Label], size: int, room: int) -> list[str]:
    """Chooses a wording for each label, shortening the widest first until they all fit."""
    choices = [list(label.wordings) for label in labels]
    while sum(lettering.width(each[0], size) for each in choices) > room:
        flexible = [each for each in choices if len(each) > 1]
        if not flexible:
            return [lettering.shortened(each[0], size, room // len(labels)) for each in choices]
        max(flexible, key=lambda each: lettering.width(each[0], size)).pop(0)
    return [each[0] for each in choices]
