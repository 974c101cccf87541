"""Draws a table's view as a PNG that can be read at a phone's width of 270 px."""

from string import ascii_letters, digits, punctuation

from bot.casino.settings import Settings
from bot.game import DECK
from bot.language import ENGLISH, Language
from bot.render.board.modes import layout_for
from bot.render.board.view import Stage, TableView
from bot.render.picture import cards, labels, layout, lettering, palette
from bot.render.picture.canvas import Canvas
from bot.render.picture.dealer import draw_dealer
from bot.render.picture.felt import felt
from bot.render.picture.seats import draw_seats
from bot.render.picture.stack_chart import draw_stacks

__all__ = ["draw", "has_picture", "warm_up"]


def has_picture(view: TableView) -> bool:
    return view.settings.pictures and bool(view.seats or layout_for(view).chart)


def draw(view: TableView, tr: Language = ENGLISH) -> bytes:
    if chart := layout_for(view).chart:
        return draw_stacks(tr, chart)
    plan, panels = layout.arrange(view.seats)
    canvas = Canvas(felt(tr, plan, view.settings.rules.blackjack_pays))
    draw_dealer(tr, canvas, plan, view)
    draw_seats(tr, canvas, plan, panels)
    return canvas.png()


def warm_up() -> None:
    """Fills the caches, so that the first picture is drawn about as quickly as later ones."""
    for colour in palette.Colour:
        palette.blends(colour)
    for size in cards.SIZES:
        for card in (*DECK, None):
            cards.face(card, size)
    for size_of_text in labels.TEXT_SIZES:
        for letter in ascii_letters + digits + punctuation:
            lettering.glyph(letter, size_of_text)
    settings = Settings()
    for plan in layout.PLANS:
        felt(ENGLISH, plan, settings.rules.blackjack_pays)
    draw(TableView(0, Stage.LOBBY, settings))
