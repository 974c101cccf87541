"""The buttons that confirm a reset or a deletion check again when they are pressed."""

import pytest
from discord import Permissions

from tests.support.simcord_driver import private


async def answer_lost(sim, friend, command, label):
    asked = (await friend.slash(command)).response
    await sim.wait(1)
    sim.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await friend.member.click(asked, label=label)
    await sim.wait(1)
    return asked


async def test_a_confirmation_is_checked_again_when_it_is_pressed(sim):
    asked = (await sim.alice.slash("forget")).response
    await sim.alice.slash("blackjack")
    assert "chips on a table" in private(await sim.alice.click("Delete my data", asked))
    await sim.alice.slash("leave")
    await sim.wait(301)
    assert "out of date" in private(await sim.alice.click("Delete my data", asked))
    assert sim.alice.chips == 1000


@pytest.mark.parametrize(
    ("seconds", "answer", "chips"), [(299, "new season", 1000), (301, "out of date", 1500)]
)
async def test_a_reset_can_be_confirmed_for_five_minutes(sim, seconds, answer, chips):
    await sim.alice.slash("daily")
    asked = await sim.manager.slash("casino reset")
    await sim.wait(seconds)
    assert answer in private(await sim.manager.click("Start a new season", asked.response))
    assert sim.alice.chips == chips


@pytest.mark.parametrize("label", ["Cancel", "Start a new season"])
@pytest.mark.parametrize("later", [0, 301])
async def test_a_reset_whose_answer_was_lost_is_not_denied(sim, label, later):
    asked = await answer_lost(sim, sim.manager, "casino reset", "Start a new season")
    await sim.wait(later)
    assert "already begun" in private(await sim.manager.click(label, asked))
    assert sim.sql("SELECT season FROM servers") == [(2,)]


@pytest.mark.parametrize("label", ["Cancel", "Delete my data"])
@pytest.mark.parametrize("came_back", [False, True])
async def test_a_deletion_whose_answer_was_lost_is_not_denied(sim, label, came_back):
    await sim.alice.slash("daily")
    asked = await answer_lost(sim, sim.alice, "forget", "Delete my data")
    await sim.wait(5)
    if came_back:
        await sim.manager.slash("casino grant", player=sim.alice.member, amount=5)
    assert "already deleted" in private(await sim.alice.click(label, asked))
    assert sim.alice.chips == (1005 if came_back else None)


async def test_cancel_keeps_the_data(sim):
    await sim.alice.slash("daily")
    assert await sim.alice.confirm("forget", "Cancel") == "Nothing changed."
    assert sim.alice.chips == 1500


async def test_a_manager_who_has_lost_the_role_cannot_confirm_a_reset(sim):
    role = sim.guild.create_role("Mods", permissions=Permissions(manage_guild=True))
    dan = sim.friend("Dan", roles=[role])
    asked = (await dan.slash("casino reset")).response
    sim.env.backend.remove_member_role(sim.guild.id, dan.id, role.id)
    assert "roles have changed" in private(await dan.click("Start a new season", asked))
    assert sim.sql("SELECT * FROM acts") == []
