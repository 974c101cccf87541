"""A blocked address, commands that aren't registered, and a silent gateway.

Each test has what the log says, how the process ends, and what `doctor` finds.
"""

import asyncio
import re
import signal
from datetime import UTC, datetime, timedelta

import pytest

from bot.chat.transport import gateway
from tests.host.hosting import ScriptedRound, after, complaints, stops_cleanly
from tests.support.loopback import Fail, Page, RateLimit

pytestmark = pytest.mark.slow

BLOCKED = "Discord has blocked this host's address"
A_DAY = f"{BLOCKED}, for 22 h 59 min, until (.*) UTC"
ENTRY_POINT = {"id": "7", "type": 4, "name": "launch", "description": "Launch", "handler": 2}
QUICK_RETRY = "import bot.chat.transport.registration as r; r.RETRY_SECONDS = 1"


@pytest.mark.parametrize(("route", "part"), [(None, "Network"), ("gateway", "Gateway")])
async def test_a_blocked_bot_says_for_how_long_and_makes_no_further_call(
    launch, doctor, discord, channel, route, part
):
    block = discord.faults.add(Page(retry_after=82721), route=route, times=None)
    bot = await launch().logged(BLOCKED)
    (line,) = complaints(bot)
    end = datetime.fromisoformat(re.search(A_DAY, line)[1]).replace(tzinfo=UTC)
    assert abs(end - datetime.now(UTC) - timedelta(seconds=82721)) < timedelta(minutes=5)
    assert line.endswith("Trying again in 22 h 59 min.")

    calls = len(discord.calls)
    await asyncio.sleep(2)  # any other failure is retried after a second
    await stops_cleanly(bot, signal.SIGINT, warning=BLOCKED)
    assert (len(discord.calls), block.hits, discord.syncs) == (calls, 1, 0)
    assert "Ready" not in bot.output

    assert re.fullmatch(f"FAULT {part}: {A_DAY}.*", await doctor())
    assert block.hits == 2


@pytest.mark.parametrize(
    ("effect", "found"),
    [
        (Page(), "doesn't say for how long.*Trying again in 10 min"),
        (RateLimit(retry_after=3600), "for 1 h 0 min, until.*Trying again in 1 h 0 min"),
        (RateLimit(retry_after=3600, via=False), "for 1 h 0 min, until"),
    ],
    ids=["no time is given", "a long rate limit", "as JSON"],
)
async def test_other_forms_of_a_block_are_waited_out_too(launch, discord, effect, found):
    discord.faults.add(effect, route="gateway")
    bot = await launch().logged(f"{BLOCKED}.*{found}")
    assert await bot.stop() == 0


async def test_a_block_in_mid_hand_takes_the_bot_offline_and_the_hand_goes_on_after_it(
    launch, discord
):
    game = ScriptedRound(discord)
    bot = await launch().ready()
    await game.begin(bot.database)
    discord.faults.add(Page(retry_after=3), route="callback")
    game.alice.slash(game.channel, "chips")
    await bot.logged(f"{BLOCKED}, for 3 s")
    await bot.logged("(?s)Ready.*Ready")

    (refused,) = [call for call in discord.calls if call.status == 429]
    later = [call for call in discord.calls if call.at > refused.ended_at]
    assert later[0].route == "login" and later[0].at - refused.ended_at >= 3
    assert discord.gateway.identifies == 2
    await game.finish()
    assert await bot.stop() == 0 and "Traceback" not in bot.output


async def test_an_entry_point_command_is_carried_through(launch, doctor, discord, channel):
    discord.commands = [ENTRY_POINT, {"type": 1, "name": "old", "description": "Gone"}]
    await stops_cleanly(await launch().ready())
    names = [command["name"] for command in discord.commands]
    assert "blackjack" in names and "old" not in names
    assert discord.commands[names.index("launch")].items() >= ENTRY_POINT.items()
    assert await doctor() == ""


async def test_the_bot_is_not_ready_until_its_commands_are_registered(
    launch, doctor, discord, channel
):
    discord.commands = []
    refusal = discord.faults.add(Fail(400, code=50240), route="sync", times=None)
    bot = await launch(*after(QUICK_RETRY)).logged("could not be registered.*50240.*Trying again")
    await bot.logged("Made the backup")
    assert re.fullmatch("FAULT Commands: Discord lacks all of them. .*log.*", await doctor())
    assert "Ready" not in bot.output

    refusal.release()
    await bot.ready()
    assert await doctor() == ""
    await stops_cleanly(bot, warning="could not be registered")


async def test_an_idle_bot_resumes_when_its_gateway_goes_silent(launch, doctor, discord, channel):
    game = ScriptedRound(discord)
    bot = await launch().ready()
    discord.gateway.lose_packets()
    # Left to itself, discord.py would take a minute.
    await discord.until(lambda: discord.gateway.resumes, 28)
    await game.begin(bot.database)
    assert discord.gateway.identifies == 1
    assert "stays silent, so shard 0 reconnects" in bot.output
    assert await doctor() == ""
    await stops_cleanly(bot, warning="silent")


def test_the_waits_for_a_silent_gateway_add_up_to_under_15_seconds():
    rechecks = gateway.RECHECKS * gateway.RECHECK_SECONDS
    assert gateway.CHECK_EVERY + gateway.HEARTBEAT_GAP + gateway.SILENT_AFTER + rechecks < 15
