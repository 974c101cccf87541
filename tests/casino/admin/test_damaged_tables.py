"""Damaged tables, lost answers and input that no honest client sends."""

import sqlite3
from contextlib import closing

import discord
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


async def answer_lost(club, friend, command, label):
    asked = (await friend.slash(command)).response
    await club.wait(1)
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await friend.member.click(asked, label=label)
    await club.wait(1)
    return asked


@pytest.mark.parametrize("label", ["Cancel", "Start a new season"])
@pytest.mark.parametrize("later", [0, 301])
async def test_a_reset_whose_answer_was_lost_is_not_denied(club, label, later):
    asked = await answer_lost(club, club.manager, "casino reset", "Start a new season")
    await club.wait(later)
    assert "already begun" in private(await club.manager.click(label, asked))
    assert club.sql("SELECT season FROM servers") == [(2,)]


@pytest.mark.parametrize("label", ["Cancel", "Delete my data"])
@pytest.mark.parametrize("came_back", [False, True])
async def test_a_deletion_whose_answer_was_lost_is_not_denied(club, label, came_back):
    await club.alice.slash("daily")
    asked = await answer_lost(club, club.alice, "forget", "Delete my data")
    await club.wait(5)
    if came_back:
        await club.manager.slash("casino grant", player=club.alice.member, amount=5)
    assert "already deleted" in private(await club.alice.click(label, asked))
    assert club.alice.chips == (1005 if came_back else None)


async def button(club, custom_id):
    view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    view.stop()
    return await club.bot.get_partial_messageable(club.channel.id).send("old", view=view)


async def test_cancel_keeps_the_data(club):
    await club.alice.slash("daily")
    assert await club.alice.confirm("forget", "Cancel") == "Nothing changed."
    assert club.alice.chips == 1500


@pytest.mark.parametrize(
    ("action", "number", "answer"),
    [
        *[(action, 2**63, "don't know that one") for action in ("hit", "hint", "deal", "reset")],
        *[(action, 10**18 - 1, "moved on") for action in ("hit", "hint", "deal")],
        ("reset", 10**18 - 1, "already begun"),
    ],
)
async def test_a_button_with_a_huge_number_is_refused(club, action, number, answer):
    pressed = await club.alice.click("Old", await button(club, f"bj:{action}:{number}:0"))
    assert answer in private(pressed)


async def test_half_a_surrogate_pair_in_a_name_is_left_out(club):
    odd = club.friend("odd", nick="Zo\ud83dë")
    await club.deal({odd: "K Q"}, dealer="10 9")
    await odd.click("Stand")
    assert "Zoë" in club.text()
    assert "**Zoë** · +100" in await odd.reads("leaderboard")
