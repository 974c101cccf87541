"""A board's buttons. The first row has what a player most likely wants next."""

from bot.casino.events import CallOffReason
from bot.game import Move
from bot.game.hand import INSURANCE_MOVES
from bot.language import Language
from bot.render import presses, words
from bot.render.board.view import MatchView, Stage, TableView
from bot.render.page import Button, Style

MATCH_BETS = (50, 100, 250, 500)
_FIRST_ROW = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT)
_MAIN = (Move.HIT, Move.STAND, *INSURANCE_MOVES)


def buttons(tr: Language, view: TableView) -> list[Button]:
    if view.stage in (Stage.INSURANCE, Stage.PLAY):
        return _moves(tr, view) + _beside_the_moves(tr, view)
    if view.match:
        return _between_match_rounds(tr, view, view.match)
    return _lobby(tr, view.number) if view.stage is Stage.LOBBY else _result(tr, view)


def _lobby(tr: Language, number: int) -> list[Button]:
    after = number - 1
    return [
        Button(presses.Join(number, after), tr.button("Join"), Style.GO),
        Button(presses.Deal(number), tr.button("Deal"), Style.MAIN),
        Button(presses.LeaveLobby(number), tr.button("Leave")),
        Button(presses.ChangeBet(number, after), tr.button("Change bet"), row=1),
        # Translators: To be dealt into every next round. A phone's row of three buttons
        # holds about 27 letters.
        Button(presses.Join(number, after, keep_seat=True), tr.button("Keep my seat"), row=1),
    ]


def _moves(tr: Language, view: TableView) -> list[Button]:
    def button(move: Move, row: int = 0) -> Button:
        press, is_available = (
            presses.Play(view.number, view.step, move),
            move in view.available_moves,
        )
        style = Style.MAIN if move in _MAIN else Style.PLAIN
        return Button(press, words.move(tr, move), style, is_available, row)

    if view.stage is Stage.INSURANCE:
        return [button(move) for move in INSURANCE_MOVES]
    return [*map(button, _FIRST_ROW), button(Move.SURRENDER, row=1)]


def _beside_the_moves(tr: Language, view: TableView) -> list[Button]:
    advice = Button(presses.Hint(view.number, view.step), tr.button("Hint"), row=1)
    if not view.settings.hints:
        advice = Button(presses.ShowHelp(presses.HelpPage.BASICS), tr.button("Help"), row=1)
    if view.match:
        return [advice, *_chase(tr, view.number, view.match)]
    join = Button(presses.Join(view.number, view.number - 1), tr.button("Join"), Style.GO, row=1)
    return [advice] if view.solo else [advice, join]


def _between_match_rounds(tr: Language, view: TableView, match_view: MatchView) -> list[Button]:
    match, number = match_view.match, view.number
    rematch = Button(presses.Rematch(number, match.rounds), tr.button("Rematch"), Style.GO)
    if view.stage is Stage.SIGN_UP:
        return [
            Button(presses.JoinMatch(number), tr.button("Join"), Style.GO),
            Button(presses.StartMatch(number), tr.button("Start"), Style.MAIN),
            Button(presses.LeaveSignUp(number), tr.button("Leave")),
        ]
    if view.stage is Stage.PODIUM:
        stacks = Button(presses.RoundByRound(number, match.number), tr.button("Round by round"))
        return [rematch, stacks]
    if view.called_off or match_view.ended_early:
        podium_follows = view.called_off is CallOffReason.MATCH_DECIDED
        again = rematch._replace(label=tr.button("New match"), enabled=not podium_follows)
        return [again, _review(tr, view)]
    if match.over:
        return [_review(tr, view)]
    coming = match.played + 1
    bets = [
        *(Button(presses.MatchBet(number, coming, n), f"{n}", Style.MAIN) for n in MATCH_BETS),
        Button(presses.MatchBet(number, coming, None), tr.button("All in"), Style.DANGER),
        Button(presses.OtherMatchBet(number, coming), tr.button("Other bet"), row=1),
        *_chase(tr, number, match_view),
    ]
    return [*bets, _review(tr, view)] if view.stage is Stage.RESULT else bets


def _chase(tr: Language, number: int, match_view: MatchView) -> list[Button]:
    # Translators: It shows what one has to win to finish ahead in a match.
    chase = Button(presses.WhatINeed(number), tr.button("What I need"), row=1)
    return [chase] if match_view.match.may_end_next else []


def _review(tr: Language, view: TableView) -> Button:
    # Translators: It shows how well one played the round.
    label = tr.button("Review")
    return Button(presses.Review(view.number), label, enabled=not view.called_off, row=1)


def _result(tr: Language, view: TableView) -> list[Button]:
    number = view.number
    if view.solo:
        return [
            Button(presses.PlaySoloAgain(number), tr.button("Play again"), Style.GO),
            Button(presses.ChangeSoloBet(number), tr.button("Change bet"), row=1),
            _review(tr, view),
        ]
    return [
        Button(presses.Join(number, number), tr.button("Play again"), Style.GO),
        Button(presses.Join(number, number, keep_seat=True), tr.button("Keep my seat")),
        Button(presses.LeaveNextRounds(number), tr.button("Leave")),
        Button(presses.ChangeBet(number, number), tr.button("Change bet"), row=1),
        _review(tr, view),
    ]
