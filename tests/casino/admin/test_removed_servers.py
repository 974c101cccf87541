"""A server's data is deleted 30 days after the bot is removed from it, and only then."""

from bot.casino.session import DAY
from tests.support.scenarios import play_alone


async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(club):
    await play_alone(club, club.alice, "K 2")
    await club.deal({club.bob: "K 9"}, dealer="10 8")
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    await club.restart(after=30 * DAY - 1800)
    assert (club.alice.chips, club.bob.chips) == (900, 1100)
    await club.wait(3601)
    assert club.rows() == []


async def test_a_server_that_keeps_the_bot_keeps_its_data(club):
    await play_alone(club, club.alice, "K 9")
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.wait(3601)
    assert club.sql("SELECT removed_at FROM servers") == [(None,)]
    await club.restart(after=90 * DAY)
    assert club.alice.chips == 1100
    assert club.sql("SELECT * FROM tables") == []
