import random

import pytest

from bot.coach import Decision, advise, decisions
from bot.game import Move, Round, Rules, Shoe
from tests.support.stacking import cards, deal, play


def test_a_decision_is_the_same_whatever_the_hole_card_and_the_cards_to_come():
    natural = deal("10 6", dealer="A K", draws="5")
    soft_13 = deal("10 6", dealer="A 2", draws="K")
    assert Decision.facing(natural, 0) == Decision.facing(soft_13, 0)
    twenty, twelve = deal("10 6", dealer="K Q", draws="5"), deal("10 6", dealer="K 2", draws="K")
    assert Decision.facing(twenty, 0) == Decision.facing(twelve, 0)


def test_a_decision_is_about_the_hand_in_play():
    round_ = play(deal("8 8", dealer="6 10", draws="K 3", bet=50), "split stand")
    moves = (Move.HIT, Move.STAND, Move.DOUBLE)
    assert Decision.facing(round_, 0) == Decision(
        cards("8 3"), *cards("6"), Rules(), 50, moves, from_split=True, hands_held=2
    )


def test_a_waiting_seat_faces_the_decision_that_its_turn_will_bring():
    round_ = deal("10 6", "9 9", dealer="6 10", draws="2")
    assert Decision.facing(round_, 1) == Decision.facing(play(round_, "hit stand"), 1)


@pytest.mark.parametrize(
    ("hand", "dealer", "moves"),
    [("10 6", "6 10", "stand"), ("A K", "6 10", ""), ("10 6", "A 6", "insure")],
    ids=["has stood", "has a natural", "has answered on insurance"],
)
def test_a_seat_that_is_done_faces_no_decision(hand, dealer, moves):
    with pytest.raises(ValueError, match="nothing to decide"):
        Decision.facing(play(deal(hand, "9 9", dealer=dealer), moves), 0)


def test_a_round_that_ended_on_the_deal_has_no_decisions():
    assert list(decisions(deal("10 6", dealer="K A"))) == []


def test_a_replay_gives_each_action_with_the_decision_that_was_faced():
    chance = random.Random(5)
    # Seven seats on one deck run the shoe dry, so refilled shoes are replayed too.
    rules, shoe = Rules(decks=1), Shoe.fresh(1, chance.randbytes(32))
    seen, refilled = set(), False
    for _ in range(40):
        bets = [chance.randint(10, 99) for _ in range(7)]
        round_, faced = Round.deal(rules, shoe, bets, luck=["clover"]), []
        while not round_.over:
            seat = chance.choice(round_.to_act)
            faced.append(Decision.facing(round_, seat))
            assert tuple(advise(faced[-1], can_pay=True).values) == round_.legal_moves(seat)
            round_ = round_.play(seat, chance.choice(round_.legal_moves(seat)))
        assert list(decisions(round_)) == list(zip(round_.actions, faced, strict=True))
        seen |= {action.move for action in round_.actions}
        refilled |= len(round_.shoe.drawn) > len(round_.shoe.start)
        shoe = round_.shoe.next_round(chance.randbytes(32))
    assert seen == set(Move)
    assert refilled
