"""A table's calls to its channel, for when no interaction can carry them."""

import hashlib

import discord
from discord.http import Route

from bot.casino.table import Table
from bot.chat import failures, permissions
from bot.chat.messages import board_message
from bot.chat.painter import Painter
from bot.render import board

_POST_ANEW = {failures.MESSAGE_GONE, failures.THREAD_ARCHIVED, failures.TOO_OLD_TO_EDIT}


class Courier:
    def __init__(self, client: discord.Client, painter: Painter, table: Table) -> None:
        self._client, self._table = client, table
        self._painter = painter if permissions.can_attach(client, table.channel) else None
        self._channel = client.get_partial_messageable(table.channel)

    async def draw(self) -> int:
        """Edit the board, or post it if that can't be done. Gives its id."""
        try:
            return await self._draw()
        except discord.HTTPException as error:
            if not self._painter or error.code not in failures.FILE_REFUSED:
                raise
        self._painter = None
        return await self._draw()

    async def ping(self) -> int:
        slow = [discord.Object(player.id) for player in self._table.to_act]
        message = await self._channel.send(
            board.ping(self._table),
            allowed_mentions=discord.AllowedMentions(users=slow),
            nonce=self._nonce("ping", self._table.turn),
        )
        return message.id

    async def remove(self, message: int) -> None:
        try:
            await self._channel.get_partial_message(message).delete()
        except discord.HTTPException as error:
            if error.code != failures.MESSAGE_GONE:
                raise

    async def trace(self, receipt: str) -> int | None:
        """The board that an interaction's response posted, if it did."""
        route = Route(
            "GET",
            "/webhooks/{webhook_id}/{webhook_token}/messages/@original",
            webhook_id=self._client.application_id,
            webhook_token=receipt,
        )
        try:
            message = await self._client.http.request(route)
        except discord.HTTPException as error:
            if failures.passing(error):
                raise
            return None
        titles = [embed.get("title") for embed in message["embeds"]]
        return int(message["id"]) if titles == [board.title(self._table)] else None

    async def _draw(self) -> int:
        if old := self._table.posted.board:
            try:
                return await self._edit(old)
            except discord.HTTPException as error:
                if error.code not in _POST_ANEW:
                    raise
        embed, view, files = await board_message(self._table, self._painter)
        nonce = self._nonce("board", old)
        sent = await self._channel.send(embed=embed, view=view, files=files, nonce=nonce)
        # A repeated nonce gives back the first message, which may show an earlier moment.
        shown = sent.embeds[0] if sent.embeds else embed
        if (shown.description, shown.fields) != (embed.description, embed.fields):
            await self._edit(sent.id)
        return sent.id

    async def _edit(self, message: int) -> int:
        embed, view, files = await board_message(self._table, self._painter)
        partial = self._channel.get_partial_message(message)
        await partial.edit(embed=embed, view=view, attachments=files)
        return message

    def _nonce(self, *purpose: object) -> str:
        """The same after a lost reply or a crash, so that Discord posts the message once."""
        key = repr((*self._table.board_id, *purpose))
        return hashlib.sha256(key.encode()).hexdigest()[:24]
