"""The calls to Discord that show a board, ping a player or delete a message."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import discord
from discord.http import Route

from bot.casino import Casino
from bot.chat.boards.live_board import LiveBoard
from bot.chat.boards.pictures import BoardPictures
from bot.chat.transport import failures
from bot.chat.transport.discord_time import DiscordTime, last_changed, stamp_of
from bot.chat.transport.languages import ServerLanguages
from bot.chat.transport.messages import BoardMessage, board_message
from bot.chat.transport.reply import Reply
from bot.render.board.from_table import view_of

# For calls with an interaction's token, where discord.py would wait out any rate limit or outage.
# Unlike a call with the bot's token, these are safe to cancel.
TOKEN_CALL_SECONDS = 5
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
        self._pictures, self._now = BoardPictures(casino), casino.clock.steady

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
        pinged, png = board.pinged, self._pictures.draw(tr, board, view, waited)
        try:
            return await call(board_message(tr, view, table.step, pinged, png))
        except discord.HTTPException as error:
            if png is None or not failures.may_be_the_file(error):
                raise
            refusal = error.code
        landed = await call(board_message(tr, view, table.step, pinged, None))
        self._pictures.note_refusal(board, refusal)
        return landed

    def _channel(self, channel: int) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(channel)

    def _edited(self, message_id: int, message: object) -> Landed:
        if isinstance(message, discord.Message) and message.edited_at:
            return Landed(message_id, last_changed(message))
        return Landed(message_id, int(self._time.now() * 1000))


def _posted(message_id: int) -> Landed:
    return Landed(message_id, stamp_of(message_id))
