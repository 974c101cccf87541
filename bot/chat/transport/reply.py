"""Answers an interaction within Discord's deadline, and turns any error into a reply."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from copy import copy
from functools import cached_property
from typing import Any

import discord
from discord.utils import MISSING

from bot.casino.players import Caller, Player
from bot.casino.refusals import Refusal
from bot.chat.transport import failures
from bot.chat.transport.discord_time import last_changed, timestamp_of
from bot.chat.transport.languages import ServerLanguages
from bot.chat.transport.messages import Buttons, embed_of
from bot.language import Language, catalogues
from bot.render.page import Page
from bot.render.replies import short_replies
from bot.render.replies.refusals import explain, refusal_buttons
from bot.store import Unavailable

log = logging.getLogger(__name__)

# Seconds until an unanswered interaction is deferred. Discord allows 3, counted from before the
# event reaches the bot.
DEFER_AFTER = 1.5
PUBLIC = {"public": True}
"""The `extras` of a command whose answer is for everyone."""

Content = str | Page | discord.Embed


class Declined(Exception):
    """A refusal that comes from a handler and not from the casino. Its message is the reply."""


def player_of(user: discord.User | discord.Member) -> Player:
    return Player(user.id, _storable(user.display_name), _storable(user.name))


def _storable(name: str) -> str:
    """Drops half of a surrogate pair, which JSON can carry and SQLite can't store."""
    return name.encode(errors="ignore").decode()


def message_of(what: Content) -> dict[str, Any]:
    if isinstance(what, str):
        return {"content": what}
    return {"embed": embed_of(what) if isinstance(what, Page) else what}


def is_public(interaction: discord.Interaction) -> bool:
    """True if the command's answer is for everyone. A deferral has to say that in advance."""
    return bool(interaction.command and interaction.command.extras.get("public"))


async def defer(interaction: discord.Interaction) -> None:
    await interaction.response.defer(ephemeral=not is_public(interaction))


