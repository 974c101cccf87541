"""The picture's colours, and how they mix.

A PNG of one byte a pixel encodes many times faster than RGB, so the picture is drawn in palette
indices from the start, and a soft edge looks up the entry nearest to the mix of two colours.
"""

from enum import Enum
from functools import cache

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
"""An image, as rows of palette indices."""

OPAQUE = 15
"""A mask's coverage of a pixel runs from 0 to this value."""


class Colour(Enum):
    FELT_LIT = (24, 128, 86)
    FELT = (17, 102, 70)
    FELT_DIM = (9, 72, 52)
    PANEL = (8, 58, 43)
    PLATE = (5, 36, 28)
    BLACK = (4, 14, 12)
    WOOD = (74, 42, 24)
    PAPER = (253, 251, 245)
    INK = (22, 24, 32)
    RED = (204, 24, 40)
    GOLD = (247, 200, 88)
    MINT = (104, 228, 150)
    SLATE = (92, 112, 120)
    BLUE = (36, 84, 170)
    PURPLE = (122, 62, 176)


_C = Colour
# Each pair of colours that touch in the picture, and how many shades to put between them.
_RAMPS = (
    (_C.FELT_LIT, _C.FELT, 14),
    (_C.FELT, _C.FELT_DIM, 14),
    (_C.FELT_DIM, _C.PANEL, 3),
    (_C.PANEL, _C.PLATE, 4),
    (_C.PLATE, _C.BLACK, 3),
    (_C.WOOD, _C.BLACK, 5),
    (_C.WOOD, _C.GOLD, 5),
    (_C.PAPER, _C.INK, 12),
    (_C.PAPER, _C.RED, 8),
    (_C.PAPER, _C.GOLD, 4),
    (_C.PAPER, _C.BLUE, 7),
    (_C.PAPER, _C.PURPLE, 4),
    (_C.PAPER, _C.PANEL, 8),
    (_C.PAPER, _C.FELT, 7),
    (_C.GOLD, _C.FELT, 8),
    (_C.GOLD, _C.PLATE, 8),
    (_C.MINT, _C.PLATE, 8),
    (_C.RED, _C.PANEL, 4),
    (_C.SLATE, _C.PANEL, 3),
    (_C.BLUE, _C.PANEL, 3),
    (_C.PURPLE, _C.PANEL, 3),
)
_SHADES = np.concatenate(
    [
        np.array([colour.value for colour in Colour]),
        *(np.linspace(a.value, b.value, shades + 2)[1:-1] for a, b, shades in _RAMPS),
    ]
).round()

PALETTE = _SHADES.astype(np.uint8).tobytes()
INDEX = {colour: n for n, colour in enumerate(Colour)}


def nearest(rgb: NDArray[np.float64]) -> Pixels:
    """Returns the nearest palette index for each RGB colour along the last axis."""
    # Use einsum, because a matrix product would start BLAS threads that keep the CPU busy.
    distances = (_SHADES**2).sum(axis=1) - 2 * np.einsum("...c,sc->...s", rgb, _SHADES)
    return np.asarray(distances.argmin(axis=-1), np.uint8)


@cache
def blends(colour: Colour) -> Pixels:
    """Returns a lookup table of the results of painting in this colour.

    The result for a pixel is at `256 * coverage + the palette index underneath`.
    """
    share = np.linspace(0, 1, OPAQUE + 1)[:, None, None]
    table = np.zeros((OPAQUE + 1, 256), np.uint8)
    table[:, : len(_SHADES)] = nearest(_SHADES * (1 - share) + np.array(colour.value) * share)
    return table.ravel()
