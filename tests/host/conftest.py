import pytest

from tests.loopback import BotProcess, LoopbackDiscord


@pytest.fixture
async def discord():
    async with LoopbackDiscord() as server:
        yield server
    assert not server.violations


@pytest.fixture
async def launch(discord, tmp_path):
    """Starts a process in `tmp_path`, and leaves none running after the test."""
    started = []

    def start(*command, kind=BotProcess, **env):
        started.append(kind(discord, tmp_path, *([command] if command else []), env=env).start())
        return started[-1]

    yield start
    for process in started:
        await process.kill()
