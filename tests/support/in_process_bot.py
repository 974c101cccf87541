"""The bot in the tests' own process, on the loopback Discord, with a clock that they move."""

import asyncio
import threading
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from bot.casino import Casino, Clock
from bot.chat import BlackjackBot
from bot.store import Database, servers


class InProcessBot:
    def __init__(self, discord, database):
        self.discord, self.database = discord, database
        self.now = time.time()
        self._moved = asyncio.Event()
        self._open = AsyncExitStack()

    def skip(self, seconds):
        self.now += seconds
        self._moved.set()

    async def start(self, *, ready=True):
        """With `ready=False` it takes events, but is still waiting for its servers' details."""
        database = await self._open.enter_async_context(Database.open(self.database))
        self.client = BlackjackBot(Casino(database, Clock(lambda: self.now, self._sleep)))
        self.client._connection.guild_ready_timeout = 0.05 if ready else 600
        await self._open.enter_async_context(self.client)
        logins, registrations = self.discord.gateway.identifies, self._registrations()
        await self.client.login(self.discord.token)
        self._open.push_async_callback(_end, asyncio.create_task(self.client.connect()))
        await self.discord.until(lambda: self.discord.gateway.identifies > logins, 30)
        await self.discord.until(lambda: self._registrations() > registrations or not ready, 30)

    async def stop(self):
        await self._open.aclose()

    @asynccontextmanager
    async def stalled_disk(self):
        """A commit hangs on SQLite's thread, and every transaction queues up behind it."""
        database, disk = self.client.casino.database, threading.Event()
        loop_thread = threading.current_thread()

        def stall(sql):
            if sql == "COMMIT" and threading.current_thread() is not loop_thread:
                disk.wait(60)

        await database.transact(lambda db: db.set_trace_callback(stall))
        stalled = asyncio.create_task(database.transact(lambda db: servers.next_round(db, 0)))
        try:
            await asyncio.sleep(0)
            yield
        finally:
            disk.set()
            await stalled

    def _registrations(self):
        """Counts the attempts to register the commands that Discord has answered."""
        return sum(
            call.route == "sync" and call.ended_at is not None for call in self.discord.calls
        )

    async def _sleep(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self._moved.clear()
            await self._moved.wait()


async def _end(task):
    task.cancel()
    with suppress(asyncio.CancelledError):
        await task
