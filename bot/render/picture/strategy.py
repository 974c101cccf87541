"""The strategy chart as a grid. Each move has its letter, so colour is only a help."""

from bot.coach.chart import ROWS, UPCARDS, Cell, Chart, Kind
from bot.game import Move
from bot.render import words
from bot.render.chart import LETTERS, card_label, row_label
from bot.render.picture import lettering
from bot.render.picture.canvas import Box, Canvas
from bot.render.picture.layout import WIDTH
from bot.render.picture.palette import Colour

_TEXT, _CELL_WIDTH, _ROW = 30, 54, 42
_LEFT, _TOP = WIDTH - len(UPCARDS) * _CELL_WIDTH - 4, 2 * _ROW
_KEY_COLUMNS = 3
# Ground and ink. Hit and Stand, which fill most of the grid, differ in lightness too.
_COLOURS = {
    Move.HIT: (Colour.PAPER, Colour.INK),
    Move.STAND: (Colour.RED, Colour.PAPER),
    Move.DOUBLE: (Colour.GOLD, Colour.PLATE),
    Move.SPLIT: (Colour.BLUE, Colour.PAPER),
    Move.SURRENDER: (Colour.INK, Colour.PAPER),
}


def draw_strategy(chart: Chart, kind: Kind) -> bytes:
    used = {move for moves in chart.values() for move in moves}
    key = [move for move in Move if move in used]
    key_top = _TOP + len(ROWS[kind]) * _ROW + _ROW // 3
    height = key_top + -(-len(key) // _KEY_COLUMNS) * _ROW + _ROW // 4
    canvas = Canvas.filled(WIDTH, height, Colour.FELT)

    _label(canvas, "Dealer's card", Box(_LEFT, 2, WIDTH - _LEFT, _ROW))
    _label(canvas, "You", Box(0, _ROW, _LEFT, _ROW))
    for across, upcard in enumerate(UPCARDS):
        _label(canvas, card_label(upcard), _cell(across, -1))
    for down, row in enumerate(ROWS[kind]):
        _label(canvas, row_label(kind, row), _cell(0, down)._replace(x=0, width=_LEFT))
        for across, upcard in enumerate(UPCARDS):
            _tile(canvas, chart[Cell(kind, row, upcard)], _cell(across, down))

    for n, move in enumerate(key):
        down, across = divmod(n, _KEY_COLUMNS)
        box = Box(8 + across * (WIDTH // _KEY_COLUMNS), key_top + down * _ROW, _ROW, _ROW)
        _tile(canvas, (move,), box)
        name = lettering.line(words.MOVES[move], _TEXT)
        canvas.paint(name, box.right + 8, box.centre[1] - len(name) // 2, Colour.PAPER)
    return canvas.png()


def _cell(across: int, down: int) -> Box:
    return Box(_LEFT + across * _CELL_WIDTH, _TOP + down * _ROW, _CELL_WIDTH, _ROW)


def _label(canvas: Canvas, text: str, box: Box, colour: Colour = Colour.PAPER) -> None:
    canvas.paint_centred(lettering.line(text, _TEXT), *box.centre, colour)


def _tile(canvas: Canvas, moves: tuple[Move, ...], box: Box) -> None:
    ground, ink = _COLOURS[moves[0]]
    canvas.fill(box.inset(1, 1), ground, radius=4)
    _label(canvas, "".join(LETTERS[move] for move in moves).capitalize(), box, ink)
