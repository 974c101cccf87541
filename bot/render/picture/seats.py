"""Draws each seat's panel: the name, and under it each hand with its total, stake and outcome."""

from collections.abc import Sequence

from bot.casino.players import Player
from bot.language import Language
from bot.render.board.view import HandView, SeatView
from bot.render.picture import chips, labels, lettering, shapes
from bot.render.picture.canvas import Box, Canvas
from bot.render.picture.fan import draw_fan
from bot.render.picture.labels import Label, draw_labels
from bot.render.picture.layout import HandInPlay, Panel, Plan, Tally
from bot.render.picture.nameplates import nameplates
from bot.render.picture.palette import Colour

_RADIUS = 10
_ONE_LINE_WIDTH = 440
_LARGE_TEXT_WIDTH = 145
_NARROW_WIDTH = 125
_SMALL_LINE = 23
_SHIELD, _LEAST_FOR_A_NAME = 16, 85


def draw_seats(tr: Language, canvas: Canvas, plan: Plan, panels: Sequence[Panel]) -> None:
    # A seat that runs over into the second row has two panels. Its name must fit the narrower.
    rooms: dict[Player, int] = {}
    boxes = [_draw_frame(tr, canvas, plan, panel) for panel in panels]
    for panel, box in zip(panels, boxes, strict=True):
        rooms[panel.seat.player] = min(box.width, rooms.get(panel.seat.player, box.width))
    size = labels.text_size(plan.line_height)
    names = dict(zip(rooms, nameplates(tr, list(rooms), list(rooms.values()), size), strict=True))
    for panel, box in zip(panels, boxes, strict=True):
        ink = Colour.PLATE if panel.seat.to_act else Colour.PAPER
        x, y = box.centre
        # Draw the name a pixel lower, to keep stacked accents, as on Ẳ, inside the panel.
        canvas.paint_centred(lettering.line(names[panel.seat.player], size), x, y + 1, ink)
        _draw_cells(tr, canvas, plan, panel)


def _head_and_body(plan: Plan, box: Box) -> tuple[Box, Box]:
    head = box._replace(height=plan.line_height + 3)
    return head, Box(box.x, head.bottom, box.width, box.height - head.height)


def _draw_frame(tr: Language, canvas: Canvas, plan: Plan, panel: Panel) -> Box:
    """Draws a panel's background and any insurance, and returns the box for the name."""
    seat, box, _ = panel
    head, body = _head_and_body(plan, box)
    canvas.fill(box, Colour.GOLD if seat.to_act else Colour.PLATE, _RADIUS)
    canvas.fill(body.inset(2, 1)._replace(y=body.y - 1), Colour.PANEL, _RADIUS - 2)
    place = head.inset(4, 0)
    return _draw_insurance(tr, canvas, seat, place) if seat.insurance else place


def _draw_cells(tr: Language, canvas: Canvas, plan: Plan, panel: Panel) -> None:
    seat, box, cells = panel
    _, body = _head_and_body(plan, box)
    width = body.width // len(cells)
    line = plan.line_height if width >= _LARGE_TEXT_WIDTH else _SMALL_LINE
    for n, cell in enumerate(cells):
        place = Box(body.x + n * width, body.y, width, body.height - 2)
        if isinstance(cell, Tally):
            _draw_tally(tr, canvas, cell, place.inset(4, 2))
            continue
        if isinstance(cell, HandInPlay):
            status = labels.hand_number(tr, cell.number, cell.of)
            _draw_hand(tr, canvas, cell.hand, status, place.inset(4, 2), line)
            continue
        if cell.in_play and len(seat.hands) > 1:
            canvas.fill(place.inset(3, 0)._replace(height=place.height - 1), Colour.FELT, 7)
        if cell.cards:
            _draw_hand(tr, canvas, cell, labels.status(tr, cell), place.inset(4, 2), line)
        else:
            _draw_bet(tr, canvas, cell.stake, place.inset(4, 6), line)


