"""A surface of palette indices to paint on, which can be encoded as a PNG."""

import struct
import zlib
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.render.picture import shapes
from bot.render.picture.palette import INDEX, PALETTE, Colour, Pixels, blends
from bot.render.picture.shapes import Mask

_SIGNATURE, _BITS, _INDEXED = b"\x89PNG\r\n\x1a\n", 8, 3


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    def inset(self, across: int, down: int) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)


class Canvas:
    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels

    @classmethod
    def filled(cls, width: int, height: int, colour: Colour) -> "Canvas":
        return cls(np.full((height, width), INDEX[colour], np.uint8))

    def paint(self, mask: Mask, x: int, y: int, colour: Colour) -> None:
        """Blends a colour in through a mask. Raises ValueError if the mask leaves the canvas."""
        under = self.pixels[y : y + mask.shape[0], x : x + mask.shape[1]]
        under[:] = blends(colour).take(mask + under)

    def paint_centred(self, mask: Mask, x: int, y: int, colour: Colour) -> None:
        self.paint(mask, x - mask.shape[1] // 2, y - mask.shape[0] // 2, colour)

    def paste(self, pixels: Pixels, x: int, y: int, where: NDArray[np.bool_]) -> None:
        height, width = pixels.shape
        np.copyto(self.pixels[y : y + height, x : x + width], pixels, where=where)

    def fill(self, box: Box, colour: Colour, radius: int = 0) -> None:
        """Fills a box. Only its rounded corners are blended, so a large box is cheap too."""
        x, y, right, bottom = box.x, box.y, box.right, box.bottom
        self.pixels[y + radius : bottom - radius, x:right] = INDEX[colour]
        if radius:
            self.pixels[y:bottom, x + radius : right - radius] = INDEX[colour]
            top_left, top_right, bottom_left, bottom_right = _corners(radius)
            self.paint(top_left, x, y, colour)
            self.paint(top_right, right - radius, y, colour)
            self.paint(bottom_left, x, bottom - radius, colour)
            self.paint(bottom_right, right - radius, bottom - radius, colour)

    def png(self) -> bytes:
        """Encodes the PNG directly, because Pillow takes longer."""
        height, width = self.pixels.shape
        rows = np.zeros((height, 1 + width), np.uint8)  # a leading 0 means "no PNG filter"
        rows[:, 1:] = self.pixels
        # These are the quickest settings that keep a full table under 48 KiB.
        compressor = zlib.compressobj(level=1, memLevel=7)
        chunks = {
            b"IHDR": struct.pack(">IIBBxxx", width, height, _BITS, _INDEXED),
            b"PLTE": PALETTE,
            b"IDAT": compressor.compress(rows.data) + compressor.flush(),
            b"IEND": b"",
        }
        return _SIGNATURE + b"".join(
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
            for kind, data in chunks.items()
        )


@lru_cache(maxsize=32)
def _corners(radius: int) -> tuple[Mask, ...]:
    disc = shapes.rounded(2 * radius, 2 * radius, radius)
    halves = slice(radius), slice(radius, None)
    return tuple(disc[rows, columns].copy() for rows in halves for columns in halves)
