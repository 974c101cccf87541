"""Stays connected to Discord: retries after an outage, and stops on a permanent error."""

import asyncio
import logging
from typing import Any, NoReturn

import discord

from bot.casino import Casino
from bot.chat import BlackjackBot
from bot.chat.transport import failures, internals
from bot.host import network
from bot.host.blocks import Blocked, BlockWatch, duration
from bot.host.exits import SetupError
from bot.host.settings import NEW_TOKEN

log = logging.getLogger(__name__)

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
    """Runs the bot until cancelled. Raises `SetupError` if Discord refuses it permanently."""
    logging.getLogger("discord.shard").addFilter(_one_line_for_an_outage)
    logging.getLogger("discord.client").addFilter(
        lambda r: not internals.is_endpoint_warning(r.msg)
    )
    pauses = failures.login_waits()
    while True:
        try:
            await _play(casino, token)
            cause, wait = network.unreachable(None), float(next(pauses))
        except (discord.LoginFailure, discord.PrivilegedIntentsRequired, *OUTAGES) as error:
            if line := permanent_error_message(error):
                raise SetupError(line) from None
            cause, wait = network.unreachable(error), max(next(pauses), failures.retry_after(error))
        log.warning("%s Trying again in %s.", cause, duration(wait))
        await asyncio.sleep(wait)


async def _play(casino: Casino, token: str) -> None:
    """Runs one client until it fails or its address is blocked. A closed one can't be reused.

    A blocked bot goes offline, because it would otherwise take moves that it can't answer.
    """
    watch = BlockWatch()
    async with HostedBot(casino, **network.client_options(watch)) as bot:
        # The client runs in its own task, because discord.py swallows a cancellation while it
        # reconnects.
        playing = asyncio.create_task(bot.start(token))
        either: list[asyncio.Future[Any]] = [playing, watch.block]
        try:
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not playing.done():
                raise watch.block.result()
            playing.result()
        finally:
            playing.cancel()


def permanent_error_message(error: Exception) -> str | None:
    """Returns a message for the host if the error is permanent, or None if a retry may work."""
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


class HostedBot(BlackjackBot):
    async def setup_hook(self) -> None:
        if self.application and self.application.interactions_endpoint_url:
            log.error(ENDPOINT_URL)
        await super().setup_hook()


def _one_line_for_an_outage(record: logging.LogRecord) -> bool:
    """Logs one line in place of discord.py's traceback for each failed gateway connection."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, Blocked):
        return False  # `stay_connected` logs it
    if isinstance(error, (*OUTAGES, internals.Reconnecting)):
        log.warning("%s Trying the gateway again soon.", network.unreachable(error))
        return False
    return True
