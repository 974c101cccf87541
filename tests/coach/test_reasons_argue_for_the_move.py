"""A reason is read as a player reads it: from its English words and figures alone."""

import re
from dataclasses import replace
from itertools import combinations_with_replacement, product

import pytest

from bot.coach import advise
from bot.coach.practice import Question
from bot.coach.reasons import reason_for
from bot.coach.tally import CARD_OF, VALUES
from bot.game import Move, Rules, score
from bot.language import ENGLISH
from bot.render.coach.reasons import sentence

HIT, STAND, DOUBLE, SPLIT, SURRENDER = Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER
MOVE = "(Hit|Stand|Double|Split|Surrender)"
# Each wording, with the move that a reader takes from it. Its groups are moves and percentages.
# A wording whose figures don't bear it out argues for nothing.
READINGS = {
    rf"{MOVE} (?:beats|does better than) {MOVE}": lambda better, _: better,
    r"hit can't bust you.* standing wins only (\d+)%": lambda wins: wins < 50 and HIT,
    r"dealer busts, just (\d+)%.* a hit is worth its": lambda busts: busts < 50 and HIT,
    r"under 17 in (\d+)%.* a hit lets you take another": lambda short: short > 0 and HIT,
    r"a hit would bust you (\d+)%, so let the dealer": lambda bust: bust > 20 and STAND,
    r"Another card would bust you (\d+)%.* so keep": lambda bust: bust > 50 and STAND,
    r"Standing wins (\d+)%.* card only (\d+)%": lambda stand, card: stand > card and STAND,
    r"Standing loses only (\d+)%.* card (\d+)%": lambda stand, card: stand < card and STAND,
    r"win (\d+)%.* lose only (\d+)%, so it pays to bet more": lambda w, lose: w > lose and DOUBLE,
    rf"double loses (\d+)%.* only (\d+)%, so {MOVE} is better": lambda lose, w, m: lose > w and m,
    r"busts (\d+)%.* it pays to have two hands": lambda busts: busts > 30 and SPLIT,
    r"Two hands .* do better than one.* by (\d+)%": lambda gap: gap > 0 and SPLIT,
    r"you lose (\d+)%.* giving up only (\d+)%": lambda play, up: play > up and SURRENDER,
    rf"With {MOVE} you lose only (\d+)%.* giving up (\d+)%": lambda m, play, up: play < up and m,
}
# These only argue against a move, so they may only answer a player who made it.
OBJECTIONS = {
    r"One hand of \d+ does better than two|a split does worse": SPLIT,
    r"This hand wins chips on average, and giving up always loses": SURRENDER,
}
MENTIONS = {DOUBLE: r"doubl|bet more", SPLIT: r"split|\btwo\b", SURRENDER: r"surrender|giving up"}


def argued_for(text):
    for wording, conclude in READINGS.items():
        if found := re.search(wording, text):
            return conclude(*(int(g) if g.isdigit() else Move(g.lower()) for g in found.groups()))
    return None


def is_sound(text, best, made):
    if any(move is made is not best and re.search(said, text) for said, move in OBJECTIONS.items()):
        return True
    mentioned = {move for move, said in MENTIONS.items() if re.search(said, text, re.IGNORECASE)}
    return argued_for(text) is best and mentioned <= {best, made}


def unsound_reasons(rules, cards_held):
    """Tries every hand and upcard with any purse, as a hint and as the answer to each move."""
    deck = [CARD_OF[value] for value in VALUES]
    hands = [h for h in combinations_with_replacement(deck, cards_held) if score(h).total < 21]
    for hand, upcard in product(hands, deck):
        decision = Question(hand, upcard).decision(rules)
        purses = [advise(decision, can_pay=True), advise(decision, can_pay=False)]
        if SPLIT in decision.moves:
            purses.append(advise(replace(decision, spare_bets=0), can_pay=True))
        for advice in purses:
            for made in (None, *advice.affordable):
                text = sentence(ENGLISH, reason_for(advice, made))
                if not is_sound(text, advice.best, made):
                    yield f"{' '.join(map(str, hand))} against {upcard}, made {made}: {text}"


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(double_after_split=False, surrender=False),
        Rules(1, hits_soft_17=True),
    ],
    ids=str,
)
@pytest.mark.xdist_group("every_hand")
def test_every_reason_on_two_cards_argues_for_the_best_move_and_raises_no_other(rules):
    assert list(unsound_reasons(rules, 2)) == []


@pytest.mark.slow
@pytest.mark.parametrize(("decks", "hits_soft_17"), list(product((1, 2, 8), (False, True))))
def test_so_does_every_reason_on_two_or_three_cards_under_more_rules(decks, hits_soft_17):
    for switch in (False, True):
        rules = Rules(decks, hits_soft_17, double_after_split=switch, surrender=switch)
        assert list(unsound_reasons(rules, 2)) == []
    assert list(unsound_reasons(rules, 3)) == []


@pytest.mark.parametrize(
    ("text", "best"),
    [
        ("A double loses 57% of the time and wins only 34%, so Hit is better.", HIT),
        ("It's a close call: Hit beats Double by under 1% of your bet.", HIT),
        ("One hand of 4 does better than two that each start from 2, by 16%.", HIT),
        ("Another card would bust you 69% of the time, so keep your 17.", HIT),
        ("Standing wins 40% of the time, and taking one more card only 45%.", STAND),
    ],
)
def test_the_reader_rejects_a_hint_that_is_beside_the_point_or_against_it(text, best):
    assert not is_sound(text, best, made=None)
