import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.match.tournament import prizes, ranks


@pytest.mark.parametrize(
    ("scores", "paid"),
    [
        ([9, 8, 7, 6], [500, 300, 200, 0]),
        ([9], [500]),
        ([9, 8], [500, 300]),
        ([9, 9, 7], [400, 400, 200]),
        ([9, 8, 8, 8], [500, 166, 166, 166]),
        ([9, 8, 7, 7], [500, 300, 100, 100]),
        ([5] * 4, [250] * 4),
    ],
)
def test_the_top_three_share_the_prize_and_ties_share_their_places(scores, paid):
    assert prizes(1000, ranks(scores)) == paid


@settings(derandomize=True)
@given(st.integers(0, 10**9), st.lists(st.integers(0, 5)))
def test_no_more_than_the_prize_is_paid_and_a_better_score_never_gets_less(prize, scores):
    paid = prizes(prize, ranks(sorted(scores, reverse=True)))
    assert sum(paid) <= prize
    assert paid == sorted(paid, reverse=True)
