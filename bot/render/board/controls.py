"""A board's buttons. The first row has what a player most likely wants next."""

from bot.game import Move
from bot.game.hand import INSURANCE_MOVES
from bot.language import Language
from bot.render import presses, words
from bot.render.board.modes import layout_for
from bot.render.board.view import Stage, TableView
from bot.render.page import Button, Style

_FIRST_ROW = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT)
_MAIN = (Move.HIT, Move.STAND, *INSURANCE_MOVES)


def buttons(tr: Language, view: TableView) -> list[Button]:
    board = layout_for(view)
    if view.stage in (Stage.SIGN_UP, Stage.LOBBY):
        return board.buttons_before_deal(tr)
    if view.stage not in (Stage.INSURANCE, Stage.PLAY, Stage.DEALER):
        return board.result_buttons(tr)
    in_play = [*_moves(tr, view), _hint_or_help(tr, view), *board.buttons_beside_moves(tr)]
    if view.stage is Stage.DEALER:  # the buttons stay, so that the board keeps its height
        return [button._replace(enabled=False) for button in in_play]
    return in_play


def _moves(tr: Language, view: TableView) -> list[Button]:
    def button(move: Move, row: int = 0) -> Button:
        press = presses.Play(view.number, view.step, move)
        style = Style.MAIN if move in _MAIN else Style.PLAIN
        return Button(press, words.move(tr, move), style, move in view.available_moves, row)

    if view.stage is Stage.INSURANCE:
        return [button(move) for move in INSURANCE_MOVES]
    return [*map(button, _FIRST_ROW), button(Move.SURRENDER, row=1)]


def _hint_or_help(tr: Language, view: TableView) -> Button:
    if view.settings.hints:
        return Button(presses.Hint(view.number, view.step), tr.button("Hint"), row=1)
    return Button(presses.ShowHelp(presses.HelpPage.BASICS), tr.button("Help"), row=1)
