"""Draws a hand's cards as large as their box allows, with every rank and suit visible."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from bot.game import Card
from bot.render.picture.canvas import Box, Canvas
from bot.render.picture.cards import SIZES, CardSize, draw_card

_GAP = 4


class Fan(NamedTuple):
    size: CardSize
    places: Sequence[tuple[int, int]]


def draw_fan(canvas: Canvas, cards: Sequence[Card | None], box: Box) -> None:
    size, places = spread(len(cards), box)
    for card, (x, y) in zip(cards, places, strict=True):
        draw_card(canvas, card, size, x, y)


@lru_cache(maxsize=1024)
def spread(count: int, box: Box) -> Fan:
    # Size a split hand's single card as one of two, so it doesn't shrink when the next comes.
    size, rows = _fit(max(count, 2), box)
    columns = ceil(count / rows)
    across = min(size.width + _GAP, (box.width - size.width) // max(columns - 1, 1))
    if across < size.width + _GAP:
        # Overlap the cards enough to hide the large suit on each covered card completely.
        across = min(across, size.strip + size.margin // 2)
    down = min(size.height + _GAP, (box.height - size.height) // max(rows - 1, 1))
    x = box.x + (box.width - size.width - across * (columns - 1)) // 2
    y = box.y + (box.height - size.height - down * (rows - 1)) // 2
    return Fan(size, [(x + n % columns * across, y + n // columns * down) for n in range(count)])


def _fit(count: int, box: Box) -> tuple[CardSize, int]:
    for size in SIZES:
        if size.width <= box.width:
            rows = ceil(count / (1 + (box.width - size.width) // size.strip))
            if size.height + (rows - 1) * size.corner_height <= box.height:
                return size, rows
    # No size fits, so let the smallest cards cover each other's corners and stay in the box.
    smallest = SIZES[-1]
    return smallest, 1 + (box.height - smallest.height) // smallest.corner_height
