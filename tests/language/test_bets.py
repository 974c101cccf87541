from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.casino.bets import ALL, Word, amount_of
from bot.casino.refusals import BadBet
from bot.casino.settings import MOST_CHIPS, Settings
from bot.language import ENGLISH, bets, catalogues
from bot.language.bets import read_bet, share_words, suggest_bets
from bot.render.picture.chips import brief

CHIPS = 2_500_001
AMBIGUOUS, UNREADABLE = Word.AMBIGUOUS, Word.UNREADABLE
LANGUAGES = st.sampled_from(list(catalogues.languages().values()))
AMOUNTS = st.integers(1, 10).flatmap(lambda digits: st.integers(0, 10**digits))
SEEDED = settings(derandomize=True, max_examples=500, deadline=None)


def parse_bet(typed, chips, limits):
    return amount_of(read_bet(typed, ENGLISH), chips, limits)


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
        *["percent", "mil"],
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


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        *[("１，０００", "1,000"), ("ａｌｌ", "all"), ("𝐡𝐚𝐥𝐟", "half"), ("１．５Ｋ", "1.5k")],
        *[("mın", "min"), ("MİN", "min"), ("all–ın！", "all in"), ("１／２", "1/2")],
        *[("١٬٠٠٠", "1000"), ("۲ ۵۰۰", "2500"), ("१,०००", "1,000"), ("๕๐％", "50%")],
        *[("5\u034f0", "50"), ("\u3164all\u2060", "all"), ("5\ufe0f\u20e30\ufe0f\u20e3", "50")],
        *[("50₺", "50"), ("₴ 50", "50"), ("￥５０", "50")],
    ],
    ids=ascii,
)
def test_a_bet_is_the_same_from_any_keyboard(typed, usual):
    for tr in catalogues.languages().values():
        assert read_bet(typed, tr) == read_bet(usual, tr) != UNREADABLE


def test_a_bet_does_not_depend_on_the_servers_language():
    languages = catalogues.languages().values()
    forms = ["grand", "thousand", "tausend", "mil", "2 mil", "1.000", "1,000", "1,5k", "alles"]
    for own in languages:
        for form in forms:
            assert len({read_bet(form, own.with_board(board)) for board in languages}) == 1
    assert read_bet("grand", ENGLISH) == 1000


def test_half_and_all_are_of_the_players_chips():
    assert [parse_bet(word, 101, Settings()) for word in ("half", "all")] == [50, 101]
    with pytest.raises(BadBet):
        parse_bet("half", 19, Settings())


@pytest.mark.parametrize(
    ("code", "typed"),
    {
        "de": {
            "1.000": 1000,
            "1,5k": 1500,
            "alles": ALL,
            "Die Hälfte": ALL / 2,
            "1,5 Mio.": 1_500_000,
            "1.000,00 €": 1000,
            "50 Chips": 50,
            "2,5 %": ALL / 40,
            "tausend": 1000,
            "50,000": AMBIGUOUS,
            "1.500k": AMBIGUOUS,
            "1 Billion": AMBIGUOUS,
            "50,5": UNREADABLE,
        },
        "es": {
            "1.000": 1000,
            "¡Todo!": ALL,
            "la mitad": ALL / 2,
            "2 mil": 2000,
            "mil": 1000,
            "un millón": 10**6,
            "50 fichas": 50,
            "50,000": AMBIGUOUS,
            "2 mil 500": UNREADABLE,
        },
        "pt-BR": {
            "tudo": ALL,
            "metade": ALL / 2,
            "R$ 1.000,00": 1000,
            "1,5 mil": 1500,
            "2 mi": 2 * 10**6,
        },
        "fr": {
            "1 000": 1000,
            "1\u202f000": 1000,
            "tout": ALL,
            "moitie": ALL / 2,
            "50 jetons": 50,
            "1,5k": 1500,
            "50,000": AMBIGUOUS,
            "50.000": AMBIGUOUS,
            "1k5": UNREADABLE,
        },
        "ru": {
            "1 000": 1000,
            "всё": ALL,
            "ВСЕ": ALL,
            "ва-банк": ALL,
            "половина": ALL / 2,
            "1,5к": 1500,
            "2 тыс.": 2000,
            "1кк": 10**6,
            "21 фишка": 21,
            "50,000": AMBIGUOUS,
        },
    }.items(),
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bet_is_read_as_its_language_writes_it(code, typed):
    assert {text: read_bet(text, catalogues.find(code)) for text in typed} == typed


def test_english_forms_work_in_every_language(tr):
    forms = ["50", "1k", "1.5k", "2m", "1,000,000", "1 000", "all in", "half", "min", "10%"]
    forms += ["$50.00", "1,000.00", "bet 50 chips", "a grand"]
    assert [read_bet(form, tr) for form in forms] == [read_bet(form, ENGLISH) for form in forms]


def test_no_word_has_two_meanings_and_each_is_read_as_its_own(tr):
    for message, share in [*bets._SHARES.items(), (bets._LOWEST, Word.LOWEST)]:
        assert {read_bet(word, tr) for word in bets._listed(tr, message)} == {share}
    for message, scale in [*bets._SCALES.items(), (bets._PERCENT, Fraction(1, 100))]:
        assert {read_bet(f"2 {word}", tr) for word in bets._listed(tr, message)} == {2 * scale}
    assert {read_bet(f"50 {word}", tr) for word in bets._listed(tr, bets._AFTER)} == {50}
    assert {read_bet(f"{word} 50", tr) for word in bets._listed(tr, bets._BEFORE)} == {50}


@SEEDED
@given(LANGUAGES, AMOUNTS)
def test_an_amount_as_the_bot_writes_it_is_read_back(tr, amount):
    assert read_bet(tr.number(amount), tr) == amount
    shown = read_bet(brief(tr, amount), tr)
    assert str(shown)[:1] == str(amount)[:1]
    assert amount * 0.9 <= shown <= amount
    assert brief(tr, shown) == brief(tr, amount)


@SEEDED
@given(LANGUAGES, LANGUAGES, AMOUNTS, st.integers(0, 4), st.sampled_from(["", "k", " m"]))
def test_a_number_is_never_read_as_another_however_it_is_written(tr, writer, whole, places, unit):
    """The player may write as any country does. Only their own thousands are taken on trust."""
    value = Fraction(whole, 10**places)
    text = writer.decimal(float(value), places)
    meant = value * {"": 1, "k": 10**3, " m": 10**6}[unit]
    looks_like_own_thousands = tr.number(whole) == text and not unit
    read = read_bet(text + unit, tr)
    assert isinstance(read, Word) or read == (whole if looks_like_own_thousands else meant)


@SEEDED
@given(LANGUAGES, st.text("0159.,' %km/$-", max_size=9) | st.text(max_size=6))
def test_any_text_is_read_or_refused(tr, text):
    assert isinstance(read_bet(text, tr), int | Fraction | Word)


def test_every_suggestion_can_be_typed(tr):
    limits = Settings(min_bet=1000, max_bet=MOST_CHIPS)
    ideas = suggest_bets("", tr, 2500, 100_000, limits)
    assert ideas[-2:] == list(share_words(tr).values())
    half = share_words(tr)["half"]
    assert suggest_bets(half, tr, None, 100_000, limits) == [half]
    bets_meant = [amount_of(read_bet(idea, tr), 100_000, limits) for idea in ideas]
    assert bets_meant == [2500, 1000, 5000, 10_000, 25_000, 50_000, 100_000]