class Reply:
    """Sends the first response exactly once, and sends anything after it as a follow-up."""

    def __init__(self, interaction: discord.Interaction, languages: ServerLanguages) -> None:
        self.interaction, self._languages = interaction, languages
        self.bare_interaction = copy(interaction)
        """A light copy that can still edit the response, for a board to keep."""
        self.bare_interaction.message = self.bare_interaction.data = None
        self.is_command = interaction.type is discord.InteractionType.application_command
        self.shown_at = timestamp_of(interaction.id)
        """Discord's time for this reply's last send or edit, or else for the request."""
        self._arrived = time.monotonic()
        self._claimed = interaction.response.is_done()
        self.was_deferred = self._claimed
        self._thinking = self._claimed and self.is_command
        """A deferral has left a placeholder, which the answer must fill."""
        self._deferring: asyncio.Task[None] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(DEFER_AFTER, self.defer_now)

    @cached_property
    def caller(self) -> Caller:
        guild, channel = self.interaction.guild_id, self.interaction.channel_id
        if guild is None or channel is None:
            raise Declined(self.tr(short_replies.SERVERS_ONLY))
        return Caller(guild, channel, player_of(self.interaction.user))

    @property
    def tr(self) -> Language:
        """The language for what only the caller reads."""
        return catalogues.find(self.interaction.locale.value).with_board(self.public_tr)

    @property
    def public_tr(self) -> Language:
        """The language for what everyone reads."""
        return self._languages.of(self.interaction.guild_id)

    @property
    def waited(self) -> float:
        return time.monotonic() - self._arrived

    @property
    def pressed_in_private(self) -> bool:
        return bool(self.interaction.message and self.interaction.message.flags.ephemeral)

    def claim(self) -> bool:
        """Returns True only once. Whoever gets True must give the first response at once."""
        self._watchdog.cancel()
        first, self._claimed = not self._claimed, True
        return first

    async def with_file(
        self,
        send: Callable[[], Awaitable[None]],
        otherwise: Callable[[discord.HTTPException], Awaitable[None]],
    ) -> None:
        """`send` answers with a file. If Discord refuses the file, `otherwise` answers without."""
        try:
            await send()
        except discord.HTTPException as error:
            if not failures.may_be_due_to_file(error):
                raise
            self._claimed = bool(self._deferring) or self.interaction.response.is_done()
            self._thinking = self.was_deferred and self.is_command
            await otherwise(error)

    async def say(self, what: Content, *, public: bool = False, **extras: Any) -> None:
        message, response = message_of(what), self.interaction.response
        if self.claim():
            sent = await response.send_message(ephemeral=not public, **message, **extras)
            self._note_shown(sent.resource)
            return
        await self.wait_for_deferral()
        thinking, self._thinking = self._thinking, False
        if thinking and public == is_public(self.interaction):
            if file := extras.pop("file", None):
                extras["attachments"] = [file]
            self._note_shown(await self.interaction.edit_original_response(**message, **extras))
            return
        if thinking:  # a refusal is private, and a public placeholder can't be made so
            await self.interaction.delete_original_response()
        followup = self.interaction.followup
        self._note_shown(await followup.send(ephemeral=not public, **message, **extras))

    async def replace(
        self,
        what: Content,
        view: Buttons | None = None,
        file: discord.File | discord.Attachment | None = None,
    ) -> None:
        """Replaces the private message that was pressed, and its buttons."""
        edit: dict[str, Any] = {"content": None, "embed": None, **message_of(what)}
        edit |= {"view": view, "attachments": [file] if file else []}
        if self.claim():
            edited = await self.interaction.response.edit_message(**edit)
            self._note_shown(edited and edited.resource)
            return
        await self.wait_for_deferral()
        self._note_shown(await self.interaction.edit_original_response(**edit))

    async def replace_or_say(
        self, what: Content, view: Buttons, file: discord.File = MISSING
    ) -> None:
        """Replaces the pressed message if it is private. Otherwise sends a new private one."""
        if self.pressed_in_private:
            await self.replace(what, view, file)
        else:
            await self.say(what, view=view, file=file)

    async def wait_for_deferral(self) -> None:
        if self._deferring:
            await self._deferring

    async def finish(self) -> None:
        """Makes sure that the interaction is acknowledged, and that no "thinking" message stays."""
        self.defer_now()
        await self.wait_for_deferral()
        if self._thinking:
            await self.say(self.tr(short_replies.SEE_TABLE))

    def defer_now(self) -> None:
        if self.claim():
            self.was_deferred = True
            self._deferring = asyncio.create_task(self._send_deferral())

    def _note_shown(self, message: object) -> None:
        if isinstance(message, discord.Message):
            self.shown_at = last_changed(message)

    async def _send_deferral(self) -> None:
        # This is set even if the call fails, since Discord may have taken it and only its response
        # was lost.
        self._thinking = self.is_command
        try:
            await defer(self.interaction)
        except failures.CALL_ERRORS as error:
            failures.report(log, "Discord didn't take an acknowledgement", error)


@asynccontextmanager
async def answering(reply: Reply) -> AsyncIterator[None]:
    """Turns a refusal into a private reply. A bug is logged, and answered with an apology."""
    try:
        try:
            yield
        except failures.CALL_ERRORS:
            raise
        except Exception as error:
            await _explain(reply, error)
        await reply.finish()
    except failures.CALL_ERRORS as error:
        failures.report(log, "Discord didn't take an answer", error)
    finally:
        reply.claim()  # this stops the timer that would defer the response


async def _explain(reply: Reply, error: Exception) -> None:
    if isinstance(error, Refusal):
        buttons = refusal_buttons(reply.tr, error)
        await reply.say(explain(reply.tr, error), view=Buttons(buttons) if buttons else MISSING)
    elif isinstance(error, Declined):
        await reply.say(str(error))
    elif isinstance(error, Unavailable):
        log.warning("%s", error)
        await reply.say(reply.tr(short_replies.UNAVAILABLE))
    else:
        log.error("A command or button failed", exc_info=error)
        await reply.say(reply.tr(short_replies.APOLOGY))
