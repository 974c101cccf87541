"""A table's board: the message that shows it, until that message needs nothing more.

After anything happens to a board, `update` starts whichever of its jobs are needed: writing the
board, pinging a player, following the chat, deleting its old messages, and saving their ids.
"""

import logging
from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple

from bot.casino.table.dealers_turn import Frame
from bot.casino.table.model import Seen, Table
from bot.casino.table.phases import Ended, Paid
from bot.casino.table.storage import TableSaved
from bot.chat.boards.following import Following
from bot.chat.boards.frames import BUSY_BACKLOG
from bot.chat.boards.message_ids import MessageIds
from bot.chat.boards.retrying import Job
from bot.chat.boards.screen import Alarm, Due, Screen
from bot.chat.boards.writer import BoardTools, Writer
from bot.chat.transport import failures
from bot.chat.transport.reply import Reply
from bot.game import Move
from bot.store.boards import PendingPost, Row

log = logging.getLogger(__name__)


class BoardListener(NamedTuple):
    """What a board reports to."""

    updated: Callable[["Board"], None]
    finished: Callable[["Board"], None]
    tidy_above: Callable[[Table, int], None]
    """Is given a table whose result is on screen, and tidies the results above a message."""
    channel_gone: Callable[[int], None]
    newest_in_place: Callable[["Board"], "Board | None"]
    """Returns the open board of the newest table in the same channel and of the same owner."""
    beside: Callable[["Board"], list["Board"]]
    """Returns the other open boards in the same channel and of the same owner."""


