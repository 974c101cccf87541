"""The one place that brings boards level with their tables.

After anything happens to a board, `work` starts each job that it needs and arms its timer.
A job that fails is paused until its retry, or until something changes.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial

from bot.casino import Casino
from bot.casino.table.model import Seen, Table
from bot.chat.background import Background
from bot.chat.boards.delivery import Delivery
from bot.chat.boards.live_board import Job, LiveBoard
from bot.chat.boards.screen import Screen
from bot.chat.transport import failures
from bot.chat.transport.reply import Reply
from bot.store import Unavailable
from bot.store.boards import PendingPost, Row

log = logging.getLogger(__name__)

REPLY_PATIENCE = 1


class BoardSync:
    def __init__(
        self,
        casino: Casino,
        delivery: Delivery,
        background: Background,
        hears: Callable[[int], bool],
        arm_timer: Callable[[LiveBoard], None],
        channel_gone: Callable[[int], None],
    ) -> None:
        self._now, self._delivery, self._background = casino.clock.steady, delivery, background
        self._hears, self._arm_timer, self._channel_gone = hears, arm_timer, channel_gone
        self._channels: dict[int, dict[int, LiveBoard]] = {}
        """By channel, then by table id: each board that is in play or has work left."""
        self._not_saving: set[int] = set()
        """The channels where the disk has failed an action, and has not worked since."""

    def __iter__(self) -> Iterator[LiveBoard]:
        return iter([board for boards in self._channels.values() for board in boards.values()])

    def in_channel(self, channel: int) -> list[LiveBoard]:
        return list(self._channels.get(channel, {}).values())

    def current(self, channel: int, owner: int | None = None) -> LiveBoard | None:
        """The board of the channel's shared table, or of that owner's solo one."""
        boards = self._channels.get(channel, {}).values()
        return next((b for b in boards if b.table.owner == owner and not b.replaced), None)

    def for_player(self, channel: int, user: int) -> LiveBoard | None:
        """The one that their typed commands go to."""
        own = self.current(channel, user)
        return own if own and own.table.live_round else self.current(channel)

    def add(self, table: Table, row: Row | None = None, *, replaced: bool = False) -> LiveBoard:
        screen = Screen(table, self._now(), self._is_available(table))
        board = LiveBoard(screen, row or Row(table.id), replaced=replaced)
        for other in self.in_channel(table.channel):
            other.replaced |= other.table.owner == table.owner and other.table.id < table.id
        self._channels.setdefault(table.channel, {})[table.id] = board
        return board

    def find(self, table: Table) -> LiveBoard | None:
        return self._channels.get(table.channel, {}).get(table.id)

    def follow(self, table: Table) -> LiveBoard | None:
        """Take note of a committed table. None if its result was delivered long ago."""
        board = self.find(table)
        if board and table.version > board.table.version:
            board.screen.follow(table, self._now())
            self.set_saving(table.channel, works=True)
            board.paused.clear()
        return board

    def hand_over(self, message: int, board: LiveBoard) -> None:
        for old in self.in_channel(board.table.channel):
            if old.message == message:
                old.message, old.given_up = None, True
                self.work(old)
        board.message, board.saved = message, Row(board.table.id, message)

    def drop(self, board: LiveBoard) -> None:
        if not self._has(board):
            return
        boards = self._channels[board.table.channel]
        del boards[board.table.id]
        if not boards:
            del self._channels[board.table.channel]
        board.screen.set_available(False, self._now())
        self._arm_timer(board)

    async def respond(self, reply: Reply, board: LiveBoard, post: PendingPost | None) -> None:
        """Show the table in the response: as a new message, or on the one that was pressed."""
        try:
            await self._delivery.respond(reply, board, post)
        except failures.CALL_ERRORS as error:
            failures.report(log, "A board didn't get through, and will be drawn again", error)
        except Exception:
            # The move is committed, so the usual "please try again" would be wrong.
            log.exception("A board could not be made")
        finally:
            self.retry([board])

    async def seen(self, channel: int, user: int, stamp: int) -> Seen | None:
        """What the player's board showed when they typed a command."""
        if (board := self.for_player(channel, user)) is None:
            return None
        screen = board.screen
        await _wait_for_replies(
            board, lambda: board.table.has_seen_hand(user, screen.seen_at(stamp))
        )
        return screen.seen_at(stamp)

    async def message_is_free(self, channel: int, owner: int) -> bool:
        """Whether a solo result's message is free to be reused: nothing may still land on it."""
        if (board := self.current(channel, owner)) is None:
            return True
        await _wait_for_replies(board, lambda: False)
        return not (board.screen.sends or Job.DRAW in board.running or board.needs(Job.DRAW))

    def redraw_server(self, guild: int) -> None:
        """Draws all of a server's boards again, for example after a change of language."""
        self.pause_timers(board for board in self if board.table.guild == guild)

    def pause_timers(self, boards: Iterable[LiveBoard]) -> None:
        """Each board is drawn again, and its clock then goes on with enough time to act."""
        for board in boards:
            board.screen.pause_timers(self._now())
            self.work(board)

    def set_saving(self, channel: int, *, works: bool) -> None:
        if works == (channel in self._not_saving):
            self._not_saving ^= {channel}
            self.update_availability(self.in_channel(channel))

    def update_availability(self, boards: Iterable[LiveBoard]) -> list[LiveBoard]:
        """Pauses or resumes each board's clock, and returns the boards that have resumed."""
        changed = [b for b in boards if self._is_available(b.table) != b.screen.available]
        for board in changed:
            board.screen.set_available(not board.screen.available, self._now())
        self.retry(changed)
        return [board for board in changed if board.screen.available]

    def pressed(self, reply: Reply) -> LiveBoard | None:
        """The board whose button this reply answers."""
        message = reply.interaction.message
        boards = self.in_channel(reply.visit.channel)
        return next((b for b in boards if message and b.message == message.id), None)

    def retry(self, boards: Iterable[LiveBoard]) -> None:
        """Something suggests that Discord would now take what it refused."""
        for board in boards:
            board.paused.clear()
            self.work(board)

    def work(self, board: LiveBoard) -> None:
        if not self._has(board):
            return
        # An old board that is below the current one is not saved as done until the current one
        # has been posted again. Otherwise a restart would forget that repost.
        burying = self._repost_if_buried(board)
        for job in Job:
            if job is Job.SAVE and burying:
                continue
            if job not in board.running and job not in board.paused and board.needs(job):
                board.running.add(job)
                self._background.start(self._run(board, job))
        self._arm_timer(board)

    def _is_available(self, table: Table) -> bool:
        return self._hears(table.guild) and table.channel not in self._not_saving

    def _has(self, board: LiveBoard) -> bool:
        return self.find(board.table) is board

    def _may_post(self, board: LiveBoard) -> bool:
        """An old table's board is not posted below a newer result, which would then stay buried."""
        return (
            not board.replaced or self.current(board.table.channel, board.table.owner) is not None
        )

    def _repost_if_buried(self, board: LiveBoard) -> bool:
        """If an old table's board was posted late, the channel's table is posted again.

        Returns True until that has happened.
        """
        current = self.current(board.table.channel, board.table.owner) if board.replaced else None
        if current is None or board.message is None:
            return False
        if board.message > current.post_after:
            current.post_after = board.message
            self.work(current)
        return current.message is None or current.message < board.message

    async def _run(self, board: LiveBoard, job: Job) -> None:
        try:
            await self._do(board, job)
            del board.failed_tries[job]
        except (*failures.CALL_ERRORS, Unavailable) as error:
            self._pause(board, job, error)
        except Exception as error:
            log.exception("The board in channel %s met a bug", board.table.channel)
            self._pause(board, job, error)
        finally:
            board.running.discard(job)
        self.work(board)
        self._work_on_replaced(board)

    def _work_on_replaced(self, board: LiveBoard) -> None:
        """Starts the saves that older boards put off until this board was posted below them."""
        for old in self.in_channel(board.table.channel):
            if old.replaced and old is not board and old.table.owner == board.table.owner:
                self.work(old)

    async def _do(self, board: LiveBoard, job: Job) -> None:
        match job:
            case Job.DRAW:
                await self._delivery.draw(board, partial(self._may_post, board))
            case Job.PING:
                await self._delivery.ping(board)
            case Job.DELETE:
                await self._delivery.delete(board)
            case Job.SAVE:
                if await self._delivery.save(board) and board.done:
                    self.drop(board)

    def _pause(self, board: LiveBoard, job: Job, error: Exception) -> None:
        board.paused.add(job)
        if failures.code(error) in failures.CHANNEL_GONE:
            self._channel_gone(board.table.channel)
            return
        failures.report(log, f"The board in channel {board.table.channel} is behind", error)
        # Where a ping can't get through, the player may be unable to press anything either.
        if job is Job.PING or (job is Job.DRAW and not board.screen.level):
            board.screen.stop_timers(self._now())
        failed = board.failed_tries[job]
        board.failed_tries[job] += 1
        if failures.is_transient(error) and failed < len(failures.RETRY_SECONDS):
            wait = max(failures.RETRY_SECONDS[failed], getattr(error, "retry_after", 0))
            self._background.call_later((board, job), wait, partial(self._resume, board, job))

    async def _resume(self, board: LiveBoard, job: Job) -> None:
        board.paused.discard(job)
        self.work(board)


async def _wait_for_replies(board: LiveBoard, enough: Callable[[], bool]) -> None:
    """A player can see a board before Discord's reply has told the bot that it is there."""
    with suppress(TimeoutError):
        async with asyncio.timeout(REPLY_PATIENCE):
            while board.screen.sends and not enough():
                board.send_ended.clear()
                await board.send_ended.wait()
