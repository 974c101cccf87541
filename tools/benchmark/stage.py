"""A bot's process on a loopback Discord of its own, and a driver that keeps out of its way."""

import gc
import os
import re
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from tests.support.loopback import BotProcess, LoopbackDiscord
from tests.support.loopback.launcher import INSTALLED

SERVERS_A_SHARD = 2500


@asynccontextmanager
async def stage(folder, command=INSTALLED, *, servers=1, keep_all=False, clock_off=None):
    """Gives the process before its start, so that servers can be added first.

    A run in which the bot broke a limit, logged an error or died has no figures worth keeping.
    With `keep_all` the calls are logged, and no message is forgotten and no token expired early.
    """
    folder.mkdir(exist_ok=True)
    shards = 1 + servers // SERVERS_A_SHARD
    history = None if keep_all else 3
    async with LoopbackDiscord(shards=shards, log_calls=keep_all, history=history) as discord:
        bot = BotProcess(
            discord, folder, command, env={"BLACKJACK_BACKUPS": "off"}, clock_off=clock_off
        )
        try:
            yield bot
            if discord.violations or bot.exit_code or re.search("ERROR|Traceback", bot.output):
                raise AssertionError(f"{discord.violations[:3]}\n{bot.output[-4000:]}")
        finally:
            await bot.kill()


async def start(bot):
    await bot.start().ready()
    await bot.discord.until(lambda: bot.discord.commands)


def cpu_seconds(bot):
    after_name = Path(f"/proc/{bot.pid}/stat").read_text().rpartition(")")[2].split()
    user, system = after_name[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


@contextmanager
def no_collections():
    """A collection stops the driver's loop, and would be charged to every answer in flight."""
    gc.collect()
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
