"""A board's buttons. The first row has what a player most likely wants next."""

from bot.casino.table.model import Closed
from bot.game import Move
from bot.game.hand import INSURANCE_MOVES
from bot.language import Language
from bot.render import words
from bot.render.board.view import MatchView, Stage, TableView
from bot.render.page import Button, Style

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
                Button("join", tr.button("Join"), Style.GO),
                Button("deal", tr.button("Deal"), Style.MAIN),
                Button("leave", tr.button("Leave")),
                Button("bet", tr.button("Change bet"), row=1),
                # Translators: To be dealt into every next round. A phone's row of three buttons
                # holds about 27 letters.
                Button("stay", tr.button("Keep my seat"), row=1),
            ]
        case Stage.RESULT:
            return _result(tr, view)
        case Stage.INSURANCE:
            moves = [_move(tr, view, move) for move in INSURANCE_MOVES]
        case _:
            moves = [_move(tr, view, move) for move in _FIRST_ROW]
            moves.append(_move(tr, view, Move.SURRENDER, row=1))
    return moves + _beside_the_moves(tr, view)


def _beside_the_moves(tr: Language, view: TableView) -> list[Button]:
    advice = Button("hint", tr.button("Hint"), row=1)
    if not view.settings.hints:
        advice = Button("help", tr.button("Help"), row=1)
    if view.match:
        return [advice, *_chase(tr, view.match)]
    return [advice] if view.solo else [advice, Button("join", tr.button("Join"), Style.GO, row=1)]


def _between_match_rounds(tr: Language, view: TableView, match_view: MatchView) -> list[Button]:
    match = match_view.match
    rematch = Button("rematch", tr.button("Rematch"), Style.GO, value=match.rounds)
    if view.stage is Stage.SIGN_UP:
        return [
            Button("enter", tr.button("Join"), Style.GO),
            Button("start", tr.button("Start"), Style.MAIN),
            Button("withdraw", tr.button("Leave")),
        ]
    if view.stage is Stage.PODIUM:
        return [rematch, Button("stacks", tr.button("Round by round"), value=match.number)]
    if view.closed or match_view.called_off:
        again = rematch._replace(
            label=tr.button("New match"), enabled=view.closed is not Closed.DECIDED
        )
        return [again, _review(tr, view)]
    if match.over:
        return [_review(tr, view)]
    coming = match.played + 1
    bets = [
        *(Button("stake", f"{bet}", Style.MAIN, value=bet, extra=coming) for bet in MATCH_BETS),
        Button("stake", tr.button("All in"), Style.DANGER, value=ALL_IN, extra=coming),
        Button("other_stake", tr.button("Other bet"), row=1, extra=coming),
        *_chase(tr, match_view),
    ]
    return [*bets, _review(tr, view)] if view.stage is Stage.RESULT else bets


def _chase(tr: Language, match_view: MatchView) -> list[Button]:
    # Translators: It shows what one has to win to finish ahead in a match.
    chase = Button("chase", tr.button("What I need"), row=1)
    return [chase] if match_view.match.may_end_next else []


def _review(tr: Language, view: TableView) -> Button:
    # Translators: It shows how well one played the round.
    return Button("review", tr.button("Review"), enabled=not view.closed, row=1)


def _result(tr: Language, view: TableView) -> list[Button]:
    if view.solo:
        return [
            Button("solo_again", tr.button("Play again"), Style.GO),
            Button("solo_bet", tr.button("Change bet"), row=1),
            _review(tr, view),
        ]
    return [
        Button("again", tr.button("Play again"), Style.GO),
        Button("stay_again", tr.button("Keep my seat")),
        Button("quit", tr.button("Leave")),
        Button("rebet", tr.button("Change bet"), row=1),
        _review(tr, view),
    ]


def _move(tr: Language, view: TableView, move: Move, row: int = 0) -> Button:
    style = Style.MAIN if move in _MAIN else Style.PLAIN
    return Button(move, words.move(tr, move), style, move in view.moves, row)
