"""Writes amounts of chips as short figures, and draws the chips themselves."""

from bot.language import NP_, Language
from bot.render.picture import shapes
from bot.render.picture.canvas import Canvas
from bot.render.picture.palette import Colour

_DENOMINATIONS = (
    (10_000, Colour.FELT_LIT),
    (1_000, Colour.PURPLE),
    (100, Colour.BLUE),
    (0, Colour.RED),
)
_UNITS = {
    # Translators: Thousand millions, millions and thousands, where there is no room for the whole
    # number. Each unit must also be among the words that a player may type.
    10**9: NP_("picture", "{number}B"),
    10**6: NP_("picture", "{number}M"),
    10**3: NP_("picture", "{number}K"),
}


def wordings(tr: Language, chips: int) -> tuple[str, str]:
    return tr.number(chips), brief(tr, chips)


def brief(tr: Language, chips: int) -> str:
    """Abbreviates an amount, as in `1.5K` or `2B`. It rounds down, so it never overstates."""
    for unit, form in _UNITS.items():
        if chips >= unit:
            whole, tenth = divmod(chips * 10 // unit, 10)
            number = f"{whole}{tr.decimal_mark}{tenth}" if tenth and whole < 10 else str(whole)
            return tr.context("picture", form, number=number)
    return str(chips)


def draw_chip(canvas: Canvas, stake: int, x: int, y: int, side: int) -> None:
    colour = next(colour for least, colour in _DENOMINATIONS if stake >= least)
    canvas.paint_centred(shapes.mask(shapes.disc, side, side), x, y, colour)
    canvas.paint_centred(shapes.mask(shapes.chip_marks, side, side), x, y, Colour.PAPER)


def draw_bet(canvas: Canvas, stake: int, x: int, y: int, side: int) -> None:
    """Draws a small pile of chips in a betting circle that is `side` pixels across."""
    canvas.paint_centred(shapes.mask(shapes.ring, side, side), x, y, Colour.GOLD)
    chip, lift = 2 * (side * 3 // 10), side // 16
    for n in -1, 0, 1:
        at = x + n * lift, y - n * lift
        canvas.paint_centred(shapes.mask(shapes.disc, chip + 4, chip + 4), *at, Colour.PLATE)
        draw_chip(canvas, stake, *at, chip)
    pip = 2 * (chip // 7)
    canvas.paint_centred(shapes.mask(shapes.spade, pip, pip), x + lift, y - lift, Colour.PAPER)
