"""Draws each player's chips by round. Markers tell the lines apart without relying on colour."""

from collections.abc import Sequence
from math import ceil, cos, floor, log10, sin, tau

from PIL import Image, ImageDraw

from bot.language import Language
from bot.render.board.view import Chart
from bot.render.picture import chips, lettering, shapes
from bot.render.picture.canvas import Box, Canvas
from bot.render.picture.layout import WIDTH
from bot.render.picture.nameplates import nameplates
from bot.render.picture.palette import Colour

Point = tuple[float, float]

HEIGHT = 480
_PLOT = Box(84, 26, 350, 392)
_KEY_X, _NAME_X = _PLOT.right + 34, _PLOT.right + 52
_TEXT, _LINE_HEIGHT = 27, 38
_MOST_MARKERS = 10
_ZOOM = 2
_COLOURS = Colour.RED, Colour.BLUE, Colour.FELT, Colour.PURPLE, Colour.INK
# Each marker is a regular polygon, given as its number of corners and its rotation in turns: a
# disc, a square, two triangles and a diamond.
_SHAPES = (24, 0.0), (4, 0.125), (3, 0.75), (3, 0.25), (4, 0.0)


def draw_stacks(tr: Language, chart: Chart) -> Canvas:
    lines, rounds = chart.lines, chart.rounds[-1]
    figures = [0, *(figure for line in lines for figure in line.chips)]
    step = _round_number(max((max(figures) - min(figures)) / 4, 1))
    bottom = step * floor(min(figures) / step)
    top = max(step * ceil(max(figures) / step), bottom + step)

    def at(round_: int, figure: int) -> Point:
        height = (figure - bottom) / (top - bottom)
        return _PLOT.x + _PLOT.width * round_ / rounds, _PLOT.bottom - _PLOT.height * height

    canvas = Canvas.filled(WIDTH, HEIGHT, Colour.PAPER)
    for figure in range(bottom, top + 1, step):
        y = round(at(0, figure)[1])
        canvas.fill(Box(_PLOT.x, y, _PLOT.width, 1 if figure else 2), Colour.SLATE)
        label = ("−" if figure < 0 else "") + chips.brief(tr, abs(figure))
        amount = lettering.fitted(label, (_TEXT, 22, 19), _PLOT.x - 6)
        canvas.paint_centred(amount, 39, y, Colour.INK)
    for round_ in range(0, rounds + 1, _round_number(rounds / 6)):
        x = round(at(round_, 0)[0])
        canvas.paint_centred(lettering.line(str(round_), _TEXT), x, _PLOT.bottom + 34, Colour.INK)

    names = nameplates(
        tr, [line.player for line in lines], [WIDTH - _NAME_X - 4] * len(lines), _TEXT
    )
    heights = _spread([at(0, line.chips[-1])[1] for line in lines])
    # The winner's line is drawn last, on top.
    for n in reversed(range(len(lines))):
        points = list(map(at, chart.rounds, lines[n].chips))
        every = ceil((len(chart.rounds) - 1) / _MOST_MARKERS)
        _draw_line(canvas, n, points, [*points[:0:-every], (_KEY_X, heights[n])])
        name = lettering.line(names[n], _TEXT)
        canvas.paint(name, _NAME_X, round(heights[n]) - len(name) // 2, Colour.INK)
    return canvas


def _round_number(least: float) -> int:
    """Returns the smallest number from `least` up that is 1, 2 or 5 times a power of ten."""
    power = int(10 ** max(floor(log10(least)), 0))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)


def _spread(wanted: Sequence[float]) -> list[float]:
    """Returns heights for the names, as near to those wanted as they can be without overlap."""
    order = sorted(range(len(wanted)), key=lambda n: wanted[n])
    heights, above = list(wanted), -float(_LINE_HEIGHT)
    for n in order:
        above = heights[n] = max(heights[n], above + _LINE_HEIGHT)
    below = float(HEIGHT + _LINE_HEIGHT // 4)
    for n in reversed(order):
        below = heights[n] = min(heights[n], below - _LINE_HEIGHT)
    return heights


def _draw_line(canvas: Canvas, n: int, points: Sequence[Point], markers: Sequence[Point]) -> None:
    """Draws one line. The first five have solid markers, and later ones have hollow markers."""
    ink, hollow = (Image.new("L", (WIDTH * _ZOOM, HEIGHT * _ZOOM)) for _ in range(2))
    zoomed = [(x * _ZOOM, y * _ZOOM) for x, y in points]
    ImageDraw.Draw(ink).line(zoomed, 255, (6 if n == 0 else 3) * _ZOOM, "curve")
    for centre in markers:
        ImageDraw.Draw(ink).polygon(_marker(n, centre, 1), 255)
        if n >= len(_SHAPES):
            ImageDraw.Draw(hollow).polygon(_marker(n, centre, 0.55), 255)
    colour = _COLOURS[(n + n // len(_SHAPES)) % len(_COLOURS)]
    _paint(canvas, ink, colour)
    if n >= len(_SHAPES):
        _paint(canvas, hollow, Colour.PAPER)


def _paint(canvas: Canvas, zoomed: Image.Image, colour: Colour) -> None:
    """Paints only the part that has ink, because making a mask of the whole picture is slow."""
    image = zoomed.reduce(_ZOOM)
    if box := image.getbbox():
        canvas.paint(shapes.to_mask(image.crop(box)), *box[:2], colour)


def _marker(n: int, centre: Point, scale: float) -> list[Point]:
    corners, turn = _SHAPES[n % len(_SHAPES)]
    radius = {3: 14, 4: 12}.get(corners, 10) * scale
    angles = [tau * (turn + corner / corners) for corner in range(corners)]
    x, y = centre
    return [((x + radius * cos(a)) * _ZOOM, (y + radius * sin(a)) * _ZOOM) for a in angles]
