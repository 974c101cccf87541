"""Every use of discord.py beyond its documented interface, each with its reason.

Because of these, pyproject.toml holds the library to one minor version.
tests/chat/transport/test_internals.py fails if any of them changes.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.http import Route
from yarl import URL

from bot.chat.transport import failures

LIBRARY_WAIT = 5
"""The seconds that discord.py sleeps before it tries the gateway again."""
POLL_SECONDS = 0.02

Reconnecting = ReconnectWebSocket
"""The error that discord.py logs with a traceback when it is merely about to reconnect."""


def silence_voice_warnings() -> None:
    """The bot has no use for voice, and discord.py has no option to stop warning about it."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def is_endpoint_warning(message: object) -> bool:
    """Recognises discord.py's warning about an endpoint URL, which the bot words more clearly."""
    return "endpoint URL" in str(message)


def api_url() -> str:
    """Returns the address that discord.py calls, so that the host's checks try the same one."""
    return Route.BASE


async def fetch_servers(client: discord.Client, most: int) -> list[Any]:
    """Lists the bot's servers with its permissions in each, which `fetch_guilds` leaves out."""
    return list(await client.http.get_guilds(most))


async def fetch_response(client: discord.Client, token: str) -> dict[str, Any]:
    """Fetches the message that answered an interaction.

    The public way needs the `Interaction` itself, and after a crash only its token is left.
    """
    route = Route(
        "GET",
        "/webhooks/{webhook_id}/{webhook_token}/messages/@original",
        webhook_id=client.application_id,
        webhook_token=token,
    )
    message: dict[str, Any] = await client.http.request(route)
    return message


def report_message_ids(client: discord.Client, on_posted: Callable[[int, int], None]) -> None:
    """Gives `on_posted` the channel and the id of each public message, and ignores the rest.

    discord.py would build a `Message` for every post and edit in every channel, the bot's own
    included. That is a large share of a busy bot's time, and it would hold players' text.
    """

    def parse_post(data: dict[str, Any]) -> None:
        if not data.get("flags", 0) & discord.MessageFlags.ephemeral.flag:
            on_posted(int(data["channel_id"]), int(data["id"]))

    parsers = client._connection.parsers
    parsers["MESSAGE_CREATE"] = parse_post
    parsers["MESSAGE_UPDATE"] = parsers["MESSAGE_DELETE"] = lambda _: None


Socket = DiscordWebSocket


def socket_of(client: discord.AutoShardedClient, shard: int) -> Socket | None:
    """Returns the shard's connection, or None on a simulated gateway, which has none."""
    socket = client._get_websocket(shard_id=shard)
    return socket if isinstance(socket, DiscordWebSocket) else None


async def answers_heartbeat(socket: Socket, seconds: float) -> bool:
    """Sends a heartbeat now, and waits for the answer. discord.py sends them only by its timer."""
    heart, give_up = socket._keep_alive, time.monotonic() + seconds
    before = heart and heart.latency
    if heart and socket.open:
        with suppress(OSError):
            await socket.send_heartbeat(heart.beat())
    while time.monotonic() < give_up:
        await asyncio.sleep(POLL_SECONDS)
        if heart and heart.latency != before:  # the latency is measured anew at each answer
            return True
    return False


class _LaunchFailed(Exception):
    pass


class BackingOffClient(discord.AutoShardedClient):
    """A client that waits longer after each failure to open the gateway."""

    _launching = False

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        """discord.py retries by calling this from itself, every 5 s until the stack is full.

        Refusing the inner call turns that into a loop, which can back off.
        """
        if self._launching:
            raise _LaunchFailed
        waits = failures.login_waits()
        while True:
            self._launching = True
            try:
                return await super().launch_shard(gateway, shard_id, initial=initial)
            except _LaunchFailed:
                await asyncio.sleep(max(0, next(waits) - LIBRARY_WAIT))
            finally:
                self._launching = False
