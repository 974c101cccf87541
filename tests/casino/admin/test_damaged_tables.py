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


def damage(sim, channel, how="an illegal move"):
    with closing(sqlite3.connect(sim.path)) as db, db:
        db.execute(f"UPDATE tables SET state = {DAMAGE[how]} WHERE channel = ?", (channel.id,))


@pytest.fixture
async def hand(sim):
    await sim.deal({sim.alice: "2 3", sim.bob: "K Q"}, dealer="10 9", draws="2 2")
    await sim.alice.click("Hit")
    await sim.carol.click("Join")


TOUCHES = {
    "a move": lambda sim: sim.alice.click("Hit"),
    "close": lambda sim: sim.manager.slash("casino close"),
    "settings": lambda sim: sim.manager.slash("casino settings", decks=2),
    "the clock": lambda sim: sim.wait(31),
    "a restart": lambda sim: sim.restart(),
}


@pytest.mark.parametrize(
    ("how", "touch"),
    [("an illegal move", touch) for touch in TOUCHES]
    + [(how, "a move") for how in list(DAMAGE)[1:]],
)
async def test_a_table_that_cant_be_read_is_called_off_with_one_error(
    sim, hand, errors, how, touch
):
    damage(sim, sim.channel, how)
    await TOUCHES[touch](sim)
    await sim.wait(100)
    assert "damaged, so it is called off" in sim.text()
    assert (sim.alice.chips, sim.bob.chips, sim.carol.chips) == (1000, 1000, 1000)
    assert "round 2" in await sim.alice.reads("blackjack")
    assert "can't be read" in errors.pop()


async def test_the_stakes_on_other_tables_stay_where_they_are(sim, hand, errors):
    there = sim.alice.at(sim.guild.create_text_channel("other"))
    await sim.deal({there: "K Q"}, dealer="10 9", bet=50)
    damage(sim, sim.channel)
    asked = await sim.manager.slash("casino settings", hints=False)
    assert "← set" in private(asked)
    assert sim.alice.chips == 950
    await there.click("Stand")
    assert sim.alice.chips == 1050
    errors.pop()


@pytest.mark.parametrize("after", [0, 6], ids=["on the result", "in the next lobby"])
async def test_a_bet_carried_over_from_the_queue_comes_back_too(sim, hand, errors, after):
    await sim.alice.click("Stand")
    await sim.bob.click("Stand")
    await sim.wait(after)
    assert (sim.carol.chips, "Deal" in sim.buttons()) == (990, bool(after))
    damage(sim, sim.channel, "no JSON")
    await sim.wait(21)
    assert sim.carol.chips == 1000
    errors.pop()
