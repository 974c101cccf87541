"""Rules that players have seen other blackjack bots get wrong."""

from collections import Counter

from bot.game import DECK, Shoe
from tests.support.stacking import SEED, cards, deal, play


def test_two_aces_that_hit_a_ten_are_twelve_and_still_playing():
    round_ = play(deal("A A", dealer="10 7", draws="10"), "hit")
    assert round_.hand_in_play(0).score == (12, False)
    assert round_.to_act == (0,)


def test_three_aces_and_a_six_are_soft_nineteen_and_beat_seventeen():
    round_ = play(deal("A A", dealer="10 7", draws="A 6"), "hit hit stand")
    assert round_.hand_in_play(0).score == (19, True)
    assert round_.payout(0) == 200


def test_the_dealer_draws_on_fifteen_even_when_already_ahead():
    round_ = play(deal("4 Q", dealer="5 K", draws="9"), "stand")
    assert round_.dealer == cards("5 K 9")
    assert round_.payout(0) == 200


def test_the_dealer_stands_on_ace_nine():
    assert play(deal("10 9", dealer="A 9"), "no_insurance stand").dealer == cards("A 9")


def test_eighteen_against_eighteen_gives_the_bet_back():
    assert play(deal("9 9", dealer="10 8"), "stand").payout(0) == 100


def test_a_three_card_twenty_one_ties_with_the_dealers():
    assert play(deal("5 6", dealer="7 4", draws="K Q"), "hit").payout(0) == 100


def test_split_aces_that_get_kings_tie_with_a_three_card_twenty_one():
    assert play(deal("A A", dealer="7 4", draws="K K Q"), "split").payout(0) == 200


def test_cards_stay_in_the_order_dealt():
    round_ = play(deal("9 2", dealer="4 K", draws="5 10"), "hit stand")
    assert round_.hand_in_play(0).cards == cards("9 2 5")
    assert round_.dealer_shown == cards("4 K 10")


def test_one_deck_dealt_to_its_end_gives_each_of_the_52_cards_once():
    drawn = Shoe.fresh(1, SEED).after_drawing(52).drawn
    assert len({str(card) for card in drawn}) == 52
    assert Counter(drawn) == Counter(DECK)
