import pytest

from bot.coach import advise, grade, odds
from bot.game import Move
from tests.support.decisions import facing


def test_advice_values_every_legal_move_and_picks_the_best():
    decision = facing("8 8", "6")
    advice = advise(decision, can_pay=True)
    assert advice.values == odds(decision.hand, decision.upcard, decision.rules)
    assert advice.affordable == decision.moves
    assert advice.best is Move.SPLIT
    assert advice.dealer_natural_chance is None


@pytest.mark.parametrize(("hand", "best"), [("8 8", Move.STAND), ("6 5", Move.HIT)])
def test_a_player_without_chips_is_told_the_best_free_move(hand, best):
    decision = facing(hand, "6")
    advice = advise(decision, can_pay=False)
    assert advice.affordable == (Move.HIT, Move.STAND, Move.SURRENDER)
    assert advice.best is best
    assert tuple(advice.values) == decision.moves


def test_a_split_hand_is_advised_on_its_own_legal_moves():
    decision = facing("8 8", "6", "split", draws="3", double_after_split=False)
    assert advise(decision, can_pay=True).values.keys() == {Move.HIT, Move.STAND}


def test_the_chance_to_bust_counts_the_unseen_cards():
    # Of the 49 unseen cards, 15 are tens.
    assert advise(facing("10 2", "5", decks=1), True).bust_chance == pytest.approx(15 / 49)
    assert advise(facing("A 7", "5"), True).bust_chance == 0
    assert advise(facing("6 5", "5"), True).bust_chance == 0


def test_the_chance_to_bust_allows_for_the_peek():
    # The hole card is no ten, so all 15 are among the other 48.
    decision = facing("10 2", "A", "no_insurance", decks=1)
    assert advise(decision, True).bust_chance == pytest.approx(15 / 48)


def test_insurance_is_valued_as_a_side_bet_and_declined():
    advice = advise(facing("10 9", "A"), can_pay=True)
    natural = 95 / 309
    assert advice.dealer_natural_chance == pytest.approx(natural)
    assert advice.values == {
        Move.INSURE: pytest.approx((3 * natural - 1) / 2),
        Move.NO_INSURANCE: 0,
    }
    assert advice.best is Move.NO_INSURANCE
    assert advice.bust_chance is None


def test_insurance_on_an_odd_bet_costs_the_rounded_down_half():
    graded = grade(facing("9 9", "A", bet=15), Move.INSURE, can_pay=True)
    assert graded.cost == pytest.approx(7 * (1 - 3 * 96 / 309))


def test_a_natural_is_advised_on_insurance_too():
    assert advise(facing("A K", "A"), can_pay=True).best is Move.NO_INSURANCE


def test_a_player_without_chips_can_only_decline_insurance():
    assert advise(facing("9 9", "A"), can_pay=False).affordable == (Move.NO_INSURANCE,)


def test_surrendering_an_odd_bet_is_worth_the_chips_that_really_come_back():
    advice = advise(facing("10 4", "10", bet=11), can_pay=True)
    assert advice.values[Move.SURRENDER] == pytest.approx(-5 / 11)
    assert advice.best is Move.SURRENDER
    assert advise(facing("10 4", "10", bet=10), can_pay=True).best is Move.HIT


def test_a_mistake_costs_the_gap_in_chips():
    decision = facing("6 5", "6", bet=200)
    values = advise(decision, can_pay=True).values
    graded = grade(decision, Move.HIT, can_pay=True)
    assert (graded.move, graded.best, graded.mistake) == (Move.HIT, Move.DOUBLE, True)
    assert graded.cost == pytest.approx(200 * (values[Move.DOUBLE] - values[Move.HIT]))


def test_not_doubling_is_no_mistake_for_a_player_who_could_not_pay():
    graded = grade(facing("6 5", "6"), Move.HIT, can_pay=False)
    assert (graded.best, graded.cost, graded.mistake) == (Move.HIT, 0, False)


def test_a_hairline_gap_is_no_mistake_however_large_the_bet():
    graded = grade(facing("8 7", "10", bet=1_000_000), Move.SURRENDER, can_pay=True)
    assert (graded.best, graded.cost, graded.mistake) == (Move.HIT, 0, False)


def test_a_gap_just_over_the_tolerance_is_a_mistake():
    graded = grade(facing("10 6", "10", surrender=False, bet=1000), Move.STAND, can_pay=True)
    assert graded.mistake
    assert 5 < graded.cost < 7


def test_an_illegal_move_cannot_be_graded():
    with pytest.raises(ValueError, match="not a legal move"):
        grade(facing("10 6", "10"), Move.SPLIT, can_pay=True)
