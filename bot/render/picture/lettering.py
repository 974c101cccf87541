"""Renders text as masks. Lines are built from cached glyphs, so a new name is cheap to draw."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from fontpkg.pil import truetype  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

from bot.render.picture.shapes import Mask, to_mask

_BOLD, _SEMI_CONDENSED = 700, 88
CAP_HEIGHT = 0.714
"""The height of a capital letter, as a fraction of the font's size."""
ELLIPSIS = "…"


class Glyph(NamedTuple):
    mask: Mask
    left: int
    advance: float


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    # Use the basic layout engine, because every build of Pillow has it.
    loaded: ImageFont.FreeTypeFont = truetype(
        "Noto Sans", size, layout_engine=ImageFont.Layout.BASIC
    )
    loaded.set_variation_by_axes([_BOLD, _SEMI_CONDENSED])
    return loaded


@lru_cache(maxsize=1024)
def glyph(letter: str, size: int) -> Glyph:
    """Renders a letter. Glyphs of one size are equally tall, with room for accents."""
    face, room = font(size), round(size * 0.3)
    baseline = room + round(size * CAP_HEIGHT)
    left, _, right, _ = map(int, face.getbbox(letter, anchor="ls"))
    image = Image.new("L", (right - left, baseline + room))
    ImageDraw.Draw(image).text((-left, baseline), letter, 255, face, anchor="ls")
    return Glyph(to_mask(image), left, face.getlength(letter))


def _placed(text: str, size: int) -> list[tuple[int, Mask]]:
    placed, pen = [], 0.0
    for letter in text or " ":
        mask, left, advance = glyph(letter, size)
        placed.append((round(pen) + left, mask))
        pen += advance
    return placed


def _extent(placed: list[tuple[int, Mask]]) -> tuple[int, int]:
    return min(x for x, _ in placed), max(x + mask.shape[1] for x, mask in placed)


@lru_cache(maxsize=256)
def line(text: str, size: int) -> Mask:
    placed = _placed(text, size)
    start, end = _extent(placed)
    out = np.zeros((len(placed[0][1]), end - start), np.uint16)
    for x, mask in placed:
        part = out[:, x - start : x - start + mask.shape[1]]
        np.maximum(part, mask, out=part)
    return out


@lru_cache(maxsize=1024)
def width(text: str, size: int) -> int:
    start, end = _extent(_placed(text, size))
    return end - start


def shortened(text: str, size: int, room: int) -> str:
    """Returns the text, or as much of it as fits with an ellipsis."""
    kept, pen = 0, 0.0
    while kept < len(text) and (pen := pen + glyph(text[kept], size).advance) <= room:
        kept += 1
    if kept == len(text) and width(text, size) <= room:
        return text
    while kept:
        kept -= 1
        if width(short := text[:kept].rstrip() + ELLIPSIS, size) <= room:
            return short
    return ""


def fitted(text: str, sizes: Sequence[int], room: int) -> Mask:
    """Renders the text in the first size that fits, or else shortened in the last size."""
    size = next((size for size in sizes if width(text, size) <= room), sizes[-1])
    return line(shortened(text, size, room), size)


def shortened_in_the_middle(text: str, size: int, room: int) -> str:
    """Shortens a name but keeps its end, where alexander_1 and alexander_2 differ."""
    if width(text, size) <= room:
        return text
    end = text[-3:]
    return shortened(text[:-3] + ELLIPSIS, size, room - width(end, size) - 2) + end
