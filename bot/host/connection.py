"""Staying connected to Discord, and telling an outage from a refusal."""

import asyncio
import logging
from collections.abc import Iterator
from typing import NoReturn

import discord
from yarl import URL

from bot.casino import Casino
from bot.chat import BlackjackBot
from bot.chat.transport import failures
from bot.host import network
from bot.host.exits import SetupError
from bot.host.settings import NEW_TOKEN

log = logging.getLogger(__name__)

# Discord resets a token after 1,000 logins in a day, which is one every 86 s.
LONGEST_WAIT = 120
LIBRARY_WAIT = 5
OUTAGES = (*failures.CALL_ERRORS, discord.GatewayNotFound, discord.ConnectionClosed)
REJECTED = f"Discord rejected DISCORD_TOKEN. {NEW_TOKEN}, and put it in .env or the environment."
ENDPOINT_URL = (
    "No command or button will reach the bot, because its application has an Interactions Endpoint "
    "URL. Clear that field under General Information at "
    "https://discord.com/developers/applications."
)
_UPGRADE = "Upgrade the bot, and report it if that doesn't help."
_RESHARD = "Start the bot again by hand: it asks Discord how many shards to use."
_FATAL_CLOSES = {
    4010: f"an invalid shard. {_RESHARD}",
    4011: f"more shards are needed. {_RESHARD}",
    4012: f"an outdated API version. {_UPGRADE}",
    4013: f"invalid intents. {_UPGRADE}",
    4014: f"an intent that isn't allowed. {_UPGRADE}",
}


async def stay_connected(casino: Casino, token: str) -> NoReturn:
    """Play until cancelled, or until Discord refuses for good, which raises `SetupError`."""
    logging.getLogger("discord.shard").addFilter(_one_line_for_an_outage)
    logging.getLogger("discord.client").addFilter(lambda r: "endpoint URL" not in str(r.msg))
    pauses = waits()
    while True:
        try:
            await _play(casino, token)
            cause = network.unreachable(None)
        except (discord.LoginFailure, discord.PrivilegedIntentsRequired, *OUTAGES) as error:
            if line := refusal(error):
                raise SetupError(line) from None
            cause = network.unreachable(error)
        wait = next(pauses)
        log.warning("%s Trying again in %d s.", cause, wait)
        await asyncio.sleep(wait)


async def _play(casino: Casino, token: str) -> None:
    # A client can't be used again once it is closed, so each attempt has its own.
    async with HostedBot(casino, **network.client_options()) as bot:
        # Its own task, because discord.py swallows a cancellation while it reconnects.
        playing = asyncio.create_task(bot.start(token))
        try:
            await asyncio.shield(playing)
        finally:
            playing.cancel()


def waits() -> Iterator[int]:
    wait = 1
    while True:
        yield wait
        wait = min(2 * wait, LONGEST_WAIT)


def refusal(error: Exception) -> str | None:
    """The line for the host, if trying again is of no use."""
    match error:
        case (
            discord.LoginFailure()
            | discord.HTTPException(status=401)
            | discord.ConnectionClosed(code=4004)
        ):
            return REJECTED
        case discord.PrivilegedIntentsRequired():
            code = 4014
        case discord.ConnectionClosed(code=code) if code in _FATAL_CLOSES:
            pass
        case _:
            return None
    return f"Discord closed the connection with code {code}: {_FATAL_CLOSES[code]}"


class _LaunchFailed(Exception):
    pass


class HostedBot(BlackjackBot):
    _launching = False

    async def setup_hook(self) -> None:
        if self.application and self.application.interactions_endpoint_url:
            log.error(ENDPOINT_URL)
        await super().setup_hook()

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        """discord.py retries by calling this from itself, every 5 s until the stack is full.

        Refusing the inner call turns that into a loop, which can back off.
        """
        if self._launching:
            raise _LaunchFailed
        pauses = waits()
        while True:
            self._launching = True
            try:
                return await super().launch_shard(gateway, shard_id, initial=initial)
            except _LaunchFailed:
                await asyncio.sleep(max(0, next(pauses) - LIBRARY_WAIT))
            finally:
                self._launching = False


def _one_line_for_an_outage(record: logging.LogRecord) -> bool:
    """discord.py logs a traceback for each failed attempt at the gateway, and then retries."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, (*OUTAGES, discord.gateway.ReconnectWebSocket)):
        log.warning("%s Trying the gateway again soon.", network.unreachable(error))
        return False
    return True
