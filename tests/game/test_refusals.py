import pytest

from bot.game import IllegalMove, Move, OutOfTurn, Round, RoundOver, Rules, Shoe
from tests.support.stacking import SEED, deal, play


@pytest.mark.parametrize("move", Move)
def test_a_finished_round_takes_no_move(move):
    with pytest.raises(RoundOver):
        play(deal("10 9", dealer="10 8"), "stand").play(0, move)


@pytest.mark.parametrize("seat", [0, 2, 3, -2])
def test_only_the_seat_to_act_may_move(seat):
    round_ = play(deal("10 9", "10 7", "10 5", dealer="10 8"), "stand")
    assert round_.legal_moves(seat) == ()
    with pytest.raises(OutOfTurn):
        round_.play(seat, Move.HIT)


def test_only_a_seat_whose_turn_is_now_or_still_to_come_has_coming_moves():
    round_ = play(deal("10 9", "10 7", "8 8", "A K", dealer="10 8"), "stand")
    usual = {Move.HIT, Move.STAND, Move.DOUBLE, Move.SURRENDER}
    coming = [set(round_.coming_moves(seat)) for seat in range(4)]
    assert coming == [set(), usual, usual | {Move.SPLIT}, set()]


def test_insurance_is_answered_once():
    round_ = deal("10 9", "10 7", dealer="A 8").play(0, Move.NO_INSURANCE)
    with pytest.raises(OutOfTurn):
        round_.play(0, Move.INSURE)


def test_nobody_plays_before_insurance_is_answered():
    with pytest.raises(IllegalMove):
        deal("10 5", dealer="A 8").play(0, Move.HIT)


@pytest.mark.parametrize("move", ["double", "split", "surrender", "insure", "no_insurance"])
def test_a_hand_of_three_cards_may_only_hit_or_stand(move):
    round_ = play(deal("4 4", dealer="10 8", draws="4"), "hit")
    with pytest.raises(IllegalMove):
        play(round_, move)


def test_nothing_is_paid_before_the_end():
    with pytest.raises(ValueError, match="not over"):
        deal("10 9", dealer="10 8").payout(0)


@pytest.mark.parametrize("bets", [[], [10] * 11, [0], [10, -1]])
def test_a_round_needs_one_to_ten_real_bets(bets):
    with pytest.raises(ValueError, match="1 to 10 bets"):
        Round.deal(Rules(), Shoe.fresh(6, SEED), bets)


@pytest.mark.parametrize(("name", "value"), [("decks", 0), ("decks", 9), ("blackjack_pays", "1:1")])
def test_rules_that_no_table_offers_are_refused(name, value):
    with pytest.raises(ValueError, match=name):
        Rules(**{name: value})
