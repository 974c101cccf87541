import pytest

from bot.casino.bets import usual_bet
from bot.casino.refusals import UsualBetTooLow
from bot.casino.settings import Settings


@pytest.mark.parametrize(
    ("last", "chips", "bet"),
    [(None, 1000, 20), (50, 1000, 50), (50, 49, 20), (900, 1000, 500)],
)
def test_the_usual_bet_is_the_last_one_within_the_limits_or_the_minimum(last, chips, bet):
    assert usual_bet(last, chips, Settings(min_bet=20, max_bet=500)) == bet


def test_the_usual_bet_is_never_raised_without_asking():
    with pytest.raises(UsualBetTooLow):
        usual_bet(10, 1000, Settings(min_bet=20))
