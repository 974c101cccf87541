"""A board's buttons.

They are laid out for a second tap that comes after the board has changed. From Hit or Stand it
lands on nothing that stakes chips, and from Join, Deal or a solo Play again, on no move but
No insurance. From a match's bets, only the two smallest can land on Surrender or Insure.
"""

from bot.casino.table import Closed
from bot.game import Move
from bot.game.hand import INSURANCE_MOVES
from bot.render import words
from bot.render.page import Button, Style
from bot.render.view import MatchView, Stage, TableView

_FIRST_ROW = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT)
ALL_IN = 0
MATCH_BETS = (50, 100, 250, 500)
_MAIN = (Move.HIT, Move.STAND, *INSURANCE_MOVES)


def buttons(view: TableView) -> list[Button]:
    if view.match and view.stage not in (Stage.INSURANCE, Stage.PLAY):
        return _between_match_rounds(view, view.match)
    match view.stage:
        case Stage.LOBBY:
            return [
                Button("bet", "Change bet"),
                Button("stay", "Keep my seat"),
                Button("leave", "Leave", row=1),
                Button("join", "Join", Style.GO, row=1),
                Button("deal", "Deal", Style.MAIN, row=1),
            ]
        case Stage.RESULT:
            return _result(view)
    first_row = [_move(view, move) for move in _FIRST_ROW]
    hint = Button("hint", "Hint", row=1) if view.settings.hints else Button("help", "Help", row=1)
    join = Button("join", "Join", Style.GO, row=1)
    surrender, insure, decline = (_move(view, m, row=1) for m in (Move.SURRENDER, *INSURANCE_MOVES))
    if view.match:
        if view.stage is Stage.INSURANCE:
            return [*first_row, insure, decline, hint]
        return [*first_row, surrender, hint, *_chase(view.match, row=1)]
    if view.stage is Stage.INSURANCE:
        return first_row + ([hint, insure, decline] if view.solo else [hint, join, decline, insure])
    return first_row + ([hint, surrender] if view.solo else [surrender, hint, join])


def _between_match_rounds(view: TableView, contest: MatchView) -> list[Button]:
    match, review = contest.match, Button("review", "Review")
    rematch = Button("rematch", "Rematch", Style.GO, row=1, value=match.rounds)
    if view.stage is Stage.SIGN_UP:
        join, start = Button("enter", "Join", Style.GO), Button("start", "Start", Style.MAIN)
        return [join, Button("withdraw", "Leave"), start]
    if view.stage is Stage.PODIUM:
        return [rematch, Button("stacks", "Round by round", row=1, value=match.number)]
    if view.closed or contest.called_off:
        again = rematch._replace(label="New match", enabled=view.closed is not Closed.DECIDED)
        return [review._replace(enabled=not view.closed), again]
    if match.over:
        return [review]
    bets = [Button("stake", f"{bet}", Style.MAIN, row=1, value=bet) for bet in MATCH_BETS]
    return [
        *[review] * (view.stage is Stage.RESULT),
        Button("other_stake", "Other bet"),
        *_chase(contest, row=0),
        *bets,
        Button("stake", "All in", Style.DANGER, row=1, value=ALL_IN),
    ]


def _chase(contest: MatchView, row: int) -> list[Button]:
    return [Button("chase", "What I need", row=row)] * contest.match.may_end_next


def _result(view: TableView) -> list[Button]:
    review = Button("review", "Review", enabled=not view.closed)
    if view.solo:
        again = Button("solo_again", "Play again", Style.GO, row=1)
        return [review, Button("solo_bet", "Change bet"), again]
    return [
        review,
        Button("rebet", "Change bet"),
        Button("again", "Play again", Style.GO, row=1),
        Button("stay_again", "Keep my seat", row=1),
        Button("quit", "Leave", row=1),
    ]


def _move(view: TableView, move: Move, row: int = 0) -> Button:
    style = Style.MAIN if move in _MAIN else Style.PLAIN
    return Button(move, words.MOVES[move], style, move in view.moves, row)
