import logging
import os
import re

import pytest
import pytest_asyncio
from discord.gateway import DiscordWebSocket
from discord.http import Route
from hypothesis import settings
from yarl import URL

from bot.casino.admin.audit import audit
from bot.language import catalogues
from tests.support.in_process_bot import Inside
from tests.support.loopback import BotProcess, LoopbackDiscord
from tests.support.loopback.server import HOST
from tests.support.loopback_driver import Room
from tests.support.simcord_driver import open_club

# Or else each process that a test starts would compile the bot anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# Speed belongs in the benchmark.
settings.register_profile("untimed", deadline=None)
settings.load_profile("untimed")


@pytest.fixture
def errors():
    """Fails the test on any ERROR in the log, unless the test takes it from this list."""
    found = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: found.append(handler.format(record))
    logging.getLogger().addHandler(handler)
    yield found
    logging.getLogger().removeHandler(handler)
    assert not found, "\n".join(found)


@pytest.fixture
async def club(tmp_path, errors):
    async with open_club(tmp_path / "blackjack.db") as opened:
        yield opened


@pytest.fixture
async def mid_round(club):
    """Alice holds 2,3 and Bob 20, against 19; low cards follow."""
    await club.deal({club.alice: "2 3", club.bob: "K Q"}, dealer="10 9", draws="2 2 2")


@pytest.fixture(params=catalogues.languages())
def tr(request):
    """Each language in turn."""
    return catalogues.find(request.param)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def process(tmp_path_factory):
    """The real bot, shared by a file's tests. Their servers fall on its two shards in turn."""
    async with LoopbackDiscord(shards=2) as discord:
        discord.add_guild()
        async with BotProcess(discord, tmp_path_factory.mktemp("bot")) as bot:
            yield bot


@pytest_asyncio.fixture(loop_scope="module")
async def room(process):
    logged = len(process.output)
    yield Room(process.discord, process.database)
    process.discord.faults.clear()
    assert not process.discord.violations
    assert not re.search("ERROR|Traceback", process.output[logged:]), process.output[logged:]
    assert audit(process.database).problems == []


@pytest.fixture
async def inside(tmp_path, monkeypatch, errors):
    async with LoopbackDiscord() as discord:
        monkeypatch.setattr(Route, "BASE", f"http://{HOST}:{discord.port}/api/v10")
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(discord.gateway_url))
        inside = Inside(discord, tmp_path / "blackjack.db")
        try:
            yield inside
        finally:
            discord.faults.clear()
            await inside.stop()
    assert not discord.violations
    assert audit(inside.database).problems == []


@pytest.fixture
async def inner(inside):
    """A room like `room`, but whose bot is the one `inside`."""
    room = Room(inside.discord, inside.database)
    await inside.start()
    return room
