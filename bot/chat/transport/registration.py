"""Registers the bot's commands with Discord, and tries again until that has worked."""

import logging
from collections.abc import Callable

import discord
from discord import app_commands

from bot.chat.background import Background
from bot.chat.transport import failures, internals
from bot.chat.transport.limiter import Limiter, Priority

log = logging.getLogger(__name__)

RETRY_SECONDS = 300
ENTRY_POINT = 4
"""The type of the command that Discord adds to an application when Activities are enabled."""


class Registration:
    def __init__(
        self,
        tree: app_commands.CommandTree[discord.Client],
        limiter: Limiter,
        background: Background,
        on_registered: Callable[[dict[str, int]], None],
    ) -> None:
        """`on_registered` is given the id of each command, by its name."""
        self._tree, self._limiter, self._background = tree, limiter, background
        self._on_registered = on_registered
        self._started = False

    def start(self) -> None:
        """Only the first call has an effect, so that a reconnection sends nothing."""
        if not self._started:
            self._started = True
            self._background.call_soon(self._register)

    async def _register(self) -> None:
        try:
            await self._limiter.wait(Priority.ANSWER)
            present = await internals.fetch_commands(self._tree.client)
            # Discord refuses an update that leaves out the Entry Point command.
            kept = [command for command in present if command["type"] == ENTRY_POINT]
            await self._limiter.wait(Priority.ANSWER)
            ids = await internals.replace_commands(self._tree, also=kept)
        except failures.CALL_ERRORS as error:
            wait = max(RETRY_SECONDS, failures.retry_after(error))
            log.warning(
                "The commands could not be registered, so /blackjack may be missing or out of "
                "date: %s. Trying again in %d s.",
                failures.describe(error),
                wait,
            )
            self._background.call_later(self, wait, self._register)
        else:
            self._on_registered(ids)
