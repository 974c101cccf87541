"""Decides where each part of the picture goes.

The layout depends only on the seats and their splits, so drawing a card moves nothing else.
"""

from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from bot.render.board.view import HandView, SeatView
from bot.render.picture.canvas import Box

WIDTH = 640
_SHORT, _TALL = 400, 472
"""The picture's two heights. A phone shows it 270 px wide, and so 169 or 199 px tall."""

MOST_IN_A_ROW = 5
_GAP = 4
_WIDEST_CELL = 480


class Plan(NamedTuple):
    height: int
    dealer: Box
    """The box for the dealer's cards. The total is to its left, and the banner to its right."""
    rows: tuple[Box, ...]
    line_height: int
    """The height of a name or a label."""


ROOMY = Plan(_SHORT, Box(160, 15, 320, 96), (Box(12, 162, 616, 226),), line_height=29)
MANY_SPLITS = Plan(
    _SHORT, Box(160, 12, 320, 66), (Box(12, 82, 616, 152), Box(12, 238, 616, 152)), line_height=23
)
CROWDED = Plan(
    _TALL, Box(160, 13, 320, 96), (Box(12, 114, 616, 172), Box(12, 290, 616, 172)), line_height=23
)


class Tally(NamedTuple):
    """A seat's hands as a list of totals, where there is no room for their cards."""

    hands: tuple[HandView, ...]


class HandInPlay(NamedTuple):
    """A split seat's current hand, shown alone when its row has no room for a tally too."""

    hand: HandView
    number: int
    of: int


PanelCell = HandView | Tally | HandInPlay


class Panel(NamedTuple):
    seat: SeatView
    box: Box
    cells: list[PanelCell]


def arrange(seats: Sequence[SeatView]) -> tuple[Plan, list[Panel]]:
    overfull = sum(len(seat.hands) for seat in seats) > 2 * MOST_IN_A_ROW
    by_seat = _condensed(seats) if overfull else [list[PanelCell](seat.hands) for seat in seats]
    cells = [(n, cell) for n, held in enumerate(by_seat) for cell in held]
    plan = _plan(seats)
    if plan == ROOMY:
        rows = [cells]
    else:
        cut = _cells_in_top_row([len(held) for held in by_seat])
        rows = [cells[:cut], cells[cut:]]

    panels = []
    for row, area in zip(rows, plan.rows, strict=True):
        columns = max(len(row), (len(seats) + 1) // 2, 1)
        pitch = min((area.width + _GAP) // columns, _WIDEST_CELL)
        x = area.x + (area.width + _GAP - pitch * len(row)) // 2
        for n, group in groupby(row, key=lambda numbered: numbered[0]):
            held = [cell for _, cell in group]
            box = Box(x, area.y, pitch * len(held) - _GAP, area.height)
            panels.append(Panel(seats[n], box, held))
            x = box.right + _GAP
    return plan, panels


def _plan(seats: Sequence[SeatView]) -> Plan:
    """Chooses a plan. Only the number of seats sets the picture's height.

    A change of height in the middle of a round would move the buttons under a player's finger.
    """
    if len(seats) >= MOST_IN_A_ROW:
        return CROWDED
    return ROOMY if sum(len(seat.hands) for seat in seats) <= MOST_IN_A_ROW else MANY_SPLITS


def _condensed(seats: Sequence[SeatView]) -> list[list[PanelCell]]:
    half = (len(seats) + 1) // 2
    rows = seats[:half], seats[half:]
    return [_cells(seat, len(row) < MOST_IN_A_ROW) for row in rows for seat in row]


def _cells(seat: SeatView, spare_cell: bool) -> list[PanelCell]:
    if len(seat.hands) == 1:
        return list(seat.hands)
    for number, hand in enumerate(seat.hands, start=1):
        if hand.in_play and spare_cell:
            return [Tally(seat.hands), hand]
        if hand.in_play:
            return [HandInPlay(hand, number, len(seat.hands))]
    return [Tally(seat.hands)]


def _cells_in_top_row(counts: list[int]) -> int:
    """Returns how many cells go in the top row. If possible, no seat is divided or changes row."""
    total, ends = sum(counts), list(accumulate(counts))
    usual = ends[(len(counts) - 1) // 2]
    allowed = range(total - MOST_IN_A_ROW, MOST_IN_A_ROW + 1)
    return min([end for end in ends if end in allowed] or allowed, key=lambda end: abs(end - usual))
