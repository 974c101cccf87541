"""Where things go. It depends on the seats and their splits, so a drawn card moves nothing else."""

from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from bot.render.picture.canvas import Box
from bot.render.view import HandView, SeatView

WIDTH, HEIGHT = 640, 480
"""Discord shows at most 400 by 300, so this shape gets the most room."""

MOST_IN_A_ROW = 5
_GAP = 4
_WIDEST_CELL = 480


class Plan(NamedTuple):
    dealer: Box
    """The dealer's cards. The total is to their left, and the banner to their right."""
    rows: tuple[Box, ...]
    line: int
    """The height of a name or a label."""


ROOMY = Plan(Box(160, 17, 320, 144), (Box(14, 214, 612, 252),), line=29)
CROWDED = Plan(Box(160, 17, 320, 96), (Box(12, 120, 616, 172), Box(12, 296, 616, 172)), line=23)


class Tally(NamedTuple):
    """A seat's hands as a list of totals, where there is no room for their cards."""

    hands: tuple[HandView, ...]


Cell = HandView | Tally


class Panel(NamedTuple):
    seat: SeatView
    box: Box
    cells: list[Cell]


def arrange(seats: Sequence[SeatView]) -> tuple[Plan, list[Panel]]:
    overfull = sum(len(seat.hands) for seat in seats) > 2 * MOST_IN_A_ROW
    by_seat = [_cells(seat, overfull) for seat in seats]
    cells = [(n, cell) for n, held in enumerate(by_seat) for cell in held]
    if len(seats) < MOST_IN_A_ROW and len(cells) <= MOST_IN_A_ROW and not overfull:
        plan, rows = ROOMY, [cells]
    else:
        cut = _cut([len(held) for held in by_seat])
        plan, rows = CROWDED, [cells[:cut], cells[cut:]]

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


def _cells(seat: SeatView, overfull: bool) -> list[Cell]:
    if overfull and len(seat.hands) > 1:
        return [Tally(seat.hands), *(hand for hand in seat.hands if hand.in_play)]
    return list(seat.hands)


def _cut(counts: list[int]) -> int:
    """How many cells go in the top row. Seats keep their row, and stay whole, while they can."""
    total, ends = sum(counts), list(accumulate(counts))
    usual = ends[(len(counts) - 1) // 2]
    allowed = range(total - MOST_IN_A_ROW, MOST_IN_A_ROW + 1)
    return min([end for end in ends if end in allowed] or allowed, key=lambda end: abs(end - usual))
