"""Names in any script: those with nothing to see, and those that only look the same."""

import pytest

from bot.casino.players import Player
from bot.language import ENGLISH
from bot.render import words
from bot.render.namesakes import told_apart

BLANKS = [
    *["\u034f", "\u115f\u1160", "\uffa0", "\u17b4", "\u180b", "\ufe00", "\U000e0100", "\u0301"],
    *["\u2800", "\U0001d159", "\u200c\u200d", "\U000e0067", "\u3000\u034f \u2060", "▶\ufe0f"],
]


def shown(*people):
    players = told_apart(Player(n, *names) for n, names in enumerate(people, start=1))
    return [words.name(ENGLISH, player) for player in players.values()]


@pytest.mark.parametrize("blank", BLANKS, ids=ascii)
def test_a_name_with_nothing_to_see_shows_the_username(blank):
    assert shown((blank, "ann"), (blank, "bob")) == ["ann", "bob"]
    assert shown((blank, "ann"), ("Ann", "bob")) == [r"ann \(ann\)", r"Ann \(bob\)"]
    assert words.luck(ENGLISH, blank) == ""


@pytest.mark.parametrize(
    "twin", ["Zoë\u034f", "Zoe\u034f\u0308", "Z\u3164oë", "Zoë\u2800", "▶ Zoë", "ＺＯË"], ids=ascii
)
def test_a_name_that_only_looks_the_same_is_a_namesake(twin):
    assert shown(("Zoë", "zoe"), (twin, "other"))[0] == r"Zoë \(zoe\)"


def test_names_that_differ_in_a_vowel_sign_are_not_namesakes():
    assert shown(("राम", "ram"), ("रमा", "rama")) == ["राम", "रमा"]


@pytest.mark.parametrize(
    "name",
    [
        "علی\N{ZERO WIDTH NON-JOINER}رضا",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "\U0001fa77",
    ],
    ids=["Persian", "the flag of Scotland", "an emoji that is newer than Python 3.11"],
)
def test_a_name_keeps_every_character_that_it_is_spelled_with(name):
    assert name in shown((name, "user"))[0]
