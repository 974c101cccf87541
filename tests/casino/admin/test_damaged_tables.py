"""A stored table that can't be read is called off, and its stakes are returned."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.simcord_driver import private

DAMAGE = {
    "an illegal move": """replace(state, '"hit"', '"split"')""",
    "moves that end the round": """replace(state, '"hit"', '"stand","alone",true],[1,"stand"')""",
    "no JSON": "'{'",
}


def damage(club, channel, how="an illegal move"):
    with closing(sqlite3.connect(club.path)) as db, db:
        db.execute(f"UPDATE tables SET state = {DAMAGE[how]} WHERE channel = ?", (channel.id,))


@pytest.fixture
async def hand(club):
    await club.deal({club.alice: "2 3", club.bob: "K Q"}, dealer="10 9", draws="2 2")
    await club.alice.click("Hit")
    await club.carol.click("Join")


TOUCHES = {
    "a move": lambda club: club.alice.click("Hit"),
    "close": lambda club: club.manager.slash("casino close"),
    "settings": lambda club: club.manager.slash("casino settings", decks=2),
    "the clock": lambda club: club.wait(31),
    "a restart": lambda club: club.restart(),
}


@pytest.mark.parametrize(
    ("how", "touch"),
    [("an illegal move", touch) for touch in TOUCHES]
    + [(how, "a move") for how in list(DAMAGE)[1:]],
)
async def test_a_table_that_cant_be_read_is_called_off_with_one_error(
    club, hand, errors, how, touch
):
    damage(club, club.channel, how)
    await TOUCHES[touch](club)
    await club.wait(100)
    assert "damaged, so it is called off" in club.text()
    assert (club.alice.chips, club.bob.chips, club.carol.chips) == (1000, 1000, 1000)
    assert "round 2" in await club.alice.reads("blackjack")
    assert "can't be read" in errors.pop()


async def test_the_stakes_on_other_tables_stay_where_they_are(club, hand, errors):
    there = club.alice.at(club.guild.create_text_channel("other"))
    await club.deal({there: "K Q"}, dealer="10 9", bet=50)
    damage(club, club.channel)
    asked = await club.manager.slash("casino settings", hints=False)
    assert "← set" in private(asked)
    assert club.alice.chips == 950
    await there.click("Stand")
    assert club.alice.chips == 1050
    errors.pop()


@pytest.mark.parametrize("after", [0, 6], ids=["on the result", "in the next lobby"])
async def test_a_bet_carried_over_from_the_line_comes_back_too(club, hand, errors, after):
    await club.alice.click("Stand")
    await club.bob.click("Stand")
    await club.wait(after)
    assert (club.carol.chips, "Deal" in club.buttons()) == (990, bool(after))
    damage(club, club.channel, "no JSON")
    await club.wait(21)
    assert club.carol.chips == 1000
    errors.pop()
