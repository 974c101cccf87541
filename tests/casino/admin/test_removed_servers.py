"""A server's data is deleted 30 days after the bot is removed from it, and only then."""

from bot.casino.session import DAY
from tests.support.scenarios import play_alone


async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(sim):
    await play_alone(sim, sim.alice, "K 2")
    await sim.deal({sim.bob: "K 9"}, dealer="10 8")
    sim.env.backend.remove_guild(sim.guild.id)
    await sim.env.settle()
    await sim.restart(after=30 * DAY - 1800)
    assert (sim.alice.chips, sim.bob.chips) == (900, 1100)
    await sim.wait(3601)
    assert sim.rows() == []


async def test_a_server_that_keeps_the_bot_keeps_its_data(sim):
    await play_alone(sim, sim.alice, "K 9")
    sim.env.backend.emit("GUILD_DELETE", {"id": str(sim.guild.id), "unavailable": True})
    await sim.wait(3601)
    assert sim.sql("SELECT removed_at FROM servers") == [(None,)]
    await sim.restart(after=90 * DAY)
    assert sim.alice.chips == 1100
    assert sim.sql("SELECT * FROM tables") == []
