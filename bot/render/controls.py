"""A board's buttons.

They are laid out for a second tap that comes after the board has changed. From Hit or Stand it
lands on nothing that stakes chips, and from Join, Deal or a solo Play again, on no move but
No insurance. From a match's bets, only the two smallest can land on Surrender or Insure.
"""

from bot.casino.table import Closed
from bot.game import Move
from bot.game.hand import INSURANCE_MOVES
from bot.language import Language
from bot.render import words
from bot.render.page import Button, Style
from bot.render.view import MatchView, Stage, TableView

_FIRST_ROW = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT)
ALL_IN = 0
MATCH_BETS = (50, 100, 250, 500)
_MAIN = (Move.HIT, Move.STAND, *INSURANCE_MOVES)


def buttons(tr: Language, view: TableView) -> list[Button]:
    if view.match and view.stage not in (Stage.INSURANCE, Stage.PLAY):
        return _between_match_rounds(tr, view, view.match)
    match view.stage:
        case Stage.LOBBY:
            return [
                Button("bet", tr.button("Change bet")),
                # Translators: To be dealt into every next round. A phone's row of three buttons
                # holds about 27 letters.
                Button("stay", tr.button("Keep my seat")),
                Button("leave", tr.button("Leave"), row=1),
                Button("join", tr.button("Join"), Style.GO, row=1),
                Button("deal", tr.button("Deal"), Style.MAIN, row=1),
            ]
        case Stage.RESULT:
            return _result(tr, view)
    first_row = [_move(tr, view, move) for move in _FIRST_ROW]
    hint = Button("hint", tr.button("Hint"), row=1)
    if not view.settings.hints:
        hint = Button("help", tr.button("Help"), row=1)
    join = Button("join", tr.button("Join"), Style.GO, row=1)
    surrender, insure, decline = (
        _move(tr, view, m, row=1) for m in (Move.SURRENDER, *INSURANCE_MOVES)
    )
    if view.match:
        if view.stage is Stage.INSURANCE:
            return [*first_row, insure, decline, hint]
        return [*first_row, surrender, hint, *_chase(tr, view.match, row=1)]
    if view.stage is Stage.INSURANCE:
        return first_row + ([hint, insure, decline] if view.solo else [hint, join, decline, insure])
    return first_row + ([hint, surrender] if view.solo else [surrender, hint, join])


def _between_match_rounds(tr: Language, view: TableView, match_view: MatchView) -> list[Button]:
    match = match_view.match
    # Translators: It shows how well one played the round.
    review = Button("review", tr.button("Review"))
    rematch = Button("rematch", tr.button("Rematch"), Style.GO, row=1, value=match.rounds)
    if view.stage is Stage.SIGN_UP:
        join, start = (
            Button("enter", tr.button("Join"), Style.GO),
            Button("start", tr.button("Start"), Style.MAIN),
        )
        return [join, Button("withdraw", tr.button("Leave")), start]
    if view.stage is Stage.PODIUM:
        return [rematch, Button("stacks", tr.button("Round by round"), row=1, value=match.number)]
    if view.closed or match_view.called_off:
        again = rematch._replace(
            label=tr.button("New match"), enabled=view.closed is not Closed.DECIDED
        )
        return [review._replace(enabled=not view.closed), again]
    if match.over:
        return [review]
    bets = [Button("stake", f"{bet}", Style.MAIN, row=1, value=bet) for bet in MATCH_BETS]
    return [
        *[review] * (view.stage is Stage.RESULT),
        Button("other_stake", tr.button("Other bet")),
        *_chase(tr, match_view, row=0),
        *bets,
        Button("stake", tr.button("All in"), Style.DANGER, row=1, value=ALL_IN),
    ]


def _chase(tr: Language, match_view: MatchView, row: int) -> list[Button]:
    # Translators: It shows what one has to win to finish ahead in a match.
    return [Button("chase", tr.button("What I need"), row=row)] * match_view.match.may_end_next


def _result(tr: Language, view: TableView) -> list[Button]:
    review = Button("review", tr.button("Review"), enabled=not view.closed)
    if view.solo:
        again = Button("solo_again", tr.button("Play again"), Style.GO, row=1)
        return [review, Button("solo_bet", tr.button("Change bet")), again]
    return [
        review,
        Button("rebet", tr.button("Change bet")),
        Button("again", tr.button("Play again"), Style.GO, row=1),
        Button("stay_again", tr.button("Keep my seat"), row=1),
        Button("quit", tr.button("Leave"), row=1),
    ]


def _move(tr: Language, view: TableView, move: Move, row: int = 0) -> Button:
    style = Style.MAIN if move in _MAIN else Style.PLAIN
    return Button(move, words.move(tr, move), style, move in view.moves, row)
