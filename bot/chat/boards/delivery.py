"""One step of each of a board's jobs: choose the route, make the call, and note the outcome."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from sqlite3 import Connection
from weakref import WeakValueDictionary

import discord

from bot.casino import Casino
from bot.chat.boards.calls import BoardCalls, Landed
from bot.chat.boards.live_board import Editor, Job, LiveBoard
from bot.chat.transport import failures
from bot.chat.transport.limiter import Limiter, Priority
from bot.chat.transport.press_guard import PressGuard
from bot.chat.transport.reply import Reply
from bot.store import boards
from bot.store.boards import PendingPost

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14 * 60
# Not Discord's limit, which exempts these calls: after an outage it keeps the process responsive.
TOKEN_EDITS_A_SECOND = 200


@dataclass
class _Outcome:
    landed: Landed | None = None


class Delivery:
    def __init__(
        self, casino: Casino, calls: BoardCalls, limiter: Limiter, guard: PressGuard
    ) -> None:
        self._database, self._now = casino.database, casino.clock.steady
        self._calls, self._limiter, self._guard = calls, limiter, guard
        self._token_limiter = Limiter(TOKEN_EDITS_A_SECOND, burst=50)
        self._solo_queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """By channel."""

    async def respond(self, reply: Reply, board: LiveBoard, post: PendingPost | None) -> None:
        board.can_attach = reply.interaction.app_permissions.attach_files
        if post:
            await self._respond_with_post(reply, board, post)
        elif pressed := reply.pressed_board(board.table.number, board.message):
            await self._respond_with_edit(reply, board, pressed)

    async def draw(self, board: LiveBoard, may_post: Callable[[], bool]) -> None:
        if board.lost_posts:
            await self._find_post(board, board.lost_posts[0], may_post())
        elif board.editable and board.screen.needs_drawing:
            await self._edit(board)
        elif board.needs_post and may_post():
            async with self._in_turn(board):
                if board.needs_post and may_post():
                    await self._post(board)
        elif board.needs_post:
            board.given_up = True

    async def ping(self, board: LiveBoard) -> None:
        """The ping is the board, posted again at the bottom with a mention."""
        await self._limiter.wait(Priority.PING)
        if board.owes_ping:
            board.pinged_turn = board.table.turn
            board.left_by_ping = board.message or 0, board.pinged_turn
            await self._post(board)

    async def delete(self, board: LiveBoard) -> None:
        message = board.pending_deletes[0]
        await self._limiter.wait(Priority.DELETE)
        was_there = await self._calls.delete(board.table.channel, message)
        if not was_there and board.left_by_ping == (message, board.table.turn):
            # Nothing tells a bot that its board was deleted, so this turn began out of sight.
            board.screen.stop_timers(self._now())
        board.pending_deletes = tuple(m for m in board.pending_deletes if m != message)

    async def save(self, board: LiveBoard) -> bool:
        """True if the board was done, and so has no row any more."""
        row, ended, done = board.row, board.ended_posts[:], board.done

        def write(db: Connection) -> None:
            if done:
                boards.delete(db, row.table_id)
            else:
                boards.save(db, row)
                boards.delete_posts(db, row.table_id, ended)

        await self._database.transact(write)
        board.saved = row
        del board.ended_posts[: len(ended)]
        return done

    async def _respond_with_post(self, reply: Reply, board: LiveBoard, post: PendingPost) -> None:
        board.responses_posting += 1
        try:
            with self._sending(board, is_edit=False) as outcome:
                outcome.landed = await self._calls.respond(reply, board, None)
        except BaseException:
            board.lost_posts.append(post)
            raise
        finally:
            board.responses_posting -= 1
        board.end_post(post)
        if outcome.landed is None:  # it had been deferred, so the channel has to carry the board
            board.post_after = max(board.post_after, board.message or 0)
        elif outcome.landed.message == board.message:
            self._keep_token(board, reply)

    async def _respond_with_edit(self, reply: Reply, board: LiveBoard, pressed: int) -> None:
        self._adopt_unknown(board, pressed)
        if pressed != board.message:
            return
        with self._sending(board, is_edit=True) as outcome:
            outcome.landed = await self._calls.respond(reply, board, pressed)
        await reply.wait_for_deferral()
        if pressed == board.message:
            self._keep_token(board, reply)

    def _keep_token(self, board: LiveBoard, reply: Reply) -> None:
        board.editor = Editor(reply.interaction.followup, self._now() + TOKEN_SECONDS)

    async def _edit(self, board: LiveBoard) -> None:
        """With an interaction's token if there is one: that needs no permission, and no queue."""
        if board.editor and self._now() < board.editor.until:
            await self._token_limiter.wait(Priority.BOARD)
            if not board.screen.needs_drawing:
                return
            if board.editor and await self._edit_by_token(board, board.editor):
                return
        async with self._in_turn(board):
            if board.screen.needs_drawing and board.message:
                await self._edit_in_channel(board, board.message)

    async def _edit_in_channel(self, board: LiveBoard, message: int) -> None:
        try:
            with self._sending(board, is_edit=True) as outcome:
                outcome.landed = await self._calls.edit(board, message)
        except failures.CALL_ERRORS as error:
            if message != board.message:
                return
            board.screen.stop_timers(self._now())
            if failures.code(error) == failures.MESSAGE_GONE:
                board.message = None
            elif failures.uneditable(error):
                board.uneditable_message = message
            else:
                raise

    async def _edit_by_token(self, board: LiveBoard, editor: Editor) -> bool:
        try:
            with self._sending(board, is_edit=True) as outcome:
                outcome.landed = await self._calls.edit_by_token(board, editor.webhook)
        except failures.CALL_ERRORS as error:
            failures.report(log, "An edit failed, and will go through the channel", error)
            if board.editor is editor:
                board.editor = None
        return outcome.landed is not None

    async def _post(self, board: LiveBoard) -> None:
        post = PendingPost(secrets.token_hex(12), is_response=False)
        await self._database.transact(lambda db: boards.add_post(db, board.table.id, post))
        try:
            with self._sending(board, is_edit=False) as outcome:
                outcome.landed = await self._calls.post(board, post.key)
        except Exception as error:
            if failures.is_transient(error):
                board.lost_posts.append(post)
            else:
                board.end_post(post)
            raise
        board.end_post(post)

    async def _find_post(self, board: LiveBoard, post: PendingPost, may_post: bool) -> None:
        found = None
        try:
            async with self._in_turn(board):
                if post.is_response:
                    found = await self._calls.find_response(post.key)
                elif may_post:
                    # Sent again with the same nonce, Discord gives back the first message.
                    landed = await self._calls.post(board, post.key)
                    found = landed.message if landed else None
        except discord.HTTPException as error:
            if failures.is_transient(error):
                raise
        board.end_post(post)
        if found:
            self._adopt_unknown(board, found)

    def _adopt_unknown(self, board: LiveBoard, message: int) -> None:
        if board.adopt(message):
            board.screen.stop_timers(self._now())

    @asynccontextmanager
    async def _in_turn(self, board: LiveBoard) -> AsyncIterator[None]:
        """Waits until this board may make a call with the bot's own token.

        Discord takes about one call a second in a channel. Solo boards go one at a time, so that a
        board that several people wait on never queues behind hundreds of them.
        """
        if board.table.owner is None:
            await self._limiter.wait(Priority.BOARD)
            yield
            return
        async with self._solo_queues.setdefault(board.table.channel, asyncio.Lock()):
            await self._limiter.wait(Priority.SOLO_BOARD)
            yield

    @contextmanager
    def _sending(self, board: LiveBoard, *, is_edit: bool) -> Iterator[_Outcome]:
        """Tell the screen of a send and of its outcome, whatever becomes of the call."""
        screen = board.screen
        if is_edit and board.message and screen.has_new_phase:
            screen.when_shown(self._guard.expect_new_phase(board.message, screen.stamp))
        send, outcome = screen.begin_send(is_edit=is_edit), _Outcome()
        try:
            yield outcome
        finally:
            landed = outcome.landed
            if landed and not is_edit:
                board.adopt(landed.message)
            stamp = landed.stamp if landed and landed.message == board.message else None
            screen.end_send(send, self._now(), stamp)
            board.send_ended.set()
            if landed:
                del board.failed_tries[Job.DRAW]
