"""Can the bot hear a server's players? Only then may their time run out."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress

import discord
from discord.gateway import DiscordWebSocket

log = logging.getLogger(__name__)

# Discord allows a shard 120 sends a minute.
HEARTBEAT_GAP = 1
SILENT_AFTER = 3
POLL_SECONDS = 0.02


class Gateway:
    def __init__(self, client: discord.AutoShardedClient, changed: Callable[[], None]) -> None:
        self._client, self._changed = client, changed
        self._connected: set[int] = set()
        self._silent: set[int] = set()
        self._unavailable: set[int] = set()
        """Servers in an outage. The other two hold shards."""
        self._next_check: dict[int, asyncio.Task[None]] = {}
        self._checked_at: dict[int, float] = {}

    def hears(self, guild: int) -> bool:
        shard = self._shard_of(guild)
        live = shard in self._connected and shard not in self._silent
        return live and guild not in self._unavailable

    def set_connected(self, shard: int, connected: bool) -> None:
        self._silent.discard(shard)
        self._update(self._connected, shard, connected)

    def set_available(self, guild: int, available: bool) -> None:
        self._update(self._unavailable, guild, not available)

    async def check(self, guild: int) -> None:
        """Bring `hears` up to date, with a heartbeat that is sent after this call.

        A link can die in silence, which discord.py takes a minute or more to notice. Events come
        in order, too, so by the heartbeat's answer every earlier press has arrived.
        """
        shard = self._shard_of(guild)
        if shard not in self._next_check:
            self._next_check[shard] = asyncio.create_task(self._check(shard))
        await self._next_check[shard]

    async def _check(self, shard: int) -> None:
        # discord.py has no public way to send a heartbeat.
        socket = self._client._get_websocket(shard_id=shard)
        real = isinstance(socket, DiscordWebSocket)  # the demo's gateway has no link to lose
        if real and shard in self._checked_at:
            await asyncio.sleep(self._checked_at[shard] + HEARTBEAT_GAP - time.monotonic())
        self._checked_at[shard] = time.monotonic()
        del self._next_check[shard]
        if not real or await _answers(socket):
            return
        if self._in_use(socket, shard) and shard not in self._silent:
            await self._wait_out_silence(socket, shard)

    async def _wait_out_silence(self, socket: DiscordWebSocket, shard: int) -> None:
        log.warning("Discord's gateway is silent, so the tables of shard %d wait.", shard)
        self._update(self._silent, shard, True)
        while self._in_use(socket, shard):
            if await _answers(socket):
                self._update(self._silent, shard, False)
                return

    def _in_use(self, socket: DiscordWebSocket, shard: int) -> bool:
        return shard in self._connected and socket is self._client._get_websocket(shard_id=shard)

    def _shard_of(self, guild: int) -> int:
        return (guild >> 22) % (self._client.shard_count or 1)

    def _update(self, members: set[int], member: int, present: bool) -> None:
        if (member in members) != present:
            (members.add if present else members.remove)(member)
            self._changed()


async def _answers(socket: DiscordWebSocket) -> bool:
    heart, give_up = socket._keep_alive, time.monotonic() + SILENT_AFTER
    before = heart and heart.latency
    if heart and socket.open:
        with suppress(OSError):
            await socket.send_heartbeat(heart.beat())
    while time.monotonic() < give_up:
        await asyncio.sleep(POLL_SECONDS)
        if heart and heart.latency != before:  # measured anew at each answer
            return True
    return False
