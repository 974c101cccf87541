"""Draws the strategy chart as a grid. Letters tell the moves apart without relying on colour."""

from bot.coach.chart import ROWS, UPCARDS, Cell, Chart, Kind
from bot.game import Move
from bot.language import NP_, Language
from bot.render import words
from bot.render.coach.chart import card_label, row_label
from bot.render.picture import lettering
from bot.render.picture.canvas import Box, Canvas
from bot.render.picture.layout import WIDTH
from bot.render.picture.palette import Colour
from bot.render.picture.shapes import Mask

_TEXT, _CELL_WIDTH, _ROW = 30, 54, 42
_LEFT, _TOP = WIDTH - len(UPCARDS) * _CELL_WIDTH - 4, 2 * _ROW
_KEY_MARGIN = 8
_KEY_INDENT = _CELL_WIDTH + 2 * _KEY_MARGIN
_LETTERS = {
    # Translators: A letter for each of Hit, Stand, Double, Split and Surrender (P is Split, and R
    # Surrender), in the strategy chart, which has a key. All five must differ.
    Move.HIT: NP_("letter", "H"),
    Move.STAND: NP_("letter", "S"),
    Move.DOUBLE: NP_("letter", "D"),
    Move.SPLIT: NP_("letter", "P"),
    Move.SURRENDER: NP_("letter", "R"),
}
# Each move's background and text colours. Hit and Stand fill most of the grid, so they differ in
# lightness as well as hue.
_COLOURS = {
    Move.HIT: (Colour.PAPER, Colour.INK),
    Move.STAND: (Colour.RED, Colour.PAPER),
    Move.DOUBLE: (Colour.GOLD, Colour.PLATE),
    Move.SPLIT: (Colour.BLUE, Colour.PAPER),
    Move.SURRENDER: (Colour.INK, Colour.PAPER),
}


def draw_strategy(tr: Language, chart: Chart, kind: Kind) -> bytes:
    key = _key_rows(tr, chart)
    key_top = _TOP + len(ROWS[kind]) * _ROW + _ROW // 3
    height = key_top + len(key) * _ROW + _ROW // 4
    canvas = Canvas.filled(WIDTH, height, Colour.FELT)

    _label(canvas, tr.context("picture", "Dealer's card"), Box(_LEFT, 2, WIDTH - _LEFT, _ROW))
    # Translators: Over the chart's column of hands, with room for five letters.
    _label(canvas, tr.context("picture", "You"), Box(0, _ROW, _LEFT, _ROW))
    for across, upcard in enumerate(UPCARDS):
        _label(canvas, card_label(upcard), _cell(across, -1))
    for down, row in enumerate(ROWS[kind]):
        _label(canvas, row_label(kind, row), _cell(0, down)._replace(x=0, width=_LEFT))
        for across, upcard in enumerate(UPCARDS):
            _tile(tr, canvas, chart[Cell(kind, row, upcard)], _cell(across, down))

    for down, entries in enumerate(key):
        for across, moves in enumerate(entries):
            left = _KEY_MARGIN + across * (WIDTH // len(entries))
            _key_entry(tr, canvas, moves, Box(left, key_top + down * _ROW, _CELL_WIDTH, _ROW))
    return canvas.png()


def _key_rows(tr: Language, chart: Chart) -> list[list[tuple[Move, ...]]]:
    """Lays out each code that the grid uses. Single moves share rows, and two moves get a row."""
    codes = sorted(set(chart.values()), key=lambda moves: [list(Move).index(m) for m in moves])
    single: list[tuple[Move, ...]] = [moves for moves in codes if len(moves) == 1]
    widest = max(lettering.width(_meaning(tr, moves), _TEXT) for moves in single)
    columns = WIDTH // (_KEY_INDENT + widest)
    shared_rows = [single[at : at + columns] for at in range(0, len(single), columns)]
    return [*shared_rows, *([moves] for moves in codes if moves not in single)]


def _key_entry(tr: Language, canvas: Canvas, moves: tuple[Move, ...], box: Box) -> None:
    _tile(tr, canvas, moves, box)
    text = _lettered(_meaning(tr, moves), WIDTH - _KEY_INDENT)
    canvas.paint(text, box.right + _KEY_MARGIN, box.centre[1] - len(text) // 2, Colour.PAPER)


def _meaning(tr: Language, moves: tuple[Move, ...]) -> str:
    names = [words.move(tr, move) for move in moves]
    if len(names) == 1:
        return names[0]
    # Translators: In the strategy chart's key. Both are moves. The line holds 40 letters.
    return tr.context(
        "picture", "{move} if you can, or else {other}", move=names[0], other=names[1]
    )


def _cell(across: int, down: int) -> Box:
    return Box(_LEFT + across * _CELL_WIDTH, _TOP + down * _ROW, _CELL_WIDTH, _ROW)


def _label(canvas: Canvas, text: str, box: Box, colour: Colour = Colour.PAPER) -> None:
    canvas.paint_centred(_lettered(text, box.width), *box.centre, colour)


def _lettered(text: str, room: int) -> Mask:
    return lettering.fitted(text, (_TEXT, 26), room)


def _tile(tr: Language, canvas: Canvas, moves: tuple[Move, ...], box: Box) -> None:
    ground, ink = _COLOURS[moves[0]]
    canvas.fill(box.inset(1, 1), ground, radius=4)
    letters = "".join(tr.on_board.context("letter", _LETTERS[move]) for move in moves)
    _label(canvas, letters.capitalize(), box, ink)
