"""The calls to Discord that show a board, ping a player or delete a message."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import discord
from discord.http import Route

from bot.casino import Casino
from bot.chat import failures
from bot.chat.discord_time import DiscordTime, stamp_of
from bot.chat.languages import ServerLanguages
from bot.chat.live_board import Job, LiveBoard
from bot.chat.messages import BoardMessage, board_message
from bot.chat.reply import Reply
from bot.language import Language
from bot.render import picture
from bot.render.from_table import view_of
from bot.render.view import TableView

log = logging.getLogger(__name__)

# For calls with an interaction's token, where discord.py would wait out any rate limit or outage.
# Unlike a call with the bot's token, these are safe to cancel.
TOKEN_CALL_SECONDS = 5
# Past this many transactions waiting, or this long a wait, a board goes out as text, which is
# quicker. The first is enough for a full table of friends who press at once.
PICTURE_BACKLOG, PICTURE_SECONDS = 12, 0.5
TEXT_ONLY_SECONDS = 600
# In place of a message's id. It is no `str`, since discord.py would escape the "@" in one.
_RESPONSE: Any = PurePosixPath("@original")


class Landed(NamedTuple):
    message: int
    stamp: int
    """When Discord put it on screen, in Unix milliseconds."""


Call = Callable[[BoardMessage], Awaitable[Landed | None]]


class BoardCalls:
    def __init__(
        self, client: discord.Client, casino: Casino, languages: ServerLanguages, time: DiscordTime
    ) -> None:
        self._client, self._languages, self._time = client, languages, time
        self._database, self._now = casino.database, casino.clock.steady
        self._text_until: dict[int, float] = {}
        """By server, after Discord has refused it a file."""

    async def respond(self, reply: Reply, board: LiveBoard, pressed: int | None) -> Landed | None:
        """Edit the message that was pressed, or else post. None if the response was deferred."""
        response, claimed = reply.interaction.response, False

        async def call(m: BoardMessage) -> Landed | None:
            nonlocal claimed
            if not (claimed := claimed or reply.claim()):
                return None
            async with asyncio.timeout(TOKEN_CALL_SECONDS):
                if pressed is None:
                    sent = await response.send_message(**m.to_send())
                    return _posted(sent.message_id) if sent.message_id else None
                edit = await response.edit_message(**m.to_edit())
                return self._edited(pressed, edit and edit.resource)

        return await self._show(board, call, reply.waited)

    async def edit_by_token(self, board: LiveBoard, webhook: discord.Webhook) -> Landed | None:
        async def call(m: BoardMessage) -> Landed:
            async with asyncio.timeout(TOKEN_CALL_SECONDS):
                message = await webhook.edit_message(_RESPONSE, **m.to_edit())
            return self._edited(message.id, message)

        return await self._show(board, call)

    async def edit(self, board: LiveBoard, message_id: int) -> Landed | None:
        message = self._channel(board.table.channel).get_partial_message(message_id)

        async def call(m: BoardMessage) -> Landed:
            edited = await message.edit(**m.to_edit())
            return self._edited(message_id, edited)

        return await self._show(board, call)

    async def post(self, board: LiveBoard, nonce: str) -> Landed | None:
        """Only a post to the channel notifies: the players of a ping, or those just seated."""
        table, channel = board.table, self._channel(board.table.channel)
        seated = [seat.player for seat in table.seats if seat.from_line and not board.message]
        players = table.to_act if board.pinged else seated
        notify = discord.AllowedMentions(users=[discord.Object(player.id) for player in players])

        async def call(m: BoardMessage) -> Landed:
            sent = await channel.send(**m.to_send(), nonce=nonce, allowed_mentions=notify)
            return _posted(sent.id)

        return await self._show(board, call)

    async def find_response(self, token: str) -> int | None:
        """The board that answered an interaction, if one did."""
        # discord.py asks for a response only through its `Interaction`, which a crash has lost.
        route = Route(
            "GET",
            "/webhooks/{webhook_id}/{webhook_token}/messages/@original",
            webhook_id=self._client.application_id,
            webhook_token=token,
        )
        message = await self._client.http.request(route)
        private = message.get("flags", 0) & discord.MessageFlags.ephemeral.flag
        return int(message["id"]) if message.get("components") and not private else None

    async def delete(self, channel: int, message: int) -> bool:
        """False if it was gone already."""
        try:
            await self._channel(channel).get_partial_message(message).delete()
        except discord.HTTPException as error:
            if error.code != failures.MESSAGE_GONE:
                raise
            return False
        return True

    async def _show(self, board: LiveBoard, call: Call, waited: float = 0) -> Landed | None:
        """With the picture, or as text if Discord won't take the file."""
        table, now, tr = board.table, self._now(), self._languages.of(board.table.guild)
        left = board.screen.seconds_left(now)
        view = view_of(table, None if left is None else self._time.now() + left)
        pinged, png = board.pinged, self._picture(tr, board, view, waited)
        try:
            return await call(board_message(tr, view, table.step, pinged, png))
        except discord.HTTPException as error:
            if png is None or not failures.may_be_the_file(error):
                raise
            refusal = error.code
        landed = await call(board_message(tr, view, table.step, pinged, None))
        if refusal == failures.NO_PERMISSION:
            board.can_attach = False
        else:
            self._text_until = {guild: at for guild, at in self._text_until.items() if at > now}
            self._text_until[table.guild] = now + TEXT_ONLY_SECONDS
        return landed

    def _picture(
        self, tr: Language, board: LiveBoard, view: TableView, waited: float
    ) -> bytes | None:
        """A board that changes height moves its buttons, so a round keeps to its first choice."""
        if board.pictured is False or not (view.has_picture and self._may_attach(board)):
            return None
        patience, board.pictured = 2 if board.pictured else 1, False
        if max(self._database.backlog / PICTURE_BACKLOG, waited / PICTURE_SECONDS) >= patience:
            return None
        try:
            png = picture.draw(view, tr)
        except Exception:
            log.exception("The picture could not be drawn, so this board goes out as text")
            return None
        board.pictured = True
        return png

    def _may_attach(self, board: LiveBoard) -> bool:
        refused = self._text_until.get(board.table.guild, 0) > self._now()
        # After a failure of any kind, text has the better chance.
        return board.can_attach and not refused and not board.failed_tries[Job.DRAW]

    def _channel(self, channel: int) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(channel)

    def _edited(self, message_id: int, message: object) -> Landed:
        at = message.edited_at if isinstance(message, discord.Message) else None
        return Landed(message_id, int((at.timestamp() if at else self._time.now()) * 1000))


def _posted(message_id: int) -> Landed:
    return Landed(message_id, stamp_of(message_id))
