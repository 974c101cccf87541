"""A scene as a PNG of the table, made to be read at the 400 px that Discord shows."""

from string import ascii_letters, digits, punctuation

from bot.game import DECK, Rules
from bot.render.picture import cards, labels, layout, lettering, palette
from bot.render.picture.canvas import Canvas
from bot.render.picture.dealer import draw_dealer
from bot.render.picture.felt import felt
from bot.render.picture.seats import draw_seat
from bot.render.scene import Scene

__all__ = ["draw", "warm_up"]


def draw(scene: Scene) -> bytes:
    plan, panels = layout.arrange(scene.seats)
    canvas = Canvas(felt(plan, scene.motto).copy())
    draw_dealer(canvas, plan, scene)
    for panel in panels:
        draw_seat(canvas, plan, panel)
    return canvas.png()


def warm_up() -> None:
    """Fill the caches, so that the first move is about as quick as the rest."""
    for colour in palette.Colour:
        palette.blends(colour)
    for size in cards.SIZES:
        for card in (*DECK, None):
            cards.face(card, size)
    for size_of_text in labels.TEXT_SIZES:
        for letter in ascii_letters + digits + punctuation:
            lettering.glyph(letter, size_of_text)
    for plan in (layout.ROOMY, layout.CROWDED):
        felt(plan, f"Blackjack pays {Rules().blackjack_pays}")
    draw(Scene((), "", (), "", ""))
