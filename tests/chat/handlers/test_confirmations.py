"""The buttons that confirm a reset or a deletion check again when they are pressed."""

import pytest
from discord import Permissions

from tests.support.simcord_driver import private


async def answer_lost(club, friend, command, label):
    asked = (await friend.slash(command)).response
    await club.wait(1)
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await friend.member.click(asked, label=label)
    await club.wait(1)
    return asked


async def test_a_confirmation_is_checked_again_when_it_is_pressed(club):
    asked = (await club.alice.slash("forget")).response
    await club.alice.slash("blackjack")
    assert "chips on a table" in private(await club.alice.click("Delete my data", asked))
    await club.alice.slash("leave")
    await club.wait(301)
    assert "out of date" in private(await club.alice.click("Delete my data", asked))
    assert club.alice.chips == 1000


@pytest.mark.parametrize(
    ("seconds", "answer", "chips"), [(299, "new season", 1000), (301, "out of date", 1500)]
)
async def test_a_reset_can_be_confirmed_for_five_minutes(club, seconds, answer, chips):
    await club.alice.slash("daily")
    asked = await club.manager.slash("casino reset")
    await club.wait(seconds)
    assert answer in private(await club.manager.click("Start a new season", asked.response))
    assert club.alice.chips == chips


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


async def test_cancel_keeps_the_data(club):
    await club.alice.slash("daily")
    assert await club.alice.confirm("forget", "Cancel") == "Nothing changed."
    assert club.alice.chips == 1500


async def test_a_manager_who_has_lost_the_role_cannot_confirm_a_reset(club):
    role = club.guild.create_role("Mods", permissions=Permissions(manage_guild=True))
    dan = club.friend("Dan", roles=[role])
    asked = (await dan.slash("casino reset")).response
    club.env.backend.remove_member_role(club.guild.id, dan.id, role.id)
    assert "roles have changed" in private(await dan.click("Start a new season", asked))
    assert club.sql("SELECT * FROM acts") == []