def _draw_insurance(tr: Language, canvas: Canvas, seat: SeatView, box: Box) -> Box:
    """Draws a shield with the insurance stake or its result. Returns the box left for the name."""
    size, y = labels.text_size(box.height - 6), box.centre[1]
    text = _insurance_text(tr, seat, size, box.width)
    x = box.right - _SHIELD - (lettering.width(text, size) + 3 if text else 0)
    won = (seat.insurance_net or 0) > 0
    ink = Colour.PLATE if seat.to_act else Colour.MINT if won else Colour.GOLD
    canvas.paint(shapes.mask(shapes.shield, _SHIELD, _SHIELD), x, y - _SHIELD // 2, ink)
    if text:
        mask = lettering.line(text, size)
        canvas.paint(mask, x + _SHIELD + 1, y - len(mask) // 2, ink)
    return box._replace(width=x - 2 - box.x)


def _insurance_text(tr: Language, seat: SeatView, size: int, width: int) -> str:
    """Returns the text beside the shield, which is empty if the name needs the room."""
    net = seat.insurance_net or 0
    amount, sign = (abs(net), "+" if net > 0 else "−") if net else (seat.insurance, "")
    room = min(width // 2, width - _LEAST_FOR_A_NAME) - _SHIELD
    exact, brief = (sign + each for each in chips.wordings(tr, amount))
    wordings = tr.context("picture", "insured {chips}", chips=exact), brief
    return next((text for text in wordings if lettering.width(text, size) <= room), "")


def _hand_rows(
    tr: Language, hand: HandView, status: Label | None, width: int, size: int
) -> list[list[Label]]:
    total = [labels.total(tr, hand.total)] if hand.total else []
    stake, last = labels.stake(tr, hand.stake), [status] if status else []
    if width >= _ONE_LINE_WIDTH:
        return [[*total, stake, *last]]
    if labels.fits([*total, stake], size, width):
        # Reserve the status row even while it is empty, so the cards don't move when it fills.
        return [[*total, stake], last]
    return [total, last or [stake]]


def _draw_hand(
    tr: Language, canvas: Canvas, hand: HandView, status: Label | None, box: Box, line: int
) -> None:
    rows = _hand_rows(tr, hand, status, box.width, labels.text_size(line - 1))
    pitch = line + (2 if line > _SMALL_LINE else 0)
    top = box.bottom - pitch * len(rows)
    # The narrowest cell has no margin, as it needs its full width to show eight cards legibly.
    margin = 4 if box.width > _NARROW_WIDTH else 0
    draw_fan(canvas, hand.cards, box._replace(height=top - box.y).inset(margin, 0))
    for n, row in enumerate(rows):
        draw_labels(canvas, row, Box(box.x, top + n * pitch + 1, box.width, line - 1))


def _draw_bet(tr: Language, canvas: Canvas, stake: int, box: Box, line: int) -> None:
    circle = box._replace(height=box.height - line - 8)
    chips.draw_bet(canvas, stake, *circle.centre, min(circle.width - 16, circle.height - 8, 150))
    amount = Label(chips.wordings(tr, stake))
    draw_labels(canvas, [amount], Box(box.x, circle.bottom, box.width, line + 4))


def _draw_tally(tr: Language, canvas: Canvas, tally: Tally, box: Box) -> None:
    pitch = box.height // 4
    for n, hand in enumerate(tally.hands):
        y = box.y + n * pitch + (pitch - _SMALL_LINE) // 2
        draw_labels(canvas, _tally_row(tr, hand, box.width), Box(box.x, y, box.width, _SMALL_LINE))


def _tally_row(tr: Language, hand: HandView, width: int) -> list[Label]:
    """Returns the labels for one hand of a tally.

    If they don't fit, the stake is dropped. A status is kept, and "soft 17" shrinks to "S17".
    """
    status = labels.status(tr, hand)
    beside = status or labels.stake(tr, hand.stake)
    if hand.total is None:
        return [beside]
    total = labels.total(tr, hand.total)
    if labels.fits([total, beside], labels.TEXT_SIZES[0], width):
        return [total, beside]
    return [labels.total(tr, hand.total, briefly=True), status] if status else [total]
