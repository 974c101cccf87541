"""These cards, these moves, this payout. The bet is 100, and a payout includes the stake."""

import pytest

from bot.game import Move, Outcome, Phase, Rules
from bot.game.payouts import outcome
from tests.support.stacking import cards, deal, play


def hands(round_, seat=0):
    return [" ".join(card.rank for card in hand.cards) for hand in round_.seats[seat].hands]


def chips(round_, seat=0):
    """What the seat put in, and what came back."""
    return round_.seats[seat].staked, round_.payout(seat)


def test_the_default_table_is_the_usual_six_deck_game():
    assert Rules() == Rules(
        decks=6, hits_soft_17=False, blackjack_pays="3:2", double_after_split=True, surrender=True
    )


class TestTheDealer:
    def test_draws_to_seventeen(self):
        round_ = play(deal("10 8", dealer="2 4", draws="10 A 4"), "stand")
        assert round_.dealer == cards("2 4 10 A")
        assert chips(round_) == (100, 200)

    def test_stands_on_soft_seventeen(self):
        round_ = play(deal("10 8", dealer="6 A", draws="4"), "stand")
        assert round_.dealer == cards("6 A")
        assert chips(round_) == (100, 200)

    def test_hits_soft_seventeen_where_the_table_says_so(self):
        round_ = play(deal("10 8", dealer="6 A", draws="4", hits_soft_17=True), "stand")
        assert round_.dealer == cards("6 A 4")
        assert chips(round_) == (100, 0)

    @pytest.mark.parametrize("dealer", ["10 7", "7 A"])
    def test_never_hits_hard_seventeen_or_soft_eighteen(self, dealer):
        round_ = play(deal("10 9", dealer=dealer, hits_soft_17=True), "stand")
        assert round_.dealer == cards(dealer)

    def test_hides_the_hole_card_until_the_end(self):
        round_ = deal("10 8", dealer="9 K")
        assert round_.dealer_shown == cards("9")
        assert play(round_, "stand").dealer_shown == cards("9 K")

    @pytest.mark.parametrize(
        ("hand", "moves"), [("10 6", "hit"), ("10 6", "surrender"), ("A K", "")]
    )
    def test_shows_the_hole_card_but_does_not_draw_when_no_hand_depends_on_it(self, hand, moves):
        assert play(deal(hand, dealer="5 6", draws="K"), moves).dealer_shown == cards("5 6")

    def test_draws_while_one_hand_still_depends_on_it(self):
        round_ = play(deal("10 2", "10 6", dealer="5 6", draws="K 9"), "stand hit")
        assert round_.dealer == cards("5 6 9")

    def test_peeks_under_a_ten_and_ends_the_round_on_a_natural(self):
        round_ = deal("5 6", dealer="Q A")
        assert round_.over
        assert chips(round_) == (100, 0)

    def test_peeks_under_an_ace_once_insurance_is_answered(self):
        round_ = deal("5 6", dealer="A Q")
        assert round_.dealer_shown == cards("A")
        assert chips(play(round_, "no_insurance")) == (100, 0)


