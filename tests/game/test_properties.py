"""Random play under every set of rules, against a second, plainer account of the game."""

import contextlib
import math
from collections import Counter
from fractions import Fraction

import pytest

from bot.game import DECK, Move, MoveError
from tests.game.rounds import ALL_RULES, random_rounds

pytestmark = pytest.mark.xdist_group(__name__)


@pytest.fixture(scope="module")
def games():
    return [states for rules in ALL_RULES for states in random_rounds(rules, 20)]


def count(cards):
    """Aces start at 11 and come down one by one; the engine counts the other way round."""
    ranks = [card.rank for card in cards]
    total = sum(11 if rank == "A" else 10 if rank in "JQK" else int(rank) for rank in ranks)
    high_aces = ranks.count("A")
    while total > 21 and high_aces:
        total, high_aces = total - 10, high_aces - 1
    return total, high_aces > 0


def blackjack(cards):
    return len(cards) == 2 and count(cards)[0] == 21


def moves_of(round_, seat):
    return [move for by, move in round_.actions if by == seat]


def winnings(round_, n):
    """The seat's gain or loss, from its cards, its bet and the moves it made."""
    seat, moves = round_.seats[n], moves_of(round_, n)
    insurance = seat.bet // 2 if Move.INSURE in moves else 0
    natural = Move.SPLIT not in moves and blackjack(seat.hands[0].cards)
    if blackjack(round_.dealer):
        return 2 * insurance - (0 if natural else seat.bet)
    if natural:
        odds = Fraction(round_.rules.blackjack_pays.replace(":", "/"))
        return math.ceil(seat.bet * odds) - insurance
    if Move.SURRENDER in moves:
        return -(seat.bet // 2) - insurance
    gain, theirs = -insurance, count(round_.dealer)[0]
    for hand in seat.hands:
        ours, stake = count(hand.cards)[0], seat.bet * (2 if hand.ended_by is Move.DOUBLE else 1)
        if ours > 21 or ours < theirs <= 21:
            gain -= stake
        elif ours != theirs:
            gain += stake
    return gain


def test_random_play_ends_every_round_and_reaches_every_corner(games):
    rounds = [states[-1] for states in games]
    assert {move for round_ in rounds for _, move in round_.actions} == set(Move)
    assert {len(seat.hands) for round_ in rounds for seat in round_.seats} == {1, 2, 3, 4}
    assert any(len(round_.shoe.drawn) > len(round_.shoe.start) for round_ in rounds)
    assert not any(round_.to_act for round_ in rounds)


def test_payouts_agree_with_the_plain_account(games):
    for *_, round_ in games:
        for n, seat in enumerate(round_.seats):
            assert round_.payout(n) - seat.staked == winnings(round_, n)


def test_a_seat_has_staked_its_bet_and_the_cost_of_its_moves(games):
    for states in games:
        paid = [seat.bet for seat in states[0].seats]
        for before, (seat, move) in zip(states[:-1], states[-1].actions, strict=True):
            paid[seat] += before.cost(seat, move)
        assert paid == [seat.staked for seat in states[-1].seats]


def test_cards_are_neither_lost_nor_made(games):
    for *_, round_ in games:
        shoe = round_.shoe
        held = [card for seat in round_.seats for hand in seat.hands for card in hand.cards]
        assert Counter([*held, *round_.dealer]) == Counter(shoe.drawn)
        ran_dry = len(shoe.drawn) > len(shoe.start)
        decks = max(shoe.decks, math.ceil(len(shoe.drawn) / 52))
        source = DECK * decks if ran_dry else shoe.start
        assert sorted(card.index for card in shoe.drawn + shoe.cards) == sorted(
            card.index for card in source
        )


def test_the_dealer_draws_exactly_as_long_as_the_rules_say(games):
    for *_, round_ in games:
        contested = any(
            count(hand.cards)[0] <= 21
            and Move.SURRENDER not in moves_of(round_, n)
            and (len(seat.hands) > 1 or not blackjack(hand.cards))
            for n, seat in enumerate(round_.seats)
            for hand in seat.hands
        )
        for held in range(2, len(round_.dealer) + 1):
            total, soft = count(round_.dealer[:held])
            short = total < 17 or (round_.rules.hits_soft_17 and (total, soft) == (17, True))
            assert (held < len(round_.dealer)) == (contested and short)


def test_a_move_is_taken_if_and_only_if_it_is_listed_as_legal(games):
    for round_ in (state for states in games[::20] for state in states):
        for seat in range(len(round_.seats)):
            taken = set()
            for move in Move:
                with contextlib.suppress(MoveError):
                    round_.play(seat, move)
                    taken.add(move)
            assert taken == set(round_.legal_moves(seat))
