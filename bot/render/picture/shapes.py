"""Suits, crowns and other outlines, drawn large and scaled down for smooth edges."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from math import cos, radians, sin

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from bot.game import Rank, Suit
from bot.render.picture.palette import OPAQUE

Mask = NDArray[np.uint16]
"""Coverage by row, times 256. Adding the pixels below gives indices into `palette.blends`."""

Point = tuple[float, float]
Outline = Callable[[], list[list[Point]]]
"""A function that returns polygons in the unit square."""

_OVERSAMPLE = 4


def to_mask(image: Image.Image, opacity: float = 1) -> Mask:
    coverage = np.rint(np.asarray(image, np.float32) * (opacity * OPAQUE / 255))
    return np.asarray(coverage * 256, np.uint16)


def rounded_image(width: int, height: int, radius: int) -> Image.Image:
    image = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    edges = 0, 0, image.width - 1, image.height - 1
    ImageDraw.Draw(image).rounded_rectangle(edges, radius * _OVERSAMPLE, fill=255)
    return image.reduce(_OVERSAMPLE)


def rounded(width: int, height: int, radius: int) -> Mask:
    return to_mask(rounded_image(width, height, radius))


@lru_cache(maxsize=192)
def mask(outline: Outline, width: int, height: int) -> Mask:
    image = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    pen = ImageDraw.Draw(image)
    for polygon in outline():
        pen.polygon([(x * (image.width - 1), y * (image.height - 1)) for x, y in polygon], 255)
    return to_mask(image.reduce(_OVERSAMPLE))


def _curve(a: Point, b: Point, c: Point, d: Point) -> list[Point]:
    """Returns points on the cubic Bézier curve from a to d."""
    t = np.linspace(0, 1, 16)
    weights = np.stack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3], axis=1)
    return [(x, y) for x, y in weights @ np.array([a, b, c, d])]


def _mirrored(left: list[Point]) -> list[Point]:
    return left + [(1 - x, y) for x, y in reversed(left)]


def _arc(x: float, y: float, radius: float, degrees: Iterable[int]) -> list[Point]:
    return [(x + radius * cos(radians(d)), y + radius * sin(radians(d))) for d in degrees]


def _circle(x: float, y: float, radius: float) -> list[Point]:
    return _arc(x, y, radius, range(0, 360, 6))


def _band(inner: float, outer: float, start: int, end: int) -> list[Point]:
    degrees = range(start, end + 1, 3)
    return _arc(0.5, 0.5, outer, degrees) + _arc(0.5, 0.5, inner, reversed(degrees))


def _stem(top: float) -> list[Point]:
    return _mirrored(_curve((0.46, top), (0.47, 0.8), (0.42, 0.93), (0.3, 1)))


def heart() -> list[list[Point]]:
    lobe = _curve((0.5, 0.24), (0.42, -0.06), (0, -0.04), (0, 0.32))
    return [_mirrored(lobe + _curve((0, 0.32), (0, 0.56), (0.34, 0.74), (0.5, 1)))]


def diamond() -> list[list[Point]]:
    upper = _curve((0.5, 0), (0.38, 0.18), (0.22, 0.36), (0.06, 0.5))
    return [_mirrored(upper + [(x, 1 - y) for x, y in reversed(upper)])]


def spade() -> list[list[Point]]:
    blade = _curve((0.5, 0), (0.36, 0.22), (0.03, 0.38), (0.03, 0.6))
    lobe = _curve((0.03, 0.6), (0.03, 0.86), (0.4, 0.88), (0.5, 0.62))
    return [_mirrored(blade + lobe), _stem(0.6)]


def club() -> list[list[Point]]:
    """The leaves are set well apart, so that a small club does not look like a spade."""
    leaves = [_circle(x, y, 0.215) for x, y in ((0.5, 0.215), (0.215, 0.6), (0.785, 0.6))]
    return [*leaves, _circle(0.5, 0.53, 0.12), _stem(0.35)]


def _crown(points: list[Point]) -> list[list[Point]]:
    """Returns a crown with a pearl on each peak. `points` are its left half's peaks and dips."""
    pearls = [_circle(x, y, 0.065) for x, y in _mirrored(points[::2])]
    return [_mirrored([(0.17, 0.76), *points]), _mirrored([(0.17, 0.83), (0.17, 0.94)]), *pearls]


def king() -> list[list[Point]]:
    return _crown([(0.07, 0.26), (0.32, 0.52), (0.5, 0.12)])


def queen() -> list[list[Point]]:
    return _crown([(0.07, 0.36), (0.26, 0.58), (0.27, 0.22), (0.41, 0.54), (0.5, 0.15)])


def shield() -> list[list[Point]]:
    top = _curve((0.5, 0.04), (0.38, 0.14), (0.24, 0.17), (0.12, 0.17))
    return [_mirrored(top + _curve((0.12, 0.17), (0.1, 0.6), (0.2, 0.82), (0.5, 0.98)))]


def disc() -> list[list[Point]]:
    return [_circle(0.5, 0.5, 0.5)]


def ring() -> list[list[Point]]:
    return [_band(0.48, 0.5, 0, 360)]


def chip_marks() -> list[list[Point]]:
    spots = [_band(0.37, 0.5, d - 12, d + 12) for d in range(30, 390, 60)]
    return [*spots, _band(0.26, 0.29, 0, 360)]


SUITS = {Suit.SPADES: spade, Suit.HEARTS: heart, Suit.DIAMONDS: diamond, Suit.CLUBS: club}
COURT = {Rank.JACK: shield, Rank.QUEEN: queen, Rank.KING: king}