class TestTheShowdown:
    @pytest.mark.parametrize(("hand", "back"), [("10 9", 200), ("10 8", 100), ("10 7", 0)])
    def test_the_higher_total_wins_and_a_tie_returns_the_stake(self, hand, back):
        assert chips(play(deal(hand, dealer="10 8"), "stand")) == (100, back)

    def test_a_bust_loses_even_if_the_dealer_busts(self):
        round_ = play(deal("10 6", "10 2", dealer="10 6", draws="6 K"), "hit stand")
        assert [chips(round_, 0), chips(round_, 1)] == [(100, 0), (100, 200)]

    def test_a_hand_stands_by_itself_at_twenty_one(self):
        round_ = play(deal("5 6", "A 5", "10 7", dealer="10 8", draws="K 5"), "hit hit")
        assert round_.to_act == (2,)

    @pytest.mark.parametrize(
        ("hand", "dealer", "moves", "expected"),
        [
            ("A K", "10 8", "", Outcome.NATURAL),
            ("10 9", "10 8", "stand", Outcome.WIN),
            ("10 8", "10 8", "stand", Outcome.PUSH),
            ("10 7", "10 8", "stand", Outcome.LOSS),
            ("10 7", "10 8", "hit", Outcome.BUST),
            ("10 7", "10 8", "surrender", Outcome.SURRENDER),
        ],
    )
    def test_each_outcome_has_its_name(self, hand, dealer, moves, expected):
        round_ = play(deal(hand, dealer=dealer, draws="K"), moves)
        assert outcome(round_.seats[0].hands[0], round_.dealer) is expected

    @pytest.mark.parametrize(
        ("hand", "moves", "pays", "bet", "back"),
        [
            ("A K", "", "3:2", 15, 15 + 23),
            ("A K", "", "6:5", 11, 11 + 14),
            ("10 6", "surrender", "3:2", 15, 8),
        ],
    )
    def test_a_fraction_of_a_chip_goes_to_the_player(self, hand, moves, pays, bet, back):
        round_ = play(deal(hand, dealer="10 9", bet=bet, blackjack_pays=pays), moves)
        assert chips(round_) == (bet, back)

    def test_a_bet_too_large_for_a_float_is_paid_to_the_chip(self):
        assert deal("A K", dealer="10 9", bet=10**18 + 2).payout(0) == 25 * 10**17 + 5


class TestANatural:
    @pytest.mark.parametrize("hand", ["A 10", "J A", "A Q", "K A"])
    def test_pays_three_to_two(self, hand):
        assert chips(deal(hand, dealer="9 9")) == (100, 250)

    def test_pays_six_to_five_where_the_table_says_so(self):
        assert chips(deal("A K", dealer="9 9", blackjack_pays="6:5")) == (100, 220)

    def test_beats_any_other_twenty_one(self):
        round_ = play(deal("A K", "10 9", dealer="5 6", draws="K"), "stand")
        assert round_.dealer == cards("5 6 K")
        assert chips(round_) == (100, 250)

    def test_ties_with_the_dealers(self):
        assert chips(deal("A K", dealer="K A")) == (100, 100)


class TestInsurance:
    def test_is_offered_to_all_seats_at_once_and_answered_in_any_order(self):
        round_ = deal("10 9", "A K", "5 5", dealer="A 7")
        assert round_.to_act == (0, 1, 2)
        assert round_.legal_moves(1) == (Move.INSURE, Move.NO_INSURANCE)
        round_ = round_.play(2, Move.INSURE).play(0, Move.NO_INSURANCE)
        assert (round_.phase, round_.to_act) == (Phase.INSURANCE, (1,))
        round_ = round_.play(1, Move.NO_INSURANCE)
        assert (round_.phase, round_.to_act) == (Phase.PLAY, (0,))

    def test_is_not_offered_under_a_ten(self):
        assert deal("10 9", dealer="K 7").phase is Phase.PLAY

    def test_costs_half_the_bet_rounded_down_and_pays_two_to_one(self):
        round_ = deal("10 9", dealer="A K", bet=25)
        assert round_.cost(0, Move.INSURE) == 12
        assert chips(play(round_, "insure")) == (25 + 12, 36)

    def test_is_lost_if_the_dealer_has_no_natural_and_the_hand_plays_on(self):
        assert chips(play(deal("10 9", dealer="A 7"), "insure stand")) == (150, 200)

    def test_does_not_pay_on_a_twenty_one_that_the_dealer_draws(self):
        assert chips(play(deal("10 9", dealer="A 5", draws="5"), "insure stand")) == (150, 0)

    @pytest.mark.parametrize("dealer", ["A K", "A 7"])
    def test_on_a_natural_comes_to_even_money(self, dealer):
        assert chips(play(deal("A K", dealer=dealer), "insure")) == (150, 250)


