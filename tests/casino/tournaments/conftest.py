import pytest


@pytest.fixture(autouse=True)
async def without_pictures(sim):
    """Nothing is announced, so the channel starts empty."""
    sim.sql(
        """INSERT INTO servers (guild, settings) VALUES (?, '{"pictures": false}')""", sim.guild.id
    )
