"""A table's calls to its channel, for when no interaction can carry them."""

import hashlib
import secrets
from collections.abc import Awaitable, Callable

import discord
from discord.http import Route

from bot.casino.table import Table
from bot.chat import failures, permissions
from bot.chat.messages import BoardMessage, board_message
from bot.chat.painter import Painter
from bot.render import board
from bot.render.from_table import view_of

_POST_ANEW = {failures.MESSAGE_GONE, failures.THREAD_ARCHIVED, failures.TOO_OLD_TO_EDIT}
_NONCE = "nonce:"


def new_receipt() -> str:
    """For a board sent to the channel. A response has its interaction's token instead."""
    return _NONCE + secrets.token_hex(9)


class Courier:
    def __init__(self, client: discord.Client, painter: Painter, table: Table) -> None:
        self._client, self._table = client, table
        self._painter = painter if permissions.can_attach(client, table.channel) else None
        self._channel = client.get_partial_messageable(table.channel)

    async def edit(self) -> bool:
        """False if there is no board that can be edited, and a new one has to be posted."""
        if self._table.posted.board is None:
            return False
        message = self._channel.get_partial_message(self._table.posted.board)
        try:
            await self._show(
                lambda m: message.edit(embed=m.embed, view=m.view, attachments=m.files)
            )
        except discord.HTTPException as error:
            if error.code not in _POST_ANEW:
                raise
            return False
        return True

    async def post(self, receipt: str) -> int:
        """Sent again with the same receipt, Discord gives back the first message."""
        return await self._show(
            lambda m: self._channel.send(embed=m.embed, view=m.view, files=m.files, nonce=receipt)
        )

    async def trace(self, receipt: str) -> int | None:
        """The board that goes with a receipt, if there is one."""
        find = self.post if receipt.startswith(_NONCE) else self._response
        try:
            return await find(receipt)
        except discord.HTTPException as error:
            if failures.passing(error):
                raise
            return None

    async def ping(self) -> int:
        slow = [discord.Object(player.id) for player in self._table.to_act]
        # The same after a lost reply or a crash, so that Discord posts the ping once.
        turn = repr((*self._table.board_id, self._table.turn))
        message = await self._channel.send(
            board.ping(view_of(self._table, self._table.deadline)),
            allowed_mentions=discord.AllowedMentions(users=slow),
            nonce=hashlib.sha256(turn.encode()).hexdigest()[:24],
        )
        return message.id

    async def remove(self, message: int) -> None:
        try:
            await self._channel.get_partial_message(message).delete()
        except discord.HTTPException as error:
            if error.code != failures.MESSAGE_GONE:
                raise

    async def _response(self, token: str) -> int | None:
        route = Route(
            "GET",
            "/webhooks/{webhook_id}/{webhook_token}/messages/@original",
            webhook_id=self._client.application_id,
            webhook_token=token,
        )
        message = await self._client.http.request(route)
        titles = [embed.get("title") for embed in message["embeds"]]
        return int(message["id"]) if titles == [board.title(self._table.number)] else None

    async def _show(self, call: Callable[[BoardMessage], Awaitable[discord.Message]]) -> int:
        """With the picture, or in text if Discord won't take the file."""
        try:
            return (await call(await board_message(self._table, self._painter))).id
        except discord.HTTPException as error:
            if not self._painter or error.code not in failures.FILE_REFUSED:
                raise
        return (await call(await board_message(self._table, None))).id
