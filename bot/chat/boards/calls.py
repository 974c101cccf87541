"""The calls to Discord that post, edit, find and delete a board's messages."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

import discord

from bot.casino.table.dealers_turn import Frame
from bot.casino.table.model import Table
from bot.chat.boards.pictures import Pictures, PictureState
from bot.chat.transport import failures, internals
from bot.chat.transport.discord_time import DiscordTime, last_changed, timestamp_of
from bot.chat.transport.languages import ServerLanguages
from bot.chat.transport.limiter import Limiter, Priority
from bot.chat.transport.messages import BoardMessage, board_message
from bot.chat.transport.reply import Reply
from bot.game import Move
from bot.render.board.from_table import view_of, view_of_frame
from bot.render.board.view import TableView
from bot.store.tables import HOUSE

T = TypeVar("T")

# For calls with an interaction's token, where discord.py would wait out any rate limit or outage.
TOKEN_CALL_SECONDS = 5
# For edits with the bot's token. It is longer than discord.py's own retries take.
CHANNEL_EDIT_SECONDS = 35
# Discord's global limit exempts these calls. This limit keeps the bot responsive after an outage.
TOKEN_EDITS_A_SECOND = 200


class BoardContent(NamedTuple):
    """What a board is to show."""

    table: Table
    available_moves: tuple[Move, ...]
    seconds_left: float | None
    pinged: bool
    picture: PictureState
    frame: Frame | None
    """The moment of the dealer's turn to show in place of the table, if there is one."""


class Landed(NamedTuple):
    message: int
    stamp: int
    """When Discord put the message on screen, in Unix milliseconds."""


class Overdue(TimeoutError):
    """A call has had no answer in time. It is still running, and so it may yet land."""

    def __init__(self, call: asyncio.Task[Any]) -> None:
        super().__init__()
        self.call = call


Send = Callable[[BoardMessage], Awaitable[Landed | None]]


class BoardCalls:
    def __init__(
        self,
        client: discord.Client,
        pictures: Pictures,
        languages: ServerLanguages,
        time: DiscordTime,
        limiter: Limiter,
    ) -> None:
        self._client, self._languages, self._time = client, languages, time
        self._pictures, self._limiter = pictures, limiter
        self._token_limiter = Limiter(TOKEN_EDITS_A_SECOND, burst=50)
        self._solo_queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def channel_slot(self, table: Table) -> AsyncIterator[None]:
        """Waits until this table's board may make a call with the bot's own token.

        Discord takes about one call a second in a channel. Solo boards go one at a time, so that a
        board that several people are waiting for never queues behind hundreds of them.
        """
        if table.mode.owner in (None, HOUSE):
            await self._limiter.wait(Priority.BOARD)
            yield
            return
        async with self._solo_queues.setdefault(table.channel, asyncio.Lock()):
            await self._limiter.wait(Priority.SOLO_BOARD)
            yield

    async def ping_slot(self) -> None:
        await self._limiter.wait(Priority.PING)

    async def interaction_slot(self) -> None:
        await self._token_limiter.wait(Priority.BOARD)

    async def respond(
        self, reply: Reply, pressed: int | None, content: BoardContent
    ) -> Landed | None:
        """Edits the pressed message, or else posts. Returns None if the response was deferred."""
        response, claimed = reply.interaction.response, False

        async def send(message: BoardMessage) -> Landed | None:
            nonlocal claimed
            if not (claimed := claimed or reply.claim()):
                return None
            if pressed is None:
                sent = await _within(TOKEN_CALL_SECONDS, response.send_message(**message.to_send()))
                return _posted(sent.message_id) if sent.message_id else None
            edit = await _within(TOKEN_CALL_SECONDS, response.edit_message(**message.to_edit()))
            return self._edited(pressed, edit and edit.resource)

        return await self._show(content, send, reply.waited)

    async def edit_response(
        self, interaction: discord.Interaction, content: BoardContent
    ) -> Landed | None:
        async def send(message: BoardMessage) -> Landed:
            call = interaction.edit_original_response(**message.to_edit())
            edited = await _within(TOKEN_CALL_SECONDS, call)
            return self._edited(edited.id, edited)

        return await self._show(content, send)

    async def edit(self, message_id: int, content: BoardContent) -> Landed | None:
        partial_message = self._channel(content.table.channel).get_partial_message(message_id)

        async def send(message: BoardMessage) -> Landed:
            edited = await _within(CHANNEL_EDIT_SECONDS, partial_message.edit(**message.to_edit()))
            return self._edited(message_id, edited)

        return await self._show(content, send)

    async def post(self, nonce: str, is_first: bool, content: BoardContent) -> Landed | None:
        """A ping notifies those whose turn it is, and a first board those seated from the queue."""
        channel, notify = self._channel(content.table.channel), content.pinged or is_first

        async def send(message: BoardMessage) -> Landed:
            sent = await channel.send(**message.to_send(notify=notify), nonce=nonce)
            return _posted(sent.id)

        return await self._show(content, send)

    async def find_response(self, token: str) -> int | None:
        """Returns the id of the board that answered an interaction, if a board did."""
        message = await internals.fetch_response(self._client, token)
        private = message.get("flags", 0) & discord.MessageFlags.ephemeral.flag
        return int(message["id"]) if message.get("components") and not private else None

    async def remove_buttons(self, channel: int, message: int) -> None:
        await self._limiter.wait(Priority.TIDY)
        await self._channel(channel).get_partial_message(message).edit(view=None)

    async def delete(
        self, channel: int, message: int, priority: Priority = Priority.DELETE
    ) -> bool:
        """Returns False if the message was gone already."""
        await self._limiter.wait(priority)
        try:
            await self._channel(channel).get_partial_message(message).delete()
        except discord.HTTPException as error:
            if error.code != failures.MESSAGE_GONE:
                raise
            return False
        return True

    def _view(self, content: BoardContent) -> TableView:
        if content.frame:
            return view_of_frame(content.frame)
        left = content.seconds_left
        deadline = None if left is None else self._time.now() + left
        return view_of(content.table, content.available_moves, deadline)

    async def _show(self, content: BoardContent, send: Send, waited: float = 0) -> Landed | None:
        """Sends the board with its picture, or as text if Discord won't take the file."""
        tr, view = self._languages.of(content.table.guild), self._view(content)
        png = await self._pictures.draw(tr, view, content.picture, waited)
        try:
            return await send(board_message(tr, view, content.pinged, png))
        except discord.HTTPException as error:
            if png is None or not failures.may_be_due_to_file(error):
                raise
            refusal = error.code
        landed = await send(board_message(tr, view, content.pinged, None))
        self._pictures.note_refusal(content.picture, refusal)
        return landed

    def _channel(self, channel: int) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(channel)

    def _edited(self, message_id: int, message: object) -> Landed:
        if isinstance(message, discord.Message) and message.edited_at:
            return Landed(message_id, last_changed(message))
        return Landed(message_id, int(self._time.now() * 1000))


async def _within(seconds: float, call: Coroutine[Any, Any, T]) -> T:
    """Returns the call's result, or raises `Overdue` and lets the call run on.

    If discord.py is cancelled while it waits out a rate limit, it keeps that limit's lock. Every
    later call with the same token would then hang.
    """
    task = asyncio.create_task(call)
    # Reading the error stops asyncio from logging it if nobody is waiting any more.
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    await asyncio.wait([task], timeout=seconds)
    if not task.done():
        raise Overdue(task)
    return task.result()


def _posted(message_id: int) -> Landed:
    return Landed(message_id, timestamp_of(message_id))
