"""The top of the board: what just happened, and what the table is waiting for."""

from typing import assert_never

from bot.casino.table import Away, Closed
from bot.render import words
from bot.render.view import (
    Drew,
    LastMove,
    Peeked,
    Split,
    Stage,
    Stood,
    Surrendered,
    TableView,
    Total,
)

_CLOSED = {
    Closed.VOIDED: "A server manager called this round off. Every stake has been returned.",
    Closed.EMPTY: "Everyone left before the deal. Type `/blackjack` to open the table again.",
    Closed.UNSHOWN: "I couldn't show this table, so the round is called off. "
    "Every stake has been returned.",
    Closed.UNREADABLE: "My record of this round was damaged, so it is called off. "
    "Any chips still staked on it have been returned.",
}
_AWAY = {
    Away.LEFT: "left",
    Away.TIMED_OUT: "ran out of time",
    Away.UNSHOWN: "was cut off from the table",
}


def story(view: TableView) -> str:
    if view.closed:
        return _CLOSED[view.closed]
    if view.stage is Stage.LOBBY:
        return _lobby(view)
    now = _dealer_result(view.dealer_total) if view.dealer_total else _turn(view)
    return f"{_last_move(view.last_move)}\n{now}" if view.last_move else now


def _lobby(view: TableView) -> str:
    deal = f"The cards come {_countdown(view)}"
    if not view.missing:
        return f"Press **Join** to play.\n{deal}, or when a player presses **Deal**."
    missing = words.listed([words.bold(player) for player in view.missing])
    if view.last_call:
        return f"Last call for {missing}: press **Join**!\n{deal}."
    return (
        f"Waiting for {missing}. Press **Join** to play.\n"
        f"{deal}, when everyone is back, or when a player presses **Deal**."
    )


def _last_move(move: LastMove) -> str:
    match move:
        case Drew(player, card, total, doubled, done):
            drew = f"{'doubled, ' if doubled else ''}drew {words.cards([card])}"
            ending = "busts with" if total.bust else "stands on" if done else "has"
            return f"{words.name(player)} {drew} and {ending} {words.total(total)}."
        case Stood(player, total, away):
            why = f"{_AWAY[away]} and " if away else ""
            return f"{words.name(player)} {why}stands on {words.total(total)}."
        case Split(player):
            return f"{words.name(player)} split."
        case Surrendered(player):
            return f"{words.name(player)} surrendered."
        case Peeked():
            return "The dealer peeked: no blackjack."
    assert_never(move)


def _dealer_result(total: Total) -> str:
    if total.natural:
        return "**The dealer has blackjack.**"
    return f"**The dealer {'busts with' if total.bust else 'has'} {total.points}.**"


def _turn(view: TableView) -> str:
    who = words.listed([words.bold(player) for player in view.to_act])
    if view.stage is Stage.INSURANCE:
        return (
            "The dealer shows an ace. **Insurance?** It costs half your bet, and pays 2:1 if the "
            f"dealer has blackjack.\n{who} to answer, declined automatically {_countdown(view)}"
        )
    return f"{who} to act, stands automatically {_countdown(view)}"


def _countdown(view: TableView) -> str:
    if view.deadline is None:
        raise ValueError("only a result can be shown without a deadline")
    return words.countdown(view.deadline)
