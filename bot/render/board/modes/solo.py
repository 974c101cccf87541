"""The board of one player's own table, which has no buttons for joining or leaving."""

from functools import partial

from bot.language import Language
from bot.render import presses
from bot.render.board.modes.shared import SharedLayout
from bot.render.page import Button, Style


class SoloLayout(SharedLayout):
    def title(self, tr: Language) -> str:
        return tr("Blackjack · round {number} · solo", number=str(self.view.number))

    def buttons_beside_moves(self, tr: Language) -> list[Button]:
        return []

    def result_buttons(self, tr: Language) -> list[Button]:
        number = self.view.number
        return [
            Button(presses.PlaySoloAgain(number), tr.button("Play again"), Style.GO),
            self.review_button(tr, row=0),
            *self.bet_buttons(
                tr, presses.ChangeSoloBet(number), partial(presses.ScaleSoloBet, number)
            ),
        ]
