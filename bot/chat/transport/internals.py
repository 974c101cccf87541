"""Every use of discord.py beyond its documented interface, each with its reason.

Because of these, pyproject.toml holds the library to one minor version.
tests/chat/transport/test_internals.py fails if any of them changes.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from socket import SHUT_RDWR
from typing import TYPE_CHECKING, Any

import aiohttp
import discord
from discord import app_commands
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.http import Route
from yarl import URL

from bot.chat.transport import failures

if TYPE_CHECKING:
    from discord.types.gateway import SessionStartLimit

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


async def fetch_commands(client: discord.Client) -> list[Any]:
    """Returns the registered commands as Discord's JSON. `AppCommand` would drop some fields."""
    route = Route("GET", "/applications/{id}/commands", id=client.application_id)
    return list(await client.http.request(route, params={"with_localizations": "true"}))


async def replace_commands(
    tree: app_commands.CommandTree[discord.Client], also: list[Any]
) -> dict[str, int]:
    """Does what `tree.sync` does, but sends further commands as JSON. Returns the tree's ids."""
    client, translator = tree.client, tree.translator
    assert client.application_id and translator
    own = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    registered = await client.http.bulk_upsert_global_commands(client.application_id, own + also)
    slash = discord.AppCommandType.chat_input.value
    return {each["name"]: int(each["id"]) for each in registered if each.get("type") == slash}


async def fetch_gateway(client: discord.Client) -> "tuple[int, str, SessionStartLimit]":
    """Returns the number of shards, the gateway's address and the daily limit on logins."""
    return await client.http.get_bot_gateway()


async def open_socket(client: discord.Client, url: str) -> aiohttp.ClientWebSocketResponse:
    """Opens the gateway as discord.py does, but doesn't log in to it."""
    return await client.http.ws_connect(str(URL(url).with_query(v=10, encoding="json")))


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


def events_received(socket: Socket) -> int:
    return socket.sequence or 0


def cut(socket: Socket) -> None:
    """Breaks the connection, so that discord.py resumes on a new one.

    A proper close would wait 30 s for the other end to answer.
    """
    if raw := socket.socket.get_extra_info("socket"):
        with suppress(OSError):
            raw.shutdown(SHUT_RDWR)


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
