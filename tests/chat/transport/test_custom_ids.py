"""A button's id holds its whole press, and an id from anywhere else holds none."""

from dataclasses import fields
from typing import get_type_hints

import pytest

from bot.casino.accounts.stats import Measure, Period
from bot.casino.bets import Scale
from bot.casino.refusals import BetOffer
from bot.casino.tournaments.entrants import TournamentHand
from bot.chat.client import BUTTONS
from bot.chat.transport import custom_ids
from bot.coach.chart import Kind
from bot.coach.practice import Answer, Hands, Question
from bot.game import Move
from bot.render import presses
from tests.support.stacking import cards

LONGEST_HAND = Question(cards("A " * 20), *cards("10"))
LONGEST = {
    int: 10**13,
    bool: False,
    int | None: None,
    Move: Move.NO_INSURANCE,
    Scale: Scale.DOUBLE,
    Measure: Measure.WINNINGS,
    Period: Period.LAST_WEEK,
    TournamentHand: TournamentHand(10**13, 50),
    BetOffer: BetOffer(10**13, False, False),
    Kind: Kind.PAIRS,
    Hands: Hands.MISTAKES,
    Answer: Answer(LONGEST_HAND, Move.NO_INSURANCE, 10**7),
    presses.HelpPage: presses.HelpPage.MORE,
}
LIMITED = {"days": 365, "rounds": 30}


def example(kind):
    types = get_type_hints(kind)
    return kind(*(LIMITED.get(each.name, LONGEST[types[each.name]]) for each in fields(kind)))


def test_every_kind_of_press_has_a_handler():
    kinds = {kind for kind in vars(presses).values() if isinstance(kind, type)}
    concrete = {k for k in kinds if issubclass(k, presses.Press) and not k.__subclasses__()}
    assert concrete == set(BUTTONS)


@pytest.mark.parametrize("kind", BUTTONS)
def test_a_press_fits_an_id_and_comes_back_the_same(kind):
    custom_id = custom_ids.encode(example(kind))
    assert len(custom_id) <= 100
    assert custom_ids.decode(custom_id) == example(kind)


@pytest.mark.parametrize(
    "custom_id",
    [
        *("", "bj", "bj:hit:6:1", "bj:join:7:0", "other:Deal:[1]", "bj:Move:[1]"),
        *("bj:Deal:[]", "bj:Deal:[1,2]", "bj:Deal:1", "bj:Deal:null", "bj:Deal:{}"),
        *("bj:Deal:[-1]", 'bj:Deal:["1"]', "bj:Deal:[1.5]", "bj:Deal:[Infinity]", "bj:Deal:[true]"),
        *('bj:Play:[1,0,"cheat"]', "bj:ShowHelp:[4]", "bj:Rematch:[1,31]"),
        *("bj:ConfirmBreak:[true,0,0]", "bj:ConfirmBreak:[true,366,0]"),
        'bj:PracticeAnswer:["all",[["a1",false],"hit",0]]',
    ],
)
def test_an_id_that_the_bot_did_not_write_is_no_press(custom_id):
    assert custom_ids.decode(custom_id) is None
