"""The one writer of a board: every post and edit of it goes through here.

A message has at most one edit in flight, so its edits can't land out of order. Each edit carries
the newest version of the table, so a slow board skips some versions. The exception is an overdue
edit, which the writer stops waiting for. The board is drawn again once that edit has ended.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from weakref import WeakMethod

import discord

from bot.casino import Casino
from bot.casino.table.dealers_turn import SECONDS_A_FRAME
from bot.casino.table.phases import Paid
from bot.chat.background import Background
from bot.chat.boards.calls import BoardCalls, BoardContent, Landed, Overdue
from bot.chat.boards.message_ids import MessageIds
from bot.chat.boards.pictures import PictureState
from bot.chat.boards.screen import SECONDS_BETWEEN_EDITS, Screen
from bot.chat.transport import failures
from bot.chat.transport.press_guard import PressGuard
from bot.chat.transport.reply import Reply
from bot.game import Move
from bot.store.boards import PendingPost

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14 * 60
REPLY_PATIENCE = 1

Call = Callable[[BoardContent], Awaitable[Landed | None]]


class BoardTools(NamedTuple):
    """What all boards share."""

    casino: Casino
    background: Background
    calls: BoardCalls
    guard: PressGuard


class _Token(NamedTuple):
    """The last interaction that was answered on the board. It can edit the board for a while."""

    interaction: discord.Interaction
    until: float


class Writer:
    def __init__(
        self,
        tools: BoardTools,
        screen: Screen,
        ids: MessageIds,
        available_moves: tuple[Move, ...],
        wake: Callable[[], None],
    ) -> None:
        """`wake` is the board's method to call when the writer may have work again."""
        self._tools, self._calls, self._now = tools, tools.calls, tools.casino.clock.steady
        self._screen, self._ids, self.available_moves = screen, ids, available_moves
        # The reference is weak, so that a closed board is freed without the garbage collector.
        self._wake_board = WeakMethod(wake)
        self._picture = PictureState(screen.table.guild)
        self._editing = asyncio.Lock()
        """Held during an edit of the current message. A new message gets a new lock."""
        self._overdue_edits: set[asyncio.Task[object]] = set()
        """Edits of the current message that may yet land, and show an old version."""
        self._token: _Token | None = None
        self._post_below = 0
        """The board must be a newer message than this one."""
        self._uneditable: int | None = None
        self._too_soon_to_edit = self._in_a_hurry = False
        self._calls_in_flight = self._responses_posting = 0
        self._versions_posting: list[int] = []
        self._call_ended = asyncio.Event()

    @property
    def responses_posting(self) -> int:
        return self._responses_posting

    @property
    def oldest_version_posting(self) -> int | None:
        return min(self._versions_posting, default=None)

    @property
    def is_pinged(self) -> bool:
        """True if the present turn has had its ping, so that the board mentions its player."""
        turn = self._screen.table.turn_id
        return turn is not None and self._ids.pinged_turn == turn

    @property
    def needs_post(self) -> bool:
        return not self._can_edit or (self._ids.current or 0) <= self._post_below

    @property
    def is_busy(self) -> bool:
        return bool(self._calls_in_flight or self._overdue_edits) or self._editing.locked()

    @property
    def is_finished(self) -> bool:
        """True if the board shows the newest version, and nothing more will land on it."""
        has_more = self.is_busy or self.needs_post or self._ids.lost_posts
        return self._screen.up_to_date and not has_more

    @property
    def has_work(self) -> bool:
        """True if `write` should be called. A response that is posting the board may do it all."""
        if self._responses_posting or not self._screen.playable:
            return False
        return bool(self._ids.lost_posts) or self.needs_post or self._needs_edit

    def post_below(self, message: int) -> bool:
        """Asks for the board to be below that message. Returns False if that was asked already."""
        is_news, self._post_below = message > self._post_below, max(message, self._post_below)
        return is_news

    def hurry(self) -> None:
        """Exempts the next edit from `SECONDS_BETWEEN_EDITS`, because someone is waiting for it."""
        self._in_a_hurry = True

    async def wait_for_replies(self, enough: Callable[[], bool]) -> None:
        """Waits a moment for calls in flight, since players see a board before the bot is told."""
        with suppress(TimeoutError):
            async with asyncio.timeout(REPLY_PATIENCE):
                while self._calls_in_flight and not enough():
                    self._call_ended.clear()
                    await self._call_ended.wait()

    # Answering a player.

    async def answer_press(self, reply: Reply, pressed: int) -> None:
        """Answers with the board in one call if no edit is in flight, and else after that edit."""
        self._picture.can_attach = reply.interaction.app_permissions.attach_files
        self._adopt_unseen(pressed)
        if pressed != self._ids.current:
            return
        editing = self._editing
        if not editing.locked():
            async with editing:
                await self._edit(partial(self._calls.respond, reply, pressed))
        reply.defer_now()  # this does nothing if the edit above was the response
        await reply.wait_for_deferral()
        if pressed == self._ids.current:
            self._keep_token(reply)
            if reply.was_deferred:
                self._tools.background.start(self._edit_after_deferral())

    async def answer_with_post(self, reply: Reply, post: PendingPost) -> None:
        """Answers with the board as a new message. `post` is already stored as pending."""
        self._picture.can_attach = reply.interaction.app_permissions.attach_files
        self._responses_posting += 1
        try:
            landed = await self._send(partial(self._calls.respond, reply, None), is_post=True)
        except BaseException:
            self._ids.lost_posts.append(post)
            raise
        finally:
            self._responses_posting -= 1
        self._ids.end_post(post)
        if landed is None:  # the response had been deferred, so the channel must carry the board
            self.post_below(self._ids.current or 0)
        elif landed.message == self._ids.current:
            self._keep_token(reply)

    # Writing in the background.

    async def write(self, may_post: Callable[[], bool]) -> None:
        """Takes one step towards an up-to-date board.

        A lost post may be the board that players see, so a turn is not drawn until it is found.
        A result has no such reason to wait.
        """
        result_is_due = self._needs_edit and isinstance(self._screen.table.phase, Paid)
        try:
            if self._ids.lost_posts and not result_is_due:
                await self._find_post(self._ids.lost_posts[0], may_post())
            elif self._needs_edit:
                await self._edit_in_background()
            elif self.needs_post:
                async with self._calls.channel_slot(self._screen.table):
                    if self.needs_post and may_post():
                        await self.post()
        except Exception:
            self._picture.last_call_failed = True
            raise

    async def post(self) -> None:
        """Posts the board at the bottom of its channel. The old message will be deleted."""
        post = await self._ids.begin_post()
        try:
            await self._send(
                partial(self._calls.post, post.key, not self._ids.current), is_post=True
            )
        except Exception as error:
            if failures.is_transient(error):
                self._ids.lost_posts.append(post)
            else:
                self._ids.end_post(post)
            raise
        self._ids.end_post(post)

    @property
    def _can_edit(self) -> bool:
        return self._ids.current not in (None, self._uneditable)

    @property
    def _needs_edit(self) -> bool:
        must_wait = self._editing.locked() or (self._too_soon_to_edit and not self._in_a_hurry)
        return self._can_edit and self._screen.needs_drawing and not must_wait

    async def _edit_in_background(self) -> None:
        """Prefers an interaction's token, which needs no permission and no place in the queue."""
        is_spaced = not self._in_a_hurry
        has_token = self._token is not None and self._now() < self._token.until
        if has_token:
            await self._calls.interaction_slot()
        if not (has_token and await self._edit_by_token()):
            async with self._calls.channel_slot(self._screen.table):
                await self._edit_in_channel()
        if is_spaced:
            self._too_soon_to_edit = True
            self._tools.background.call_later(self, SECONDS_BETWEEN_EDITS, self._allow_edit)

    async def _edit_after_deferral(self) -> None:
        """This has a task of its own, so that it need not wait for a queued channel call."""
        try:
            await self._edit_by_token()
        finally:
            self._wake()

    async def _draw_over(self, edit: asyncio.Task[object]) -> None:
        if edit in self._overdue_edits:
            self._overdue_edits.remove(edit)
            self._screen.pause_timers(self._now())
            self._wake()

    async def _next_frame(self) -> None:
        self._screen.frames.advance(self._now())
        self.hurry()
        self._wake()

    async def _allow_edit(self) -> None:
        self._too_soon_to_edit = False
        self._wake()

    async def _edit_by_token(self) -> bool:
        """Returns False if the board still needs an edit, through the channel."""
        message = self._ids.current
        async with self._editing:
            if message != self._ids.current or not self._screen.needs_drawing:
                return True
            if (token := self._token) is None:
                return False
            try:
                await self._edit(partial(self._calls.edit_response, token.interaction))
            except failures.CALL_ERRORS as error:
                failures.report(log, "An edit failed, and will go through the channel", error)
                if self._token is token:
                    self._token = None
                return False
        return True

    async def _edit_in_channel(self) -> None:
        message = self._ids.current
        async with self._editing:
            if message is None or message != self._ids.current or not self._screen.needs_drawing:
                return
            try:
                await self._edit(partial(self._calls.edit, message))
            except failures.CALL_ERRORS as error:
                if message != self._ids.current:
                    return
                self._screen.restart_timers(self._now())
                if failures.code(error) == failures.MESSAGE_GONE:
                    self._ids.current = None
                elif isinstance(error, Overdue) or failures.uneditable(error):
                    self._uneditable = message
                else:
                    raise

    async def _find_post(self, post: PendingPost, may_post: bool) -> None:
        found = None
        try:
            async with self._calls.channel_slot(self._screen.table):
                if post.is_response:
                    found = await self._calls.find_response(post.key)
                elif may_post:
                    # If the nonce has been used, Discord returns that message and posts nothing.
                    content = self._content()
                    landed = await self._calls.post(post.key, not self._ids.current, content)
                    found = landed.message if landed else None
        except discord.HTTPException as error:
            if failures.is_transient(error):
                raise
        self._ids.end_post(post)
        if found:
            self._adopt_unseen(found)

    async def _edit(self, call: Call) -> None:
        """The caller must hold `_editing`."""
        screen, message = self._screen, self._ids.current
        if message and screen.has_new_phase:
            screen.when_shown(self._tools.guard.expect_new_phase(message, screen.stamp))
        try:
            await self._send(call, is_post=False)
        except Overdue as overdue:
            if message == self._ids.current:
                self._overdue_edits.add(overdue.call)
                overdue.call.add_done_callback(self._overdue_edit_ended)
            raise

    def _overdue_edit_ended(self, edit: asyncio.Task[object]) -> None:
        draw_over = partial(self._draw_over, edit)
        self._tools.background.call_later(edit, SECONDS_BETWEEN_EDITS, draw_over)

    async def _send(self, call: Call, *, is_post: bool) -> Landed | None:
        """Sends the newest version, and tells the screen if that lands on the current message."""
        content, self._in_a_hurry = self._content(), False
        self._calls_in_flight += 1
        if is_post:
            self._versions_posting.append(content.table.version)
        try:
            landed = await call(content)
        finally:
            self._calls_in_flight -= 1
            if is_post:
                self._versions_posting.remove(content.table.version)
            self._call_ended.set()
        if landed:
            self._picture.last_call_failed = False
            if is_post:
                self._adopt(landed.message)
            if landed.message == self._ids.current:
                self._note_shown(content, landed.stamp)
        return landed

    def _note_shown(self, content: BoardContent, stamp: int) -> None:
        if content.frame is None:
            self._screen.note_shown(content.table, self._now(), stamp)
        elif self._screen.note_frame_shown(content.frame, self._now(), stamp):
            self._tools.background.call_later((self, "frame"), SECONDS_A_FRAME, self._next_frame)

    def _content(self) -> BoardContent:
        screen, now = self._screen, self._now()
        return BoardContent(
            screen.table,
            self.available_moves,
            screen.seconds_left(now),
            self.is_pinged,
            self._picture,
            screen.frames.due(now),
        )

    def _wake(self) -> None:
        if wake := self._wake_board():
            wake()

    def _adopt(self, message: int) -> bool:
        if is_new := self._ids.adopt(message):
            self._token, self._editing, self._overdue_edits = None, asyncio.Lock(), set()
        return is_new

    def _adopt_unseen(self, message: int) -> None:
        """Takes note of a message whose content isn't known, so that it will be drawn again."""
        if self._adopt(message):
            self._screen.restart_timers(self._now())

    def _keep_token(self, reply: Reply) -> None:
        self._token = _Token(reply.bare_interaction, self._now() + TOKEN_SECONDS)
