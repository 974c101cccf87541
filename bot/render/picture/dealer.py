"""Draws the top of the table: the dealer's cards and total, and the banner."""

from bot.language import NP_, Language
from bot.render.board.view import Stage, TableView, Total
from bot.render.picture import labels, lettering
from bot.render.picture.canvas import Box, Canvas
from bot.render.picture.fan import draw_fan
from bot.render.picture.labels import Label, draw_labels, wordings
from bot.render.picture.layout import ROOMY, Plan
from bot.render.picture.palette import Colour

_HEADLINE_SIZES = (34, 30, 26)
_SIDE, _LINE = 140, 32
# Translators: These four are beside the dealer's cards, with room for about 11 letters.
_DEALER = NP_("picture", "Dealer")
_INSURANCE = NP_("picture", "Insurance?")
_NATURAL = NP_("picture", "BLACKJACK")
_BUST = NP_("picture", "BUST {points}")


def draw_dealer(tr: Language, canvas: Canvas, plan: Plan, view: TableView) -> None:
    area = plan.dealer
    if not view.dealer:
        # Translators: There is room for about 18 letters.
        _draw_headline(canvas, tr.context("picture", "Place your bets"), area)
        return
    draw_fan(canvas, view.dealer, area)
    left, middle = area.x - _SIDE - 6, area.centre[1]
    name = Label(wordings(tr, _DEALER))
    draw_labels(canvas, [name], Box(left, middle - _LINE, _SIDE, _LINE))
    if view.dealer_total:
        draw_labels(canvas, [_total(tr, view.dealer_total)], Box(left, middle + 2, _SIDE, _LINE))
    if view.stage is Stage.INSURANCE:
        # At a crowded table the banner moves up, to leave room for the motto below it.
        y = middle - _LINE // 2 if plan == ROOMY else area.y + 6
        banner = Label(wordings(tr, _INSURANCE), Colour.PLATE, Colour.GOLD)
        draw_labels(canvas, [banner], Box(area.right + 6, y, _SIDE, _LINE))


def _total(tr: Language, total: Total) -> Label:
    if total.natural:
        return Label(wordings(tr, _NATURAL), Colour.PLATE, Colour.GOLD)
    if total.bust:
        return Label(wordings(tr, _BUST, points=total.points), pill=Colour.RED)
    return labels.total(tr, total)


def _draw_headline(canvas: Canvas, text: str, area: Box) -> None:
    """Draws the banner that takes the place of the dealer's cards before the deal."""
    sign = area.inset(0, (area.height - 68) // 2)
    canvas.fill(sign, Colour.GOLD, 16)
    canvas.fill(sign.inset(2, 2), Colour.PLATE, 14)
    words = lettering.fitted(text, _HEADLINE_SIZES, sign.width - 24)
    canvas.paint_centred(words, *sign.centre, Colour.GOLD)
