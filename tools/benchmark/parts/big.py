"""A server of ACCOUNTS, one with PAST ledger rows: the waits of TABLES in another server.

The same beside a server a tenth the size. Then the two servers' rankings, and a batch of their
purges, TRIALS times each.
"""

import asyncio
import os
import shutil
import sqlite3
import statistics
import time
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass
from functools import partial

from bot.casino import Casino
from bot.casino.admin import forgetting, housekeeping
from bot.store import Database, servers
from bot.store.file import files
from tests.support import big_server
from tools.benchmark.answers import answer_to, median, percentile
from tools.benchmark.archive import count
from tools.benchmark.pacing import Pool, in_turn, play_during, play_out
from tools.benchmark.parties import Party, new_players, read, turn_pictures_off
from tools.benchmark.report import Row, ms, progress, ratio
from tools.benchmark.stage import stage, start

BIG = 1
RANKINGS_A_SECOND = 5
PATIENCE = 600


@dataclass
class Big:
    waits: dict
    """By the server's size and the work: how long that took, and the answers given meanwhile."""
    against_a_tenth: dict

    def rows(self):
        return [
            *(
                Row(
                    f"{accounts:,} accounts: another server during {name}",
                    f"worst {ms(percentile(answers, 100))}, median {ms(median(answers))}, "
                    f"of {len(answers):,} presses in {seconds:.1f} s",
                )
                for (accounts, name), (seconds, answers) in self.waits.items()
            ),
            *(
                ratio(f"… {name}, against a tenth", *of)
                for name, of in self.against_a_tenth.items()
            ),
        ]


async def measure(folder, *, accounts=100_000, past=200_000, trials=100, tables=48, pause=0.015):
    sources = [_build(folder / f"{n}.db", accounts // n, past // n) for n in (1, 10)]
    compared = await _rankings(folder, sources, trials, pause)
    compared["a batch of the purge"] = await _purge_steps(folder, sources, trials)
    waits = {}
    for size, source in [(accounts // 10, sources[1]), (accounts, sources[0])]:
        found = await _waits(folder / f"waits-{size}", source, trials, tables, pause)
        waits |= {(size, name): each for name, each in found.items()}
    return Big(waits, compared)


def _build(path, accounts, past):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        files.prepare(db)
        big_server.fill(db, BIG, accounts, past, time.time())
    return path


def _copy(source, target):
    shutil.copy(source, target)
    os.sync()  # or the system would still be writing it out while commits are timed
    return target


def _big_guild(bot, source):
    _copy(source, bot.database)
    guild = bot.discord.add_guild()
    guild.id = BIG
    return guild


def _ranked(path, share):
    """The user who has that share of the players above them."""
    with closing(sqlite3.connect(path)) as db:
        rows = db.execute("SELECT user FROM totals WHERE period = 0 AND rounds ORDER BY net DESC")
        users = [user for (user,) in rows]
    return users[round(share * (len(users) - 1))]


async def _rankings(folder, sources, trials, pause):
    async def ask(player, channel):
        return await answer_to(player.slash(channel, "leaderboard"))

    askers, named = {"a player in the middle": 0.5, "the last player": 1}, {}
    async with AsyncExitStack() as stack:
        for source in sources:
            bot = await stack.enter_async_context(stage(folder / f"rankings-{source.stem}"))
            guild = _big_guild(bot, source)
            for who, share in askers.items():
                player = guild.add_player("Asker", user_id=_ranked(source, share))
                named[who, source] = partial(ask, player, guild.add_channel())
            await start(bot)
        answers = await in_turn(named, trials, pause)
    return {
        f"`/leaderboard` for {who}": [median(answers[who, source]) for source in sources]
        for who in askers
    }


async def _purge_steps(folder, sources, trials):
    async def step(casino):
        began = time.perf_counter()
        await casino.run_in_thread(housekeeping.purge)
        return time.perf_counter() - began

    named = {}
    async with AsyncExitStack() as stack:
        for source in sources:
            copy = _copy(source, folder / f"purged-{source.name}")
            casino = Casino(await stack.enter_async_context(Database.open(copy)))
            await casino.run(forgetting.forget, BIG, big_server.VETERAN)
            await casino.database.transact(lambda db: servers.set_removed(db, BIG, 0))
            named[source] = partial(step, casino)
        return [statistics.median(took) for took in (await in_turn(named, trials, 0)).values()]


async def _waits(folder, source, trials, tables, pause):
    async with stage(folder) as bot:
        guild, other = _big_guild(bot, source), bot.discord.add_guild()
        office = guild.add_channel()
        pool = Pool([Party(other, new_players(other, 3)) for _ in range(tables)])
        manager = guild.add_player("Manager", admin=True, user_id=_ranked(source, 1))
        veteran = guild.add_player("Veteran", user_id=big_server.VETERAN)
        await start(bot)
        await turn_pictures_off(other)

        async def until(done):
            async with asyncio.timeout(PATIENCE):
                while not done():
                    await asyncio.sleep(0.05)

        async def rankings():
            for _ in range(trials // 4):
                manager.slash(office, "leaderboard")
                await asyncio.sleep(1 / RANKINGS_A_SECOND)

        async def history():
            asked = await manager.slash(office, "casino history")
            await until(lambda: asked.message and asked.message.files)

        async def ask(player, command, label):
            """Gives the press that confirms it, so that the time to read is not measured."""
            asked = await player.slash(office, command)
            await read(office)
            return partial(player.tap, asked.message, label)

        async def confirm(tap, left):
            await answer_to(tap())
            await until(lambda: not count(bot.database, left))

        async def stop():
            # A board in play would be redrawn at the start, and could not be pressed until read.
            await play_out(pool.parties)
            await bot.stop()

        waits = {}

        async def during(name, work):
            waits[name] = await play_during(pool, work, pause)
            progress(f"  {name}: {waits[name][0]:.1f} s")

        await during("nothing", asyncio.sleep(trials * pause))
        await during("`/leaderboard`, five a second", rankings())
        await during("`/casino history`", history())
        forget = await ask(veteran, "forget", "Delete my data")
        await during("`/forget`", confirm(forget, f"accounts WHERE user = {veteran.id}"))
        reset = await ask(manager, "casino reset", "Start a new season")
        await during("a reset", confirm(reset, f"servers WHERE guild = {BIG} AND season = 1"))

        await stop()
        bot.env["BLACKJACK_BACKUPS"] = folder / "backups"
        await start(bot)
        await during("the daily backup", bot.logged("Made the backup", PATIENCE))

        await stop()
        guild.has_bot = False
        with closing(sqlite3.connect(bot.database, isolation_level=None)) as db:
            servers.set_removed(db, BIG, 0)
        await start(bot)
        await during("the purge", until(lambda: not count(bot.database, "servers WHERE guild = 1")))
    return waits
