"""Answering an interaction in time, and the one boundary that all errors reach."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any, TypeAlias

import discord

from bot.casino.refusals import Outdated, Refusal
from bot.casino.table import Player, Visit
from bot.chat import failures, permissions
from bot.chat.messages import Buttons, Press, embed_of
from bot.render import notes
from bot.render.page import Button, Page, Style
from bot.render.refusals import explain
from bot.store import Unavailable

if TYPE_CHECKING:
    from bot.chat.client import BlackjackBot

log = logging.getLogger(__name__)

Interaction: TypeAlias = discord.Interaction["BlackjackBot"]

# Discord allows 3 s, counted from before the event reached us.
DEFER_AFTER = 1.5


class Declined(Exception):
    """Chat's own refusal, already in words."""


def player_of(user: discord.User | discord.Member) -> Player:
    return Player(user.id, user.display_name, user.name)


class Reply:
    """Gives the first response exactly once, and sends whatever comes after it as a follow-up."""

    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.run = self.bot.casino.run
        self.is_command = interaction.type is discord.InteractionType.application_command
        self.press = Press.parse(interaction.custom_id or "")
        self._arrived = time.monotonic()
        self._claimed = self._placeholder = False
        self._deferring: asyncio.Task[None] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)

    @property
    def visit(self) -> Visit:
        guild, channel = self.interaction.guild_id, self.interaction.channel_id
        if guild is None or channel is None:
            raise Declined(notes.SERVERS_ONLY)
        return Visit(guild, channel, player_of(self.interaction.user))

    @property
    def waited(self) -> float:
        return time.monotonic() - self._arrived

    def claim(self) -> bool:
        """True if the caller is to give the first response, now."""
        self._watchdog.cancel()
        first, self._claimed = not self._claimed, True
        return first

    async def say(self, what: str | Page, *, public: bool = False, **extras: Any) -> None:
        message = {"content": what} if isinstance(what, str) else {"embed": embed_of(what)}
        if self.claim():
            await self.interaction.response.send_message(ephemeral=not public, **message, **extras)
            return
        if self._deferring:
            await self._deferring
        if self._placeholder:
            self._placeholder = False
            if file := extras.pop("file", None):
                extras["attachments"] = [file]
            await self.interaction.edit_original_response(**message, **extras)
        else:
            await self.interaction.followup.send(ephemeral=not public, **message, **extras)

    def require_permissions(self) -> None:
        """Before any bet is taken."""
        member = self.bot.get_guild(self.visit.guild) is not None
        if lacking := permissions.missing(self.interaction):
            invite = None if member else permissions.invite_url(self.interaction.application_id)
            raise Declined(notes.missing_permissions(lacking, invite))

    async def confirm(self, question: str, action: str, label: str, number: int = 0) -> None:
        buttons = [Button(action, label, Style.DANGER), Button("cancel", "Cancel")]
        await self.say(question, view=Buttons(buttons, number))

    async def settle(self, text: str) -> None:
        """Replace a confirmation and its buttons."""
        if self.claim():
            await self.interaction.response.edit_message(content=text, view=None)
            return
        if self._deferring:
            await self._deferring
        await self.interaction.edit_original_response(content=text, view=None)

    async def finish(self) -> None:
        """Whatever happened, the interaction is acknowledged and nothing is left "thinking"."""
        self._defer()
        if self._deferring:
            await self._deferring
        if self._placeholder:
            await self.say(notes.SEE_TABLE)

    def _defer(self) -> None:
        if self.claim():
            self._deferring = asyncio.create_task(self._send_deferral())

    async def _send_deferral(self) -> None:
        # Even if the call fails: it may be only the reply that was lost.
        self._placeholder = self.is_command
        try:
            await self.interaction.response.defer(ephemeral=True)
        except failures.CALL_ERRORS as error:
            failures.report(log, "Discord didn't take an acknowledgement", error)


@asynccontextmanager
async def answering(interaction: Interaction) -> AsyncIterator[Reply]:
    """A refusal becomes a private line; a bug is logged, and answered with an apology."""
    reply = Reply(interaction)
    if task := asyncio.current_task():
        reply.bot.background.watch(task)
    try:
        try:
            yield reply
        except failures.CALL_ERRORS:
            raise
        except Exception as error:
            await _explain(reply, error)
        await reply.finish()
    except failures.CALL_ERRORS as error:
        failures.report(log, "Discord didn't take an answer", error)
    finally:
        reply.claim()


async def _explain(reply: Reply, error: Exception) -> None:
    if isinstance(error, Outdated) and error.table:
        # The board may be what is out of date, and this response can always edit it.
        await reply.bot.boards.answer(reply, error.table)
    if isinstance(error, Refusal):
        await reply.say(explain(error))
    elif isinstance(error, Declined):
        await reply.say(str(error))
    elif isinstance(error, Unavailable):
        log.warning("%s", error)
        await reply.say(notes.UNAVAILABLE)
    else:
        log.error("A command or button failed", exc_info=error)
        await reply.say(notes.APOLOGY)
