from dataclasses import fields, is_dataclass, replace

import pytest

from bot.casino.players import Player
from bot.casino.table.model import Table
from bot.casino.table.seats import Bet
from bot.game import Card, Round, Shoe
from bot.language import ENGLISH
from bot.render.board.board_text import board
from bot.render.board.from_table import view_of
from bot.render.board.view import Drew, Peeked, Split, Stage, Stood, Surrendered, Total
from tests.support.stacking import deal, play, table_of

ALICE, BOB = Player(1, "Alice", "alice"), Player(2, "Bob", "bob")


def table_after(moves, hand, dealer="9 8", draws=""):
    """Alice's moves, with Bob still to play after her. Only the last move is reported."""
    round_ = play(deal(hand, "K 9", dealer=dealer, draws=draws), moves)
    table = table_of(round_, (Bet(ALICE, 100), Bet(BOB, 100)))
    return table.with_dealt(replace(table.dealt, latest_from=max(table.dealt.step - 1, 0)))


def contents(value):
    """The value, and everything inside it."""
    yield value
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    if isinstance(value, tuple):
        for part in value:
            yield from contents(part)


@pytest.mark.parametrize(
    ("moves", "stage"), [("", Stage.INSURANCE), ("insure insure hit", Stage.PLAY)]
)
def test_a_view_holds_no_hole_card_seed_shoe_or_wording(moves, stage):
    view = view_of(table_after(moves, "2 3", dealer="A 7H", draws="4"), (), 30)
    held = list(contents(view))
    assert view.stage is stage
    assert Card.parse("7H") not in held
    assert not any(isinstance(part, bytes | Shoe | Round | Table) for part in held)
    names = {"Alice", "alice", "Bob", "bob"}
    ranks = {part.rank for part in held if isinstance(part, Card)}
    assert {part for part in held if type(part) is str} <= names | ranks | {"", "3:2", view.seal}


@pytest.mark.parametrize(
    ("moves", "hand", "draws", "events"),
    [
        ("", "A 2", "", []),
        ("hit", "A 2", "4", [Drew(ALICE, Card.parse("4S"), Total(17, soft=True), False, False)]),
        ("double", "A 2", "8", [Drew(ALICE, Card.parse("8S"), Total(21), True, True)]),
        ("split", "8 8", "2", [Split(ALICE)]),
        ("split stand", "8 8", "K 2", [Stood(ALICE, (Total(18),), None)]),
        ("surrender", "K 6", "", [Surrendered(ALICE)]),
    ],
)
def test_the_last_move_is_data(moves, hand, draws, events):
    assert list(view_of(table_after(moves, hand, draws=draws), (), 30).last_moves) == events


def test_the_peek_is_told_once_everyone_has_answered():
    assert view_of(table_after("insure", "2 3", dealer="A 7"), (), 30).last_moves == ()
    assert view_of(table_after("insure insure", "2 3", dealer="A 7"), (), 30).last_moves == (
        Peeked(),
    )


@pytest.mark.parametrize("deadline", [30, 30.5, 30.999])
def test_the_countdown_is_never_later_than_the_deadline(deadline):
    assert "<t:30:R>" in board(ENGLISH, view_of(table_after("", "2 3"), (), deadline)).description
