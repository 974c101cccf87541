import re

import pytest
import pytest_asyncio
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.casino.admin.audit import audit
from tests.loopback import BotProcess, LoopbackDiscord
from tests.loopback.server import HOST
from tests.survival.inside import Inside
from tests.survival.room import Room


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
