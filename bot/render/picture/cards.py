"""Draws one card. Its rank and suit are in a strip on the left, which stays visible in a fan."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from bot.game import Card, Rank, Suit
from bot.render.picture import lettering, shapes
from bot.render.picture.canvas import Box, Canvas
from bot.render.picture.palette import OPAQUE, Colour, Pixels
from bot.render.picture.shapes import Mask

_SHADOW = 3
_MASTER_SIZE = 96


class CardSize(NamedTuple):
    width: int
    height: int
    strip: int
    """The width of the strip that holds the rank and suit. The other measures scale with it."""

    @property
    def margin(self) -> int:
        return round(self.strip * 0.19)

    @property
    def letter(self) -> int:
        return round(self.strip * 0.76)

    @property
    def pip(self) -> int:
        return round(self.strip * 0.74)

    @property
    def pip_top(self) -> int:
        return self.margin + self.letter + round(self.strip * 0.15)

    @property
    def corner_height(self) -> int:
        return self.pip_top + self.pip + 2

    @property
    def radius(self) -> int:
        return max(3, self.width // 11)


SIZES = (
    CardSize(104, 144, 40),
    CardSize(86, 120, 34),
    CardSize(68, 94, 34),
    CardSize(68, 94, 28),
    CardSize(58, 80, 25),
    CardSize(52, 72, 27),
    CardSize(46, 64, 22),
    CardSize(37, 52, 22),
    CardSize(28, 39, 16),
    CardSize(20, 28, 13),
)


def draw_card(canvas: Canvas, card: Card | None, size: CardSize, x: int, y: int) -> None:
    canvas.paint(_shadow(size), x - _SHADOW, y - _SHADOW + 1, Colour.BLACK)
    canvas.paste(face(card, size), x, y, _body(size))


@cache
def face(card: Card | None, size: CardSize) -> Pixels:
    canvas = Canvas.filled(size.width, size.height, Colour.PANEL)
    canvas.fill(Box(0, 0, size.width, size.height), Colour.PAPER, size.radius)
    if card is None:
        _draw_back(canvas, size)
    else:
        _draw_front(canvas, card, size)
    return canvas.pixels


def _draw_front(canvas: Canvas, card: Card, size: CardSize) -> None:
    colour = Colour.RED if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else Colour.INK
    suit, middle = shapes.SUITS[card.suit], size.strip // 2
    rank = _rank(card.rank, size)
    canvas.paint(rank, middle - rank.shape[1] // 2, size.margin, colour)
    pip = shapes.mask(suit, size.pip, size.pip)
    canvas.paint(pip, middle - size.pip // 2, size.pip_top, colour)

    large = size.width - size.strip - 2 * size.margin
    if large < size.pip * 0.7:
        return
    x, foot = size.strip + size.margin // 2, size.height - round(size.margin * 1.5)
    canvas.paint(shapes.mask(suit, large, large), x, foot - large, colour)
    if card.rank in shapes.COURT:
        side = large * 4 // 5
        emblem = shapes.mask(shapes.COURT[card.rank], side, side)
        canvas.paint(
            emblem, x + (large - side) // 2, foot - large - side - size.margin, Colour.GOLD
        )


def _draw_back(canvas: Canvas, size: CardSize) -> None:
    border = max(2, size.width // 18)
    field = Box(0, 0, size.width, size.height).inset(border, border)
    canvas.fill(field, Colour.BLUE, size.radius // 2)
    weave, pitch = field.inset(border, border), max(6, size.width // 7)
    y, x = np.ogrid[: weave.height, : weave.width]
    x, y = x - weave.width // 2, y - weave.height // 2
    lattice = ((x + y) % pitch == 0) | ((x - y) % pitch == 0)
    canvas.paint(lattice.astype(np.uint16) * (OPAQUE // 3 << 8), weave.x, weave.y, Colour.PAPER)
    for outline, share, colour in (
        (shapes.disc, 0.5, Colour.PAPER),
        (shapes.disc, 0.45, Colour.BLUE),
        (shapes.spade, 0.26, Colour.PAPER),
    ):
        side = 2 * round(size.width * share / 2)
        canvas.paint_centred(shapes.mask(outline, side, side), *field.centre, colour)


@cache
def _rank(rank: Rank, size: CardSize) -> Mask:
    """Returns the rank's mask, narrowed if need be so that a 10 is as tall as the other ranks."""
    master = _master(rank)
    scale = size.letter / (_MASTER_SIZE * lettering.CAP_HEIGHT)
    width = min(round(master.width * scale), size.strip - max(3, size.margin))
    # Limit the height, or the tails of J and Q would touch the suit.
    height = min(round(master.height * scale), size.pip_top - size.margin - 1)
    return shapes.to_mask(master.resize((width, height), Image.Resampling.LANCZOS))


@cache
def _master(rank: Rank) -> Image.Image:
    image = Image.new("L", (2 * _MASTER_SIZE, 2 * _MASTER_SIZE))
    pen, font = ImageDraw.Draw(image), lettering.font(_MASTER_SIZE)
    for n, letter in enumerate(rank):
        pen.text((_MASTER_SIZE * (0.3 + 0.43 * n), 0), letter, 255, font)
    return image.crop(image.getbbox())


@cache
def _body(size: CardSize) -> NDArray[np.bool_]:
    return shapes.rounded(size.width, size.height, size.radius) > (OPAQUE // 4 << 8)


@cache
def _shadow(size: CardSize) -> Mask:
    image = Image.new("L", (size.width + 2 * _SHADOW, size.height + 2 * _SHADOW))
    outline = shapes.rounded_image(size.width + 2, size.height + 2, size.radius + 1)
    image.paste(outline, (_SHADOW - 1, _SHADOW - 1))
    return shapes.to_mask(image.filter(ImageFilter.GaussianBlur(1)), opacity=0.6)
