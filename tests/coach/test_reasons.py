"""Each figure in a reason is worked out again, by the plain recursion or from the moves' values."""

import random
import re
from dataclasses import replace
from functools import cache
from itertools import islice

import pytest

from bot.coach import advise, decisions
from bot.coach.reasons import Why, reason_for
from bot.game import Move, Rules
from bot.language import ENGLISH
from bot.render.coach.reasons import sentence
from tests.coach.plain import Plain, add, draws, total
from tests.support.decisions import facing, rounds
from tests.support.stacking import cards

pytestmark = pytest.mark.xdist_group(__name__)

plain_for = cache(Plain)


def said(decision, made=None, can_pay=True):
    return sentence(ENGLISH, reason_for(advise(decision, can_pay), made))


class Figures:
    """What a sentence may quote. A dealer's total is met or not, so half points tell ties apart."""

    def __init__(self, reason):
        self.advice, self.other, decision = reason.advice, reason.other, reason.advice.decision
        self.plain = plain_for(decision.upcard.value, decision.rules)
        self.hand = tuple(card.value for card in decision.hand)
        self.shoe = self.plain.shoe_without(*self.hand, *(card.value for card in decision.seen))
        self.peek = self.plain.no_natural(self.shoe)

    def beats(self, points, shoe):
        peek = self.plain.no_natural(shoe)
        return 0 if points > 21.5 else (self.plain.stand((points,), shoe) + peek) / 2 / self.peek

    def after_a_card(self, chance_of):
        return sum(p * chance_of(total(add(self.hand, c)), rest) for c, p, rest in draws(self.shoe))

    def where(self, test):
        return self.after_a_card(lambda n, shoe: test(n) * self.plain.no_natural(shoe) / self.peek)

    def figure(self, name):
        values, best, points = self.advice.values, self.advice.best, total(self.hand)
        return {
            "natural": lambda: 1 - self.peek,
            "third": lambda: 1 / 3,
            "hair": lambda: 0.01 if values[best] - values[self.other] < 0.01 else None,
            "gap": lambda: values[best] - values[self.other],
            "best": lambda: -values[best],
            "other": lambda: -values[self.other],
            "bust": lambda: self.where(lambda n: n > 21),
            "short": lambda: self.where(lambda n: n < 17),
            "dealer": lambda: self.beats(16, self.shoe),
            "stand_wins": lambda: self.beats(points - 0.5, self.shoe),
            "stand_loses": lambda: 1 - self.beats(min(points + 0.5, 21), self.shoe),
            "card_wins": lambda: self.after_a_card(lambda n, s: self.beats(n - 0.5, s) * (n < 22)),
            "card_loses": lambda: 1 - self.after_a_card(self.does_not_lose),
        }[name]()

    def does_not_lose(self, points, shoe):
        if points == 21:
            return self.plain.no_natural(shoe) / self.peek
        return self.beats(points + 0.5, shoe)


QUOTES = {
    Why.ONLY_MOVE: "",
    Why.INSURANCE_LOSES: "natural third",
    Why.INSURANCE_WINS: "natural third",
    Why.INSURANCE_IS_EVEN: "natural",
    Why.CLOSE_CALL: "hair",
    Why.PLAYING_LOSES_MORE: "other best",
    Why.PLAYING_LOSES_LESS: "best other",
    Why.PLAYING_WINS: "other",
    Why.ONE_CARD_WINS: "card_wins card_loses",
    Why.ONE_CARD_LOSES: "card_loses card_wins",
    Why.ONE_CARD_IS_TOO_FEW: "short",
    Why.TWO_ACES: "gap",
    Why.TWO_HANDS_ON_A_WEAK_DEALER: "dealer",
    Why.TWO_HANDS_ARE_BETTER: "gap",
    Why.ONE_HAND_IS_BETTER: "gap",
    Why.TOO_FEW_CHIPS_TO_SPLIT: "gap",
    Why.CANNOT_BUST: "stand_wins",
    Why.CANNOT_BUST_SOFT: "stand_wins",
    Why.WORTH_THE_RISK: "dealer bust",
    Why.DEALER_MAY_BUST: "dealer bust",
    Why.HIT_MAY_BUST: "bust",
    Why.STANDING_WINS_MORE: "stand_wins card_wins",
    Why.STANDING_LOSES_LESS: "stand_loses card_loses",
    Why.BETTER_ON_AVERAGE: "gap",
}