class TestADouble:
    @pytest.mark.parametrize("hand", ["2 3", "5 6", "A 7", "K Q"])
    def test_is_allowed_on_any_two_cards(self, hand):
        assert Move.DOUBLE in deal(hand, dealer="10 8").legal_moves(0)

    @pytest.mark.parametrize(("card", "back"), [("9", 400), ("7", 200), ("2", 0)])
    def test_takes_one_card_for_twice_the_stake(self, card, back):
        round_ = play(deal("5 6", dealer="10 8", draws=card), "double")
        assert hands(round_) == [f"5 6 {card}"]
        assert chips(round_) == (200, back)

    def test_is_not_allowed_after_a_hit(self):
        round_ = play(deal("2 2", dealer="10 8", draws="6"), "hit")
        assert round_.legal_moves(0) == (Move.HIT, Move.STAND)

    def test_is_allowed_after_a_split(self):
        round_ = play(deal("8 8", dealer="10 8", draws="3 K 9"), "split double stand")
        assert hands(round_) == ["8 3 K", "8 9"]
        assert chips(round_) == (300, 400)

    def test_is_not_allowed_after_a_split_where_the_table_says_so(self):
        round_ = deal("8 8", dealer="10 8", draws="3", double_after_split=False)
        assert Move.DOUBLE in round_.legal_moves(0)
        assert Move.DOUBLE not in play(round_, "split").legal_moves(0)


class TestASplit:
    @pytest.mark.parametrize(("hand", "splits"), [("8 8", True), ("K 10", True), ("9 10", False)])
    def test_needs_equal_values(self, hand, splits):
        assert (Move.SPLIT in deal(hand, dealer="10 8").legal_moves(0)) is splits

    def test_plays_out_each_hand_before_the_next_gets_its_card(self):
        round_ = play(deal("8 8", dealer="10 8", draws="2 9 K"), "split hit")
        assert hands(round_) == ["8 2 9", "8"]
        round_ = play(round_, "stand")
        assert round_.hand_in_play(0).cards == cards("8 K")
        assert chips(play(round_, "stand")) == (200, 200 + 100)

    def test_makes_up_to_four_hands(self):
        round_ = play(deal("8 8", dealer="10 7", draws="8 8 8 9 10 A"), "split split split")
        assert hands(round_) == ["8 8", "8", "8", "8"]
        assert Move.SPLIT not in round_.legal_moves(0)
        assert chips(play(round_, "stand stand stand stand")) == (400, 0 + 100 + 200 + 200)

    def test_of_aces_gives_each_one_card_and_no_second_split(self):
        round_ = play(deal("A A", dealer="10 8", draws="A 9"), "split")
        assert hands(round_) == ["A A", "A 9"]
        assert chips(round_) == (200, 200)

    @pytest.mark.parametrize(("hand", "draws"), [("A A", "K Q"), ("K Q", "A A")])
    def test_that_makes_twenty_one_is_no_natural(self, hand, draws):
        assert chips(play(deal(hand, dealer="10 8", draws=draws), "split")) == (200, 400)


class TestASurrender:
    def test_returns_half(self):
        assert chips(play(deal("10 6", dealer="10 9"), "surrender")) == (100, 50)

    def test_returns_no_more_if_the_dealer_busts(self):
        round_ = play(deal("10 6", "10 9", dealer="10 6", draws="K"), "surrender stand")
        assert chips(round_) == (100, 50)

    def test_comes_only_after_the_peek(self):
        round_ = deal("10 6", dealer="A 9")
        assert Move.SURRENDER not in round_.legal_moves(0)
        assert chips(play(round_, "insure surrender")) == (150, 50)

    @pytest.mark.parametrize("move", ["hit", "split"])
    def test_must_be_the_first_move_on_an_unsplit_hand(self, move):
        round_ = play(deal("7 7", dealer="10 9", draws="2"), move)
        assert Move.STAND in round_.legal_moves(0)
        assert Move.SURRENDER not in round_.legal_moves(0)

    def test_is_not_allowed_where_the_table_says_so(self):
        assert Move.SURRENDER not in deal("10 6", dealer="10 9", surrender=False).legal_moves(0)
