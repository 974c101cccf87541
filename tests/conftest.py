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
from tests.support.in_process_bot import InProcessBot
from tests.support.loopback import BotProcess, LoopbackDiscord
from tests.support.loopback.server import HOST
from tests.support.loopback_driver import LoopbackDriver
from tests.support.simcord_driver import open_simcord

# Or else each process that a test starts would compile the bot anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# Speed belongs in the benchmark.
settings.register_profile("untimed", deadline=None)
settings.load_profile("untimed")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that waits out real timers is always a slow one."""
    for item in items:
        if item.get_closest_marker("real_time"):
            item.add_marker(pytest.mark.slow)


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
async def sim(tmp_path, errors):
    """A SimCordDriver."""
    async with open_simcord(tmp_path / "blackjack.db") as opened:
        yield opened


@pytest.fixture
async def mid_round(sim):
    """Alice holds 2,3 and Bob 20, against 19; low cards follow."""
    await sim.deal({sim.alice: "2 3", sim.bob: "K Q"}, dealer="10 9", draws="2 2 2")


@pytest.fixture(params=catalogues.languages())
def tr(request):
    """Each language in turn."""
    return catalogues.find(request.param)


@pytest.fixture
def loopback(request):
    """A LoopbackDriver. A marker on the test chooses how its bot runs.

    With `in_process`, the bot runs in this process, on a clock that the test moves. With
    `real_time`, it has a process of its own, and Discord has its usual delays and rate limits.
    Otherwise a file's tests share one process, and so they must share one event loop and worker.
    """
    for marker in ("in_process", "real_time"):
        if request.node.get_closest_marker(marker):
            return request.getfixturevalue(f"{marker}_driver")
    return request.getfixturevalue("shared_process_driver")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_process(tmp_path_factory):
    """The real bot, shared by a file's tests. Their servers fall on its two shards in turn."""
    async with LoopbackDiscord(shards=2) as discord:
        discord.add_guild()
        async with BotProcess(discord, tmp_path_factory.mktemp("bot")) as bot:
            yield bot


@pytest_asyncio.fixture(loop_scope="module")
async def shared_process_driver(shared_process):
    bot, logged = shared_process, len(shared_process.output)
    yield LoopbackDriver(bot.discord, bot)
    bot.discord.faults.clear()
    assert_no_harm_done(bot, bot.output[logged:])


@pytest.fixture
def clock_off():
    """How many seconds ahead a `real_time` bot's clock is. A test can parametrize it."""
    return 0


@pytest.fixture
async def real_time_driver(tmp_path, clock_off):
    async with LoopbackDiscord(realistic=True) as discord:
        bot = BotProcess(discord, tmp_path, clock_off=clock_off)
        driver = LoopbackDriver(discord, bot)
        async with bot:
            yield driver
            assert_no_harm_done(bot, bot.output)


@pytest.fixture
async def in_process_driver(request, tmp_path, monkeypatch, errors):
    async with LoopbackDiscord() as discord:
        monkeypatch.setattr(Route, "BASE", f"http://{HOST}:{discord.port}/api/v10")
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(discord.gateway_url))
        bot = InProcessBot(discord, tmp_path / "blackjack.db")
        driver = LoopbackDriver(discord, bot)
        try:
            if request.node.get_closest_marker("in_process").kwargs.get("started", True):
                await bot.start()
            yield driver
        finally:
            discord.faults.clear()
            await bot.stop()
    assert_no_harm_done(bot)


def assert_no_harm_done(bot, log=""):
    """The bot kept to Discord's limits and logged no error, and its chips add up."""
    assert not bot.discord.violations
    assert not re.search("ERROR|Traceback", log), log
    assert audit(bot.database).problems == []