def every_reason():
    """Of random play, against each move; and of the cases that a full shoe and purse never give."""
    chance = random.Random(7)
    for rules in (Rules(), Rules(1, hits_soft_17=True, surrender=False)):
        for round_ in islice(rounds(rules, lambda d: chance.choice(d.moves)), 500):
            for _, decision in decisions(round_):
                yield from (reason_for(advise(decision, True), move) for move in decision.moves)
    yield reason_for(advise(facing("9 9", "A"), False))
    yield reason_for(advise(replace(facing("4 4", "6"), spare_bets=0), True), Move.SPLIT)
    yield reason_for(advise(replace(facing("9 9", "A", decks=1), seen=cards("2 3 4 5")), True))
    yield reason_for(advise(replace(facing("9 9", "A", decks=1), seen=cards("2")), True))
    small_cards_left = cards("K " * 12 + "6 6 6 6 5 5 5 5 A A A")
    yield reason_for(
        advise(replace(facing("10 7", "8", decks=1, surrender=False), seen=small_cards_left), True)
    )


def test_every_decision_has_a_reason_and_every_figure_in_it_is_right():
    by_why = {why: [] for why in Why}
    for reason in every_reason():
        by_why[reason.why].append(reason)
        assert re.fullmatch(r"[A-Z][^.]*(\.\d[^.]*)*\.", sentence(ENGLISH, reason))
        assert not re.search(r"-\d", sentence(ENGLISH, reason))
    assert [why for why, found in by_why.items() if not found] == []
    for why, found in by_why.items():
        for reason in found[:4]:
            quoted = re.findall(r"([\d.]+)%", sentence(ENGLISH, reason))
            for text, name in zip(quoted, QUOTES[why].split(), strict=True):
                rounding = 0.0501 if "." in text else 0.501
                right = 100 * Figures(reason).figure(name)
                assert float(text) == pytest.approx(right, abs=rounding), sentence(ENGLISH, reason)


@pytest.mark.parametrize(
    ("hand", "upcard", "made", "start"),
    [
        ("10 3", "6", None, "A dealer's 6 busts 42% of the time and a hit would bust you 39%"),
        ("10 3", "6", Move.SURRENDER, "With Stand you lose only 15%"),
        ("10 4", "10", None, "Standing wins only if the dealer busts"),
        ("K 9", "6", Move.SURRENDER, "This hand wins chips on average"),
        ("6 5", "6", None, "With just one more card you win"),
        ("6 5", "A", None, "A hit can't bust you, and standing wins only 17%"),
        ("6 5", "A", Move.DOUBLE, "One card leaves you under 17"),
        ("5 4", "10", None, "A hit can't bust you, and standing wins only 23%"),
        ("5 4", "10", Move.HIT, "A hit can't bust you, and standing wins only 23%"),
        ("5 4", "10", Move.DOUBLE, "A double loses 57% of the time and wins only 34%, so Hit is"),
        ("A 7", "9", None, "A hit can't bust you, as an ace"),
        ("A 7", "8", None, "Standing loses only"),
        ("8 8", "9", None, "Two hands that each start from 8 do better than one of 16"),
        ("K Q", "6", None, "Another card would bust you 92% of the time, so keep your 20."),
        ("K Q", "6", Move.SPLIT, "One hand of 20 does better than two that each start from 10"),
        ("K 7", "9", Move.HIT, "Another card would bust you 69% of the time, so keep your 17."),
    ],
)
def test_a_reason_answers_the_move_that_was_made(hand, upcard, made, start):
    decision = facing(hand, upcard, "no_insurance" * (upcard == "A"))
    assert said(decision, made).startswith(start)
