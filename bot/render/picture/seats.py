"""A seat's panel: the name on top, and under it each hand with its total, stake and outcome."""

from bot.render.picture import chips, labels, lettering, shapes
from bot.render.picture.canvas import Box, Canvas
from bot.render.picture.fan import draw_fan
from bot.render.picture.labels import Label, draw_labels
from bot.render.picture.layout import Panel, Plan, Tally
from bot.render.picture.names import drawable_name
from bot.render.picture.palette import Colour
from bot.render.view import HandView, SeatView

_RADIUS = 10
_ONE_LINE_WIDTH = 440
_LARGE_TEXT_WIDTH = 190
_NARROW_WIDTH = 125
_SMALL_LINE = 23


def draw_seat(canvas: Canvas, plan: Plan, panel: Panel) -> None:
    seat, box, cells = panel
    head = box._replace(height=plan.line + 3)
    body = Box(box.x, head.bottom, box.width, box.height - head.height)
    canvas.fill(box, Colour.GOLD if seat.to_act else Colour.PLATE, _RADIUS)
    canvas.fill(body.inset(2, 1)._replace(y=body.y - 1), Colour.PANEL, _RADIUS - 2)
    _draw_name(canvas, seat, head.inset(6, 0))

    width = body.width // len(cells)
    line = plan.line if width >= _LARGE_TEXT_WIDTH else _SMALL_LINE
    for n, cell in enumerate(cells):
        place = Box(body.x + n * width, body.y, width, body.height - 2)
        if isinstance(cell, Tally):
            _draw_tally(canvas, cell, place.inset(4, 2))
            continue
        if cell.in_play and len(seat.hands) > 1:
            canvas.fill(place.inset(3, 0)._replace(height=place.height - 1), Colour.FELT, 7)
        if cell.cards:
            _draw_hand(canvas, cell, place.inset(4, 2), line)
        else:
            _draw_bet(canvas, cell.stake, place.inset(4, 6), line)


def _draw_name(canvas: Canvas, seat: SeatView, box: Box) -> None:
    size = labels.text_size(box.height - 3)
    if seat.insurance:
        box = _draw_insurance(canvas, seat, box)
    name = drawable_name(seat.player.name, seat.player.username)
    name = lettering.shortened(name, size, box.width)
    ink = Colour.PLATE if seat.to_act else Colour.PAPER
    canvas.paint_centred(lettering.line(name, size), *box.centre, ink)


def _draw_insurance(canvas: Canvas, seat: SeatView, box: Box) -> Box:
    """A shield with the stake, or what it won or lost. Returns what is left for the name."""
    size, side = labels.TEXT_SIZES[0], 16
    net = seat.insurance_net or 0
    amount, sign = (abs(net), "+" if net > 0 else "−") if net else (seat.insurance, "")
    text = f"insured {sign}{chips.exact(amount)}"
    if lettering.width(text, size) + side > box.width // 2:
        text = sign + chips.brief(amount)
    mask, y = lettering.line(text, size), box.centre[1]
    x = box.right - mask.shape[1] - side - 1
    ink = Colour.PLATE if seat.to_act else Colour.MINT if net > 0 else Colour.GOLD
    canvas.paint(shapes.mask(shapes.shield, side, side), x, y - side // 2, ink)
    canvas.paint(mask, x + side + 1, y - len(mask) // 2, ink)
    return box._replace(width=x - 3 - box.x)


def _draw_hand(canvas: Canvas, hand: HandView, box: Box, line: int) -> None:
    facts = [labels.total(hand.total)] if hand.total else []
    facts.append(labels.stake(hand.stake))
    status = [label] if (label := labels.status(hand)) else []
    # The status keeps its line while empty, so the cards stay put when it comes.
    rows = [facts + status] if box.width >= _ONE_LINE_WIDTH else [facts, status]
    pitch = line + (2 if line > _SMALL_LINE else 0)
    top = box.bottom - pitch * len(rows)
    # The narrowest cell needs its every pixel to show eight cards at a readable size.
    margin = 4 if box.width > _NARROW_WIDTH else 0
    draw_fan(canvas, hand.cards, box._replace(height=top - box.y).inset(margin, 0))
    for n, row in enumerate(rows):
        draw_labels(canvas, row, Box(box.x, top + n * pitch + 1, box.width, line - 1))


def _draw_bet(canvas: Canvas, stake: int, box: Box, line: int) -> None:
    circle = box._replace(height=box.height - line - 8)
    chips.draw_bet(canvas, stake, *circle.centre, min(circle.width - 16, circle.height - 8, 150))
    amount = Label((chips.exact(stake), chips.brief(stake)))
    draw_labels(canvas, [amount], Box(box.x, circle.bottom, box.width, line + 4))


def _draw_tally(canvas: Canvas, tally: Tally, box: Box) -> None:
    pitch = box.height // 4
    left = box.width * 3 // 10
    for n, hand in enumerate(tally.hands):
        y = box.y + n * pitch + (pitch - _SMALL_LINE) // 2
        if hand.total:
            draw_labels(canvas, [labels.total(hand.total)], Box(box.x, y, left, _SMALL_LINE))
        rest = Box(box.x + left + 2, y, box.width - left - 2, _SMALL_LINE)
        draw_labels(canvas, [labels.status(hand) or labels.stake(hand.stake)], rest)
