"""Draws a table's view as a PNG that can be read at a phone's width of 270 px."""

from bot.language import ENGLISH, Language
from bot.render.board.modes import layout_for
from bot.render.board.view import TableView
from bot.render.picture import layout
from bot.render.picture.canvas import Canvas
from bot.render.picture.dealer import draw_dealer
from bot.render.picture.felt import felt
from bot.render.picture.seats import draw_seats
from bot.render.picture.stack_chart import draw_stacks

__all__ = ["draw", "has_picture", "paint"]


def has_picture(view: TableView) -> bool:
    return view.settings.pictures and bool(view.seats or layout_for(view).chart)


def draw(view: TableView, tr: Language = ENGLISH) -> bytes:
    return paint(view, tr).png()


def paint(view: TableView, tr: Language) -> Canvas:
    """Returns the picture before it is encoded, so that another thread can encode it."""
    if chart := layout_for(view).chart:
        return draw_stacks(tr, chart)
    plan, panels = layout.arrange(view.seats)
    canvas = Canvas(felt(tr, plan, view.settings.rules.blackjack_pays))
    draw_dealer(tr, canvas, plan, view)
    draw_seats(tr, canvas, plan, panels)
    return canvas
