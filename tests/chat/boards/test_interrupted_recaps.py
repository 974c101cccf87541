"""An evening has one recap, at whatever moment of posting it the bot is killed."""

import asyncio

import pytest

from bot.casino.play import recaps
from tests.support.board_checks import is_recap
from tests.support.loopback import Drop, Hang
from tests.support.loopback_driver import LoopbackDriver, tamper


async def play_an_evening(server):
    """Returns a list that gets every message posted afterwards."""
    await server.deal("10 10", "10 9")
    await server.all_stand()
    for _ in range(recaps.FEWEST_ROUNDS - 1):
        await server.deal_again("10 10", "10 9")
        await server.all_stand()
    await server.up_to_date(may_be_untidy=True)
    posted = []
    server.channel.on_post = posted.append
    return posted


@pytest.mark.real_time
async def test_a_recap_is_posted_once_across_a_kill(loopback):
    """Each moment of the kill has a server of its own, so that they share the restarts."""
    discord, bot = loopback.discord, loopback.bot
    discord.realistic = False
    servers = {
        moment: LoopbackDriver(discord, bot)
        for moment in ("committed", "post lost", "post lands late", "reply lost")
    }
    posts = await asyncio.gather(*map(play_an_evening, servers.values()))
    await bot.kill()

    bot.step_clock(recaps.QUIET_SECONDS)
    committed = servers["committed"]
    tamper(bot.database, recaps.end_evening, committed.channel.id, committed.table.id)
    held = [
        servers["post lost"].fault(Hang(), "send"),
        servers["post lands late"].fault(Hang(), "send"),
        servers["reply lost"].fault(Hang(after=True), "send"),
    ]
    servers["post lost"].fault(Drop(), "send")
    await bot.restart()
    await loopback.until(lambda: all(fault.hits for fault in held) and posts[0])
    await bot.kill()
    assert [len(posted) for posted in posts] == [1, 0, 0, 1]

    await bot.restart()
    for server in servers.values():
        await server.up_to_date(may_be_untidy=True)
    discord.faults.clear()
    await loopback.until(lambda: all(call.ended_at for call in discord.calls))
    for (moment, server), posted in zip(servers.items(), posts, strict=True):
        assert posted == [server.channel.last], moment
        assert is_recap(server.channel.last.components), moment
