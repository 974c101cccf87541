"""Draws the empty table: the felt, the rail, and the motto that says what blackjack pays."""

from collections.abc import Sequence
from functools import cache
from math import cos, degrees, sin

import numpy as np
from PIL import Image, ImageDraw

from bot.language import Language
from bot.render.picture import lettering, shapes
from bot.render.picture.canvas import Box, Canvas
from bot.render.picture.layout import ROOMY, WIDTH, Plan
from bot.render.picture.palette import Colour, Pixels, nearest

_RAIL = 7
_RIBBON_RADIUS, _RIBBON_Y, _RIBBON_HALF = 1500, 139, 15


def felt(tr: Language, plan: Plan, blackjack_pays: str) -> Pixels:
    """Returns a new copy of the empty table, which the caller may paint on."""
    # Translators: Printed on the felt, as one line or as two of up to 11 letters.
    motto = tr.context("picture", "BLACKJACK\nPAYS {odds}", odds=blackjack_pays)
    pixels = _cloth(plan).copy()
    pixels[_band(plan)] = _printed(plan, motto)
    return pixels


def _band(plan: Plan) -> slice:
    """Returns the rows that the motto can touch. Only these are cached for each language."""
    return slice(plan.dealer.bottom - 54, plan.rows[0].y)


@cache
def _printed(plan: Plan, motto: str) -> Pixels:
    canvas = Canvas(_cloth(plan).copy())
    if plan == ROOMY:
        _print_ribbon(canvas, motto.replace("\n", " "))
    else:
        _print_in_corner(canvas, motto.splitlines(), plan)
    return canvas.pixels[_band(plan)].copy()


@cache
def _cloth(plan: Plan) -> Pixels:
    canvas = Canvas.filled(WIDTH, plan.height, Colour.WOOD)
    cloth = Box(0, 0, WIDTH, plan.height).inset(_RAIL, _RAIL)
    canvas.fill(cloth.inset(-1, -1), Colour.GOLD, 17)
    canvas.fill(cloth, Colour.FELT_DIM, 16)
    canvas.paste(
        _light(plan.height), 0, 0, canvas.pixels == canvas.pixels[plan.height // 2, WIDTH // 2]
    )
    return canvas.pixels


def _light(height: int) -> Pixels:
    """Returns the felt's lighting. It has no texture, which would make the PNG slow and large."""
    stops = np.array([colour.value for colour in (Colour.FELT_LIT, Colour.FELT, Colour.FELT_DIM)])
    steps = np.linspace(0, 1, 64)
    shades = nearest(np.stack([np.interp(steps, (0, 0.5, 1), part) for part in stops.T], axis=1))
    y, x = np.ogrid[:height, :WIDTH]
    away = ((x - WIDTH / 2) / 420) ** 2 + ((y - 150) / 400) ** 2
    return np.asarray(shades.take((away * len(steps)).astype(int), mode="clip"), np.uint8)


def _print_ribbon(canvas: Canvas, text: str) -> None:
    """Prints the text between two arcs that curve round the dealer, as on a casino's table."""
    size, spacing, top = 20, 3, _RIBBON_Y - 70
    hub = _RIBBON_Y - top - _RIBBON_RADIUS
    y, x = np.ogrid[:90, : WIDTH - 2 * _RAIL]
    middle = x.size / 2
    off_line = abs(abs(np.hypot(x - middle, y - hub) - _RIBBON_RADIUS) - _RIBBON_HALF)
    image = Image.fromarray((np.clip(1.1 - off_line, 0, 1) * 150).astype(np.uint8))

    text = lettering.shortened(text, size, 400)
    advances = [lettering.glyph(letter, size).advance + spacing for letter in text]
    along = -sum(advances) / 2
    for letter, advance in zip(text, advances, strict=True):
        angle = (along + advance / 2) / _RIBBON_RADIUS
        along += advance
        left = middle + _RIBBON_RADIUS * sin(angle) - size
        upper = hub + _RIBBON_RADIUS * cos(angle) - size
        tile = _tilted(letter, size, degrees(angle), left % 1, upper % 1)
        image.paste(255, (int(left), int(upper)), tile)
    canvas.paint(shapes.to_mask(image, opacity=0.9), _RAIL, top, Colour.GOLD)


def _tilted(letter: str, size: int, angle: float, dx: float, dy: float) -> Image.Image:
    zoom = 4
    tile = Image.new("L", (2 * size * zoom, 2 * size * zoom))
    origin = (size + dx) * zoom, (size + dy + size * lettering.CAP_HEIGHT / 2) * zoom
    ImageDraw.Draw(tile).text(origin, letter, 255, lettering.font(size * zoom), anchor="ms")
    return tile.rotate(angle, Image.Resampling.BILINEAR).reduce(zoom)


def _print_in_corner(canvas: Canvas, lines: Sequence[str], plan: Plan) -> None:
    size, room = 19, WIDTH - plan.dealer.right - 30
    for n, words in enumerate(lines):
        mask = lettering.line(lettering.shortened(words, size, room), size)
        x = (plan.dealer.right + WIDTH - _RAIL) // 2
        canvas.paint_centred(mask, x, plan.dealer.bottom - 36 + 22 * n, Colour.GOLD)