class Board:
    def __init__(
        self,
        tools: BoardTools,
        listener: BoardListener,
        saved: TableSaved,
        stored: Row,
        pending: list[PendingPost],
        playable: bool,
    ) -> None:
        self._tools, self._listener, self._now = tools, listener, tools.casino.clock.steady
        self._screen = Screen(saved.table, self._now(), playable, stored.deal_shown)
        self._ids = MessageIds(tools.casino.database, stored, pending)
        self._writer = Writer(tools, self._screen, self._ids, saved.available_moves, self.update)
        self._jobs = [Job(tools.background) for _ in range(5)]
        self._writing, self._pinging, self._reposting, self._deleting, self._saving = self._jobs
        self._following = Following()
        self._ping_asked: tuple[int | None, Due] | None = None
        """The turn in which a ping last fell due, and which ping that was."""
        self._replaced_by_ping: tuple[int | None, int | None] | None = None
        """The message that the last ping took the place of, and the turn in which it did."""
        self._abandoned = self._closed = self._result_reported = False

    @property
    def table(self) -> Table:
        return self._screen.table

    @property
    def available_moves(self) -> tuple[Move, ...]:
        return self._writer.available_moves

    @property
    def message(self) -> int | None:
        return self._ids.current

    @property
    def playable(self) -> bool:
        return self._screen.playable

    @property
    def deal_shown(self) -> bool:
        return self._screen.deal_shown

    @property
    def shown_for(self) -> float:
        """The seconds for which the table's countdown has been running."""
        return self._screen.shown_for(self._now())

    @property
    def surplus_messages(self) -> int:
        return len(self._ids.pending_deletes) + self._writer.responses_posting

    @property
    def alarm(self) -> Alarm | None:
        pinged = {*self._pings_sent, self._owed_ping}
        posting = self._writer.oldest_version_posting
        return None if self._closed else self._screen.alarm(pinged=pinged, posting=posting)

    def follow(self, saved: TableSaved) -> bool:
        """Takes note of a committed table. Returns False if the board has that version already."""
        if saved.table.version <= self.table.version:
            return False
        self._writer.available_moves = saved.available_moves
        self._following.note_change(self.table, saved.table, self.message)
        self._screen.follow(saved.table, self._now())
        self._unpause_jobs()
        return True

    def show_dealers_turn(self, frames: Iterable[Frame]) -> None:
        """Call this after `follow` has been given the result, which then waits for the frames."""
        if self._tools.casino.database.backlog < BUSY_BACKLOG:
            self._screen.frames.start(frames, self._now())
        self.hurry()

    def is_revealing_to(self, user: int) -> bool:
        """True while the board shows the dealer's turn of a round that the user is in."""
        dealt = self.table.dealt
        return self._screen.frames.is_running and bool(dealt and dealt.seat_of(user))

    def move_down(self) -> None:
        """Posts the board again at the bottom of its channel."""
        self._writer.post_below(self.message or 0)

    def note_message(self, message: int) -> None:
        """Takes note of a new message in the board's channel."""
        self._following.count(message, self.message)

    def update(self) -> None:
        if self._closed:
            return
        newest = self._listener.newest_in_place(self)
        if newest is not self:
            self._screen.frames.skip()  # the newer table's board tells how this round ended
        self._move_newest_below()
        self._report_result()
        if self._needs_writing():
            self._writing.start(self._write, self._wrote)
        if self._owed_ping and self.playable and self._screen.up_to_date:
            self._pinging.start(self._ping, self._pinged)
        if self._should_repost and self.playable and not self._screen.needs_drawing:
            self._reposting.start(self._follow_chat, self._job_ended)
        if self._ids.pending_deletes:
            self._deleting.start(self._delete, self._job_ended)
        self._save_if_needed()
        if newest and newest is not self:
            # The newest board stays open during this board's calls, and may now be able to close.
            newest._save_if_needed()
        self._listener.updated(self)

    def retry(self) -> None:
        """Call this when something suggests that Discord would now take what it refused."""
        self._unpause_jobs()
        self.update()

    def close(self) -> None:
        self._closed = True

    # Players.

    async def answer_press(self, reply: Reply, pressed: int) -> None:
        await self._answering(self._writer.answer_press(reply, pressed))

    async def answer_with_post(self, reply: Reply, post: PendingPost) -> None:
        await self._answering(self._writer.answer_with_post(reply, post))

    def hurry(self) -> None:
        self._writer.hurry()

    def block_presses_until_read(self, user: int, since: int | None = None) -> None:
        """Tells the guard that the board's next version changes the screen for this player."""
        if not self._screen.up_to_date:
            stamp = self._screen.stamp if since is None else since
            self._screen.when_shown(
                self._tools.guard.expect_answer(self.table.channel, user, stamp)
            )

    def assume_phase_shown(self) -> None:
        self._screen.assume_phase_shown()

    async def seen_by(self, user: int, stamp: int) -> Seen | None:
        """Returns what the board showed when the user typed a command at that moment."""
        screen = self._screen
        await self._writer.wait_for_replies(
            lambda: self.table.has_seen_hand(user, screen.seen_at(stamp))
        )
        return screen.seen_at(stamp)

    async def can_release_message(self) -> bool:
        """True if nothing may still land on the message, so that another board can have it."""
        await self._writer.wait_for_replies(lambda: False)
        is_written = self._abandoned or self._writer.is_finished
        return is_written and not self._writing.running

    def release_message(self) -> None:
        self._ids.current, self._abandoned = None, True
        self.update()

    def take_message(self, message: int) -> None:
        self._ids.take_over(message)

    # Timers.

    def set_playable(self, playable: bool) -> None:
        self._screen.set_playable(playable, self._now())
        self.retry()

    def pause_timers(self) -> None:
        """Draws the board again. Its clock then goes on, with enough time left to act."""
        self._screen.pause_timers(self._now())
        self.update()

    def ping(self, alarm: Alarm) -> None:
        """Posts the board again with a mention, which also proves that the board exists."""
        self._ping_asked = self.table.turn_id, alarm.due
        self._screen.note_checked(alarm.timer)
        self.update()

    def check_exists(self, alarm: Alarm) -> None:
        """Draws the board again. The alarm's timer can't run out until that has succeeded."""
        self._screen.redraw(self._now())
        self._screen.note_checked(alarm.timer)
        self.hurry()
        self.update()

    # The jobs.

    def _needs_writing(self) -> bool:
        return not self._abandoned and self._writer.has_work

    async def _write(self) -> None:
        if not self._needs_writing():  # a player's request has come first
            return
        if self._writer.needs_post and not (self._ids.lost_posts or self._may_post()):
            self._abandoned = True
        else:
            await self._writer.write(self._may_post)

    def _wrote(self, error: Exception | None) -> None:
        if error and not self._screen.up_to_date:
            self._screen.restart_timers(self._now())
        self._job_ended(error)

    async def _ping(self) -> None:
        await self._tools.calls.ping_slot()
        if ping := self._owed_ping:
            self._ids.pinged_turn = self.table.turn_id
            if ping is Due.REMINDER:
                self._ids.reminded_turn = self.table.turn_id
            self._replaced_by_ping = self.message, self.table.turn_id
            await self._writer.post()

    def _pinged(self, error: Exception | None) -> None:
        if error:  # where a ping can't get through, the player may be unable to press anything
            self._screen.restart_timers(self._now())
        self._job_ended(error)

    async def _follow_chat(self) -> None:
        """If this fails, the board stays where it is until the next turn."""
        await self._tools.calls.ping_slot()
        if self._should_repost:
            self._following.note_tried()
            await self._writer.post()

    async def _delete(self) -> None:
        message = self._ids.pending_deletes[0]
        was_there = await self._tools.calls.delete(self.table.channel, message)
        if not was_there and self._replaced_by_ping == (message, self.table.turn_id):
            # Someone had deleted the board, so this turn began out of its player's sight.
            self._screen.restart_timers(self._now())
        self._ids.note_deleted(message)

    def _save_if_needed(self) -> None:
        if self._ids.needs_saving(self.deal_shown) or self._is_finished:
            self._saving.start(self._save, self._job_ended)

    async def _save(self) -> None:
        if not self._is_finished:
            await self._ids.save(self.deal_shown)
            return
        is_overtaken = await self._ids.finish(self.table)
        newest = self._listener.newest_in_place(self)
        is_overtaken |= newest is not None and newest is not self and newest._result_reported
        if self._is_finished:
            if is_overtaken and self.message:  # the later result's tidying came too soon for this
                self._listener.tidy_above(self.table, self.message + 1)
            self._listener.finished(self)

    def _job_ended(self, error: Exception | None) -> None:
        if error:
            self._report(error)
        self.update()

    def _report(self, error: Exception) -> None:
        if failures.code(error) in failures.CHANNEL_GONE:
            self._listener.channel_gone(self.table.channel)
        else:
            failures.report(log, f"The board in channel {self.table.channel} is behind", error)

    def _report_result(self) -> None:
        is_shown = isinstance(self.table.phase, Paid | Ended) and self._screen.up_to_date
        if is_shown and self.message and not self._result_reported:
            self._result_reported = True
            self._listener.tidy_above(self.table, self.message)

    def _unpause_jobs(self) -> None:
        for job in self._jobs:
            job.unpause()

    async def _answering(self, call: Awaitable[None]) -> None:
        try:
            await call
            self._writing.forget_failures()
        except failures.CALL_ERRORS as error:
            failures.report(log, "A board didn't get through, and will be drawn again", error)
        except Exception:
            # The move is committed, so the usual "please try again" would be wrong.
            log.exception("A board could not be made")
        finally:
            self.retry()

    @property
    def _pings_sent(self) -> list[Due]:
        """The pings that the present turn has had."""
        turns = {Due.PING: self._ids.pinged_turn, Due.REMINDER: self._ids.reminded_turn}
        present = self.table.turn_id
        return [ping for ping, turn in turns.items() if turn is not None and turn == present]

    @property
    def _owed_ping(self) -> Due | None:
        if self._ping_asked is None or self.table.turn_id is None:
            return None
        turn, ping = self._ping_asked
        return ping if turn == self.table.turn_id and ping not in self._pings_sent else None

    @property
    def _should_repost(self) -> bool:
        return self._following.should_repost(self.table, self.message)

    @property
    def _is_working(self) -> bool:
        """True while a job that may post the board is running."""
        return self._writing.running or self._pinging.running or self._reposting.running

    @property
    def _is_finished(self) -> bool:
        """True if the table has ended, its result is on screen, and nothing else is left to do."""
        if self.table.active or self._ids.pending_deletes or self._is_working:
            return False
        is_written = self._writer.is_finished or (self._abandoned and not self._writer.is_busy)
        # The row stays while a newer board is buried, or a restart would forget to repost that.
        return is_written and not (self._buried_board() or self._may_be_buried())

    # An old table's board can be posted late, and so land below the board of the newest table.

    def _may_post(self) -> bool:
        """False once the newest table's board has closed, since this post would stay below it."""
        return self._listener.newest_in_place(self) is not None

    def _may_be_buried(self) -> bool:
        """True if this is the newest board, and an older board's call may still post below it."""
        return self._listener.newest_in_place(self) is self and any(
            older._is_working or older._writer.is_busy for older in self._listener.beside(self)
        )

    def _buried_board(self) -> "Board | None":
        newest = self._listener.newest_in_place(self)
        if newest and newest is not self and (newest.message or 0) < (self.message or 0):
            return newest
        return None

    def _move_newest_below(self) -> None:
        if (buried := self._buried_board()) and buried._writer.post_below(self.message or 0):
            buried.update()
