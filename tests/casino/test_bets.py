import pytest

from bot.casino.bets import parse_bet, usual_bet
from bot.casino.refusals import BadBet, BetRaised
from bot.casino.settings import Settings

CHIPS = 2_500_001


@pytest.mark.parametrize(
    ("typed", "bet"),
    [
        *[("50", 50), (" 50 ", 50), ("050", 50), ("５０", 50), ("٥٠", 50), ("1000", 1000)],
        *[("1,000", 1000), ("1 000", 1000), ("1  000", 1000)],
        *[("1\xa0000", 1000), ("1\u202f000", 1000), ("1,000,000", 10**6), ("\u200e50", 50)],
        *[("1k", 1000), ("1 K", 1000), ("0.5K", 500), (".5k", 500), ("1.25k", 1250)],
        *[("0.01k", 10), ("1.1k", 1100), ("1000k", 10**6), ("0.125k", 125)],
        *[("ALL", 10**6), (" Half ", 10**6), ("1m", 10**6), ("0.25 M", 250_000), ("1 mil", 10**6)],
        *[("max", 10**6), ("MIN", 10), ("minimum", 10), ("max bet", 10**6), ("2 grand", 2000)],
        *[("ALL IN", 10**6), ("allin", 10**6), ("all-in!", 10**6), ("everything", 10**6)],
        *[("$999", 999), ("999$", 999), ("€ 50", 50), ("£1k", 1000), ("＄５０", 50), ("50 🪙", 50)],
        *[("50 chips", 50), ("50chips", 50), ("1k Chips", 1000), ("bet 50", 50), ("bet:50", 50)],
        *[("10%", 250_000), ("0.5 %", 12_500), ("10 percent", 250_000), ("100%", 10**6)],
        *[("$50.00", 50), ("R$50", 50), ("US$ 50", 50), ("50 euros", 50), ("a grand", 1000)],
        *[("all my chips", 10**6), ("10% of my chips", 250_000), ("1/3", 833_333)],
        *[("0.001b", 10**6), ("1,000.00", 1000)],
        *[("1'000", 1000), ("1’000’000", 10**6), ("a quarter", 625_000), ("1/4", 625_000)],
    ],
)
def test_a_bet_is_read_as_people_type_it(typed, bet):
    assert parse_bet(typed, CHIPS, Settings()) == bet


@pytest.mark.parametrize(
    "typed",
    [
        *["", " ", "k", "0", "9", "-50", "+50", "1e3", "1e99", "nan", "inf", "0x20", "1_000"],
        *[
            "50.5",
            "1,00",
            "10,0000",
            "5 0",
            "50, 100",
            "1,000 000",
            "50 cats",
            "101%",
            "$",
            "$-50",
            "1'000,000",
            "1kk",
            "0.0005k",
            "1000001",
        ],
        *["10²", "½", "5⁰", "⑩", "all in half", "9" * 5000],
    ],
)
def test_anything_else_is_refused(typed):
    with pytest.raises(BadBet):
        parse_bet(typed, CHIPS, Settings())


@pytest.mark.parametrize(
    "typed", ["1.000", "10.000", "1.000.000", "1,5k", "1.250k", "$1.000", "1,5m", "2,5%"]
)
def test_a_number_that_countries_read_differently_is_called_ambiguous(typed):
    with pytest.raises(BadBet) as refusal:
        parse_bet(typed, CHIPS, Settings())
    assert refusal.value.ambiguous


def test_half_and_all_are_of_the_players_chips():
    assert [parse_bet(word, 101, Settings()) for word in ("half", "all")] == [50, 101]
    with pytest.raises(BadBet):
        parse_bet("half", 19, Settings())


@pytest.mark.parametrize(
    ("last", "chips", "bet"),
    [(None, 1000, 20), (50, 1000, 50), (50, 49, 20), (900, 1000, 500)],
)
def test_the_usual_bet_is_the_last_one_within_the_limits_or_the_minimum(last, chips, bet):
    assert usual_bet(last, chips, Settings(min_bet=20, max_bet=500)) == bet


def test_the_usual_bet_is_never_raised_without_asking():
    with pytest.raises(BetRaised):
        usual_bet(10, 1000, Settings(min_bet=20))
