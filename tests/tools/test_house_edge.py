"""A short run, which finds only gross faults. docs/house-edge.md has the long one."""

from collections import Counter

import pytest

from bot.game import Move
from tests.support.stacking import deal, play
from tools.house_edge import BET, GAMES, chart_move, chart_rounds, edge, net

ROUNDS = 8000


def test_the_chart_gives_the_reference_edge_within_three_standard_errors():
    game = GAMES[0]  # the others are too close to it for a short run to tell apart
    percent, error = edge(Counter(map(net, chart_rounds(game, ROUNDS))))
    assert abs(percent - game.reference) < 3 * error
    # A round's standard deviation is 1.14 bets; a wild payout mustn't widen its own tolerance.
    assert error == pytest.approx(114 / ROUNDS**0.5, rel=0.05)


def test_the_edge_is_the_players_mean_loss_with_its_standard_error():
    assert edge(Counter({-BET: 3, BET: 1})) == pytest.approx((50, 50))


@pytest.mark.parametrize(
    ("hand", "dealer", "moves", "rules", "best"),
    [
        ("10 6", "K 7", "", {}, Move.SURRENDER),
        ("10 4", "K 7", "hit", {}, Move.HIT),
        ("A 7", "4 7", "", {}, Move.DOUBLE),
        ("A 5", "4 7", "hit", {}, Move.STAND),
        ("8 8", "A 7", "", {}, Move.NO_INSURANCE),
        ("8 8", "A 7", "no_insurance", {}, Move.SPLIT),
        ("8 8", "A 7", "no_insurance", {"hits_soft_17": True}, Move.SURRENDER),
        ("4 4", "5 7", "", {}, Move.SPLIT),
        ("4 4", "5 7", "", {"double_after_split": False}, Move.HIT),
    ],
)
def test_the_player_follows_the_chart_and_its_second_choices(hand, dealer, moves, rules, best):
    assert chart_move(play(deal(hand, dealer=dealer, draws="2", **rules), moves)) is best
