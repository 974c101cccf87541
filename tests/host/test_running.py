"""Starting, stopping, and a Discord that is away or says no."""

import asyncio
import itertools
import re
import signal

import pytest

from bot.chat.transport import failures
from tests.host.hosting import ScriptedRound, after, complaints, refused, stops_cleanly
from tests.support.loopback import Fail, Hang, RateLimit

AS_ON_WINDOWS = """
import asyncio
asyncio.SelectorEventLoop.add_signal_handler = asyncio.AbstractEventLoop.add_signal_handler
"""
SLOW_IMPORT = """
import time
class Slow:
    def find_spec(self, name, *_):
        if name == "aiosqlite":
            print("importing")
            time.sleep(60)
sys.meta_path.insert(0, Slow())
"""
CLOSE_THAT_HANGS = """
import asyncio, bot.chat, bot.host.serving
bot.host.serving.CLOSING_SECONDS = 0.1
bot.chat.BlackjackBot.close = lambda self: asyncio.sleep(600)
"""


@pytest.mark.parametrize(
    ("command", "how"),
    [((), signal.SIGTERM), (after(AS_ON_WINDOWS), signal.SIGINT)],
    ids=["sigterm", "ctrl-c as on windows"],
)
async def test_a_signal_in_mid_hand_stops_the_bot_cleanly(launch, discord, command, how):
    game = ScriptedRound(discord)
    bot = await launch(*command).ready()
    await game.begin(bot.database)
    await stops_cleanly(bot, how)


async def test_ctrl_c_while_the_program_loads_is_a_clean_stop(launch):
    bot = await launch(*after(SLOW_IMPORT)).logged("importing\n")
    assert await bot.interrupt() == 0
    assert bot.output == "importing\n"


@pytest.mark.parametrize("route", ["login", "sync"])
async def test_a_call_that_never_returns_does_not_hold_up_the_stop(launch, discord, route):
    fault = discord.faults.add(Hang(), route=route)
    bot = launch()
    await discord.until(lambda: fault.hits, 30)
    await stops_cleanly(bot)


async def test_ctrl_c_again_and_again_is_still_a_clean_stop(launch):
    bot = await launch().ready()
    while bot.running:
        bot._process.send_signal(signal.SIGINT)
        await asyncio.sleep(0.002)
    await stops_cleanly(bot)


async def test_the_process_ends_even_if_closing_hangs(launch):
    bot = await launch(*after(CLOSE_THAT_HANGS)).ready()
    assert await bot.stop() == 0


async def test_a_rejected_token_gives_one_line(launch):
    line = await refused(launch(DISCORD_TOKEN="not.the.one"))
    assert "rejected DISCORD_TOKEN" in line and "Reset Token" in line


async def test_a_token_rejected_after_the_login_gives_the_same_line(launch, discord):
    discord.faults.add(Fail(401), route="application")
    assert "rejected DISCORD_TOKEN" in await refused(launch())


@pytest.mark.parametrize(
    ("code", "words"), [(4004, "rejected DISCORD_TOKEN"), (4011, "code 4011"), (4014, "code 4014")]
)
async def test_a_fatal_close_ends_the_bot_with_one_line(launch, discord, code, words):
    bot = await launch().ready()
    await discord.gateway.close(code)
    assert words in await refused(bot)
    assert discord.gateway.identifies == 1


async def test_an_unreachable_api_is_retried_until_it_is_back(launch, discord):
    game = ScriptedRound(discord)
    await discord.stop_listening()
    bot = await launch().logged("Trying again in 2 s")
    await discord.start_listening()
    await bot.ready()
    await game.begin(bot.database)
    assert "Trying again in 1 s" in complaints(bot)[0]
    await stops_cleanly(bot)


async def test_a_signal_between_attempts_stops_the_bot_cleanly(launch, discord):
    discord.faults.add(Fail(503), route="gateway", times=None)
    await stops_cleanly(await launch().logged(r"Can't reach Discord \(HTTP 503"))


async def test_a_gateway_that_refuses_is_retried_without_a_traceback(
    launch, discord, doctor, channel
):
    discord.gateway.refusing = True
    assert re.fullmatch("FAULT Gateway: .*HTTP 503.*allows WebSockets.", await doctor())
    bot = await launch().logged(r"Can't reach Discord.*Trying the gateway again")
    assert discord.syncs == 0
    discord.gateway.refusing = False
    await bot.ready()
    assert (discord.syncs, discord.gateway.identifies) == (1, 1)
    await stops_cleanly(bot)


async def test_a_signal_while_the_gateway_is_lost_stops_the_bot_cleanly(launch, discord):
    bot = await launch().ready()
    await discord.stop_listening()
    await bot.logged(r"Can't reach Discord.*Trying the gateway again")
    await stops_cleanly(bot)


def test_endless_retries_stay_under_the_daily_limit_on_logins():
    attempts = itertools.takewhile(
        lambda at: at < 86_400, itertools.accumulate(failures.login_waits())
    )
    assert len(list(attempts)) < 1000


async def test_an_interactions_endpoint_is_pointed_out(launch, discord):
    discord.interactions_endpoint_url = "https://example.invalid/"
    (line,) = complaints(await launch().ready())
    assert "Interactions Endpoint URL. Clear that field" in line


async def test_no_token_is_logged_at_debug(launch, discord):
    game = ScriptedRound(discord)
    discord.faults.add(RateLimit(), route="callback")
    bot = await launch(BLACKJACK_LOG_LEVEL="debug").ready()
    await game.begin(bot.database)
    await bot.stop()
    assert "rate limited" in bot.output
    for secret in (discord.token, *discord.interactions, "aiosqlite", "DEBUG discord"):
        assert secret not in bot.output
