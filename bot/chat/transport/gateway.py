"""Tracks whether each server's presses can reach the bot. Only then may anyone's time run out."""

import asyncio
import logging
import time
from collections.abc import Callable

import discord

from bot.chat.transport import internals
from bot.chat.transport.internals import Socket

log = logging.getLogger(__name__)

# Discord allows a shard 120 sends a minute.
HEARTBEAT_GAP = 1
SILENT_AFTER = 3
# A connection that dies in silence is replaced after one wait for the next check, one heartbeat
# that gets no answer, and the rechecks. Together they take at most 12 seconds.
CHECK_EVERY = 5
RECHECKS, RECHECK_SECONDS = 2, 2


class Gateway:
    def __init__(self, client: discord.AutoShardedClient, changed: Callable[[], None]) -> None:
        self._client, self._changed = client, changed
        self._connected_shards: set[int] = set()
        self._silent_shards: set[int] = set()
        self._servers_in_outage: set[int] = set()
        self._next_heartbeat: dict[int, asyncio.Task[None]] = {}
        self._sent_at: dict[int, float] = {}
        self._next_check: dict[int, asyncio.TimerHandle] = {}

    def is_connected(self, guild: int) -> bool:
        shard = self._shard_of(guild)
        is_live = shard in self._connected_shards and shard not in self._silent_shards
        return is_live and guild not in self._servers_in_outage

    def set_connected(self, shard: int, connected: bool) -> None:
        self._silent_shards.discard(shard)
        self._update(self._connected_shards, shard, connected)
        if check := self._next_check.pop(shard, None):
            check.cancel()
        if connected and internals.socket_of(self._client, shard):
            self._check_later(shard)

    def close(self) -> None:
        self._connected_shards.clear()
        for check in self._next_check.values():
            check.cancel()

    def set_available(self, guild: int, available: bool) -> None:
        self._update(self._servers_in_outage, guild, not available)

    async def send_heartbeat(self, guild: int) -> None:
        """Brings `is_connected` up to date, with a heartbeat that is sent after this call.

        A connection can die in silence, which discord.py takes a minute or more to notice. Events
        also arrive in order, so by the heartbeat's answer every earlier press has arrived.
        """
        await self._request_heartbeat(self._shard_of(guild))

    def _request_heartbeat(self, shard: int) -> asyncio.Task[None]:
        if shard not in self._next_heartbeat:
            self._next_heartbeat[shard] = asyncio.create_task(self._heartbeat(shard))
        return self._next_heartbeat[shard]

    def _check_later(self, shard: int) -> None:
        self._next_check[shard] = asyncio.get_running_loop().call_later(
            CHECK_EVERY, self._check, shard
        )

    def _check(self, shard: int) -> None:
        self._request_heartbeat(shard)
        self._check_later(shard)

    async def _heartbeat(self, shard: int) -> None:
        socket = internals.socket_of(self._client, shard)
        if socket and shard in self._sent_at:
            await asyncio.sleep(self._sent_at[shard] + HEARTBEAT_GAP - time.monotonic())
        self._sent_at[shard] = time.monotonic()
        del self._next_heartbeat[shard]
        if socket is None or await internals.answers_heartbeat(socket, SILENT_AFTER):
            return
        if self._in_use(socket, shard) and shard not in self._silent_shards:
            await self._wait_out_silence(socket, shard)

    async def _wait_out_silence(self, socket: Socket, shard: int) -> None:
        log.warning("Discord's gateway is silent, so the tables of shard %d wait.", shard)
        self._update(self._silent_shards, shard, True)
        while self._in_use(socket, shard):
            events = internals.events_received(socket)
            for _ in range(RECHECKS):
                answered = await internals.answers_heartbeat(socket, RECHECK_SECONDS)
                if not self._in_use(socket, shard):
                    return
                if answered:
                    self._update(self._silent_shards, shard, False)
                    return
            # While events still arrive, the answer is only queued behind them.
            if internals.events_received(socket) == events:
                log.warning("Discord's gateway stays silent, so shard %d reconnects.", shard)
                internals.cut(socket)
                return

    def _in_use(self, socket: Socket, shard: int) -> bool:
        return shard in self._connected_shards and socket is internals.socket_of(
            self._client, shard
        )

    def _shard_of(self, guild: int) -> int:
        return (guild >> 22) % (self._client.shard_count or 1)

    def _update(self, members: set[int], member: int, present: bool) -> None:
        if (member in members) != present:
            (members.add if present else members.remove)(member)
            self._changed()
