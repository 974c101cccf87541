"""The one path of every change to a table: commit it, then tell its board."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec, TypeVar

from bot.casino import Casino, Session
from bot.casino.admin import housekeeping, repair
from bot.casino.matches import secret_bets
from bot.casino.play import timeouts
from bot.casino.players import Visit
from bot.casino.refusals import MatchFull, MatchOn
from bot.casino.table import storage
from bot.casino.table.formats import Unreadable
from bot.casino.table.model import Seen, Table
from bot.casino.table.refusals import Outdated
from bot.casino.table.transitions import Change
from bot.chat.background import Background
from bot.chat.boards.alarms import Timers
from bot.chat.boards.board_sync import BoardSync
from bot.chat.boards.delivery import Delivery
from bot.chat.boards.live_board import LiveBoard
from bot.chat.boards.recovery import Recovery
from bot.chat.boards.reposts import Reposts
from bot.chat.boards.screen import Alarm, Due
from bot.chat.grader import Grader
from bot.chat.transport.discord_time import stamp_of
from bot.chat.transport.gateway import Gateway
from bot.chat.transport.messages import Buttons
from bot.chat.transport.press_guard import PressGuard
from bot.chat.transport.reply import Reply
from bot.render.replies import answers, private_events
from bot.store import Unavailable, boards, tables
from bot.store.boards import PendingPost

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")


class Dispatch:
    def __init__(
        self,
        casino: Casino,
        delivery: Delivery,
        gateway: Gateway,
        grader: Grader,
        background: Background,
        guard: PressGuard,
    ) -> None:
        self._guard = guard
        self._casino, self._grader, self._background = casino, grader, background
        self._reposts = Reposts(casino.clock)
        timers = Timers(casino.clock, background, gateway.check, self._ring)
        self.boards = BoardSync(
            casino, delivery, background, gateway.hears, timers.arm, self.channel_gone
        )
        self.recovery = Recovery(self.boards, background, self._apply)

    async def run(
        self, action: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._repairing(lambda: self._casino.run(action, *args, **kwargs))

    async def run_in_thread(
        self, action: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._repairing(lambda: self._casino.run_in_thread(action, *args, **kwargs))

    async def _repairing(self, run: Callable[[], Awaitable[T]]) -> T:
        while True:
            try:
                return await run()
            except Unreadable as error:
                if called_off := await self._casino.run(repair.call_off_unreadable, error.guild):
                    log.error("A table can't be read, and was called off: %s", error)
                    self.publish(*called_off)

    async def ask(
        self,
        reply: Reply,
        action: Callable[Concatenate[Session, Visit, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Run an action of a player at a table, leaving the response to the caller."""
        try:
            board = self.boards.current(reply.visit.channel)
            if board and board.table.is_asleep(reply.visit.player.id):
                self.publish(await self.run(secret_bets.wake, reply.visit))
            return await self.run(action, reply.visit, *args, **kwargs)
        except Unavailable:
            self.recovery.disk_failed(reply.visit.channel)
            raise
        except (MatchOn, MatchFull):
            # Otherwise a match whose players have gone would hold the channel's table for ever.
            self.recovery.resume_if_suspended(self.boards.current(reply.visit.channel))
            raise
        except Outdated as refusal:
            if refusal.table:
                await self._show_again(reply, refusal.table)
            raise

    async def act(
        self,
        reply: Reply,
        action: Callable[Concatenate[Session, Visit, P], Change],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Commit a player's action, and answer with the board."""
        await self._act(
            reply, lambda s, at: action(s, at, *args, **kwargs), repost=reply.is_command
        )

    async def act_with_repost_limit(
        self, reply: Reply, action: Callable[[Session, Visit], Change]
    ) -> None:
        """`act`, for a command that can be repeated without end."""
        _, channel, player = reply.visit
        with self._reposts.attempt(
            channel, player.id, self.boards.for_player(channel, player.id)
        ) as allowed:
            await self._act(reply, action, repost=allowed)

    async def act_in_place(self, reply: Reply, action: Callable[[Session, Visit], Change]) -> None:
        """`act`, for a solo result's buttons: the next round takes over the pressed message."""
        (_, channel, player), pressed = reply.visit, reply.interaction.message
        free = await self.boards.message_is_free(channel, player.id)
        await self._act(reply, action, reuse=pressed.id if pressed and free else None)

    async def seen(self, reply: Reply) -> Seen | None:
        """A button names the hand that it showed. A command names none, so its time has to."""
        _, channel, player = reply.visit
        return await self.boards.seen(channel, player.id, stamp_of(reply.interaction.id))

    def publish(self, *changes: Change) -> None:
        """Show changes that have no response to carry them."""
        for change in changes:
            for board in self._follow(change):
                self.boards.work(board)

    def publish_answer(self, reply: Reply, change: Change) -> None:
        """`publish`, for a change that a press on a private message has made."""
        self.publish(change)
        self._expect_answer(reply, self._board_of(change.table))

    def shown_for(self, channel: int) -> float:
        board = self.boards.current(channel)
        return board.screen.shown_for(self._casino.clock.steady()) if board else 0

    async def restore(self) -> None:
        """After a start. No timer runs until its board has been drawn again."""
        for table, row, posts, replaced in await self.run(_stored_boards):
            self.boards.add(table, row, replaced=replaced).lost_posts += posts
        for board in self.boards:
            self.boards.work(board)

    def channel_gone(self, channel: int) -> None:
        self._background.start(
            self._abandon(timeouts.abandon, channel, self.boards.in_channel(channel))
        )

    def server_gone(self, guild: int) -> None:
        gone = [board for board in self.boards if board.table.guild == guild]
        self._background.start(self._abandon(housekeeping.server_left, guild, gone))

    async def _apply(self, action: Callable[[Session], Change]) -> None:
        self.publish(await self.run(action))

    async def _abandon(
        self, action: Callable[[Session, int, set[int]], None], where: int, gone: list[LiveBoard]
    ) -> None:
        await self.run(action, where, {b.table.id for b in gone if not b.screen.deal_shown})
        for board in gone:
            self.boards.drop(board)
        self._grader.grade()

    async def _act(
        self,
        reply: Reply,
        action: Callable[[Session, Visit], Change],
        *,
        repost: bool = False,
        reuse: int | None = None,
    ) -> None:
        def work(s: Session, visit: Visit) -> tuple[Change, PendingPost | None]:
            change = action(s, visit)
            is_new = change.table.id in change.opened
            if is_new and reuse:
                boards.take_over(s.db, change.table.id, reuse)
            needs_message = (repost and not change.secret) or (is_new and not reuse)
            return change, _expect_response(s, change.table, reply) if needs_message else None

        change, post = await self.ask(reply, work)
        followed = self._follow(change)
        board = self._board_of(change.table)
        if reuse and change.table.id in change.opened:
            self.boards.hand_over(reuse, board)
        self._expect_answer(reply, board)
        try:
            await self.boards.respond(reply, board, post)
        finally:
            for other in followed:
                self.boards.work(other)
        self.recovery.resume_if_suspended(board)
        said = private_events.told(reply.tr, change.asides)
        if reply.is_command and not (post or change.secret):
            said.append(reply.tr(answers.STAYS_PUT))
        if buttons := private_events.buttons(reply.tr, change.asides):
            await reply.say("\n".join(said), view=Buttons(buttons, change.table.number))
        elif said:
            await reply.say("\n".join(said))

    def _board_of(self, table: Table) -> LiveBoard:
        """A result that was delivered long ago gets a board again, which is never posted anew."""
        if (board := self.boards.follow(table)) is None:
            board = self.boards.add(table, replaced=True)
            board.screen.assume_phase_shown()
        return board

    def _expect_answer(self, reply: Reply, board: LiveBoard) -> None:
        """Tells the guard that the board's next version answers this press, by whichever route."""
        if not (reply.is_command or board.screen.level):
            (_, channel, player), pressed_at = reply.visit, stamp_of(reply.interaction.id)
            board.screen.when_shown(self._guard.expect_answer(channel, player.id, pressed_at))

    async def _show_again(self, reply: Reply, table: Table) -> None:
        """The board may be what is out of date. A response redraws it, and needs no permission."""
        if not reply.is_command:
            await self.boards.respond(reply, self._board_of(table), None)
        elif not table.finished and (live := self.boards.follow(table)):
            attempt = self._reposts.attempt(table.channel, reply.visit.player.id, live)
            with suppress(Unavailable), attempt as allowed:
                if allowed:
                    post = await self._casino.run(_expect_response, table, reply)
                    await self.boards.respond(reply, live, post)

    def _follow(self, change: Change) -> list[LiveBoard]:
        if any(table.finished for table in change.tables):
            self._grader.grade()
        followed = [
            self.boards.add(table) if table.id in change.opened else self._follow_table(table)
            for table in change.tables
        ]
        return [board for board in followed if board]

    def _follow_table(self, table: Table) -> LiveBoard | None:
        """An early choice that is played changes its player's hand, like the answer to a press."""
        if (board := self.boards.find(table)) is None:
            return None
        played_early, screen = table.played_early_since(board.table), board.screen
        self.boards.follow(table)
        for player in played_early:
            screen.when_shown(self._guard.expect_answer(table.channel, player.id, screen.stamp))
        return board

    async def _ring(self, board: LiveBoard, alarm: Alarm) -> None:
        table = board.table
        if alarm.due is Due.PING:
            board.ping_due, board.screen.checked = table.turn, alarm.timer
            self.boards.work(board)
            return
        if alarm.due is Due.CHECK:
            board.screen.check(alarm.timer, self._casino.clock.steady())
            self.boards.work(board)
            return
        try:
            if alarm.timer:
                change = await self.run(timeouts.time_out, table.id, alarm.timer)
            else:
                shown = board.screen.deal_shown
                change = await self.run(timeouts.give_up, table.id, table.version, shown)
        except Unavailable:
            self.recovery.disk_failed(table.channel)
            raise
        except Exception:
            self.boards.pause_timers([board])
            raise
        if change:
            self.publish(change)


def _expect_response(s: Session, table: Table, reply: Reply) -> PendingPost:
    post = PendingPost(reply.interaction.token, is_response=True)
    boards.add_post(s.db, table.id, post)
    return post


def _stored_boards(s: Session) -> list[tuple[Table, boards.Row, list[PendingPost], bool]]:
    """Each with whether its channel has a newer table."""
    found = []
    for row, posts in boards.load_all(s.db):
        if table := storage.load_by_id(s, row.table_id):
            newest = tables.newest(s.db, table.channel, table.owner)
            found.append((table, row, posts, newest is not None and newest.id != table.id))
    return found
