"""The coach never goes against the chart without saying why."""

from dataclasses import replace

import pytest

from bot.coach import advise
from bot.coach.chart import CELLS, hands_in, moves_in
from bot.coach.practice import Answer, Hands, Progress, Question, lesson
from bot.coach.reasons import reason_for
from bot.coach.tally import CARD_OF
from bot.game import Move, Rules
from bot.language import ENGLISH
from bot.render.coach.practice import practice_page
from bot.render.coach.reasons import explanation
from tests.support.decisions import facing
from tests.support.stacking import cards

# The tests that work out every hand share a worker, and so the coach's caches.
pytestmark = pytest.mark.xdist_group("every_hand")

NEW = Progress(1, 0, 0, 0, {})


def verdict(question, move, rules):
    screen = lesson(NEW, Hands.MISTAKES, rules, Answer(question, move, 0))
    return practice_page(ENGLISH, screen).description


def notes(decision, can_pay=True):
    return explanation(ENGLISH, reason_for(advise(decision, can_pay))).splitlines()[1:]


@pytest.mark.parametrize(
    ("hand", "upcard", "charted"), [("10 2", "4", "Stand"), ("8 7", "K", "Surrender")]
)
def test_a_wrong_answer_on_an_exception_is_given_the_charts_move_too(hand, upcard, charted):
    said = verdict(Question(cards(hand), *cards(upcard)), Move.DOUBLE, Rules())
    assert "❌ Double. **Hit** was better." in said
    assert f"`/chart` goes by totals and says {charted}, but these exact cards" in said


def test_practice_accepts_the_charts_move_and_says_why_wherever_it_prefers_another():
    rules, exceptions = Rules(1, hits_soft_17=True), 0
    for cell in CELLS:
        charted = moves_in(cell, rules)[0]
        name = charted.capitalize()
        for hand in hands_in(cell):
            question = Question(hand, CARD_OF[cell.upcard])
            said = verdict(question, charted, rules)
            assert f"✅ {name}" in said
            if f"{name}, the best move" in said:
                assert "/chart" not in said
                continue
            exceptions += 1
            for move in question.decision(rules).moves:
                assert f"says {name}, but these exact cards" in verdict(question, move, rules)
    assert exceptions >= 2


def test_an_odd_bet_is_named_when_it_is_why_to_surrender():
    decision = facing("10 4", "10")
    assert notes(decision) == []
    assert notes(replace(decision, bet=11)) == [
        "`/chart` says Hit, but giving up an odd bet returns a little over half."
    ]


def test_an_odd_bet_is_not_blamed_for_what_the_cards_do():
    (note,) = notes(replace(facing("10 5", "10", decks=1), bet=11))
    assert "exact cards" in note


def test_a_lack_of_chips_is_named_when_it_is_why_not_to_split():
    (note,) = notes(replace(facing("4 4", "6"), spare_bets=0))
    assert note.startswith("`/chart` says Split, but it assumes that you have the chips")


def test_the_charts_second_move_is_no_exception():
    assert notes(facing("A 7", "4"), can_pay=False) == []


def test_advice_from_counted_cards_is_not_put_down_to_the_hand():
    counted = replace(facing("10 3", "2", decks=1), seen=cards("K " * 12))
    assert advise(counted, can_pay=True).best is Move.HIT
    assert notes(counted) == []
