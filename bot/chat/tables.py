"""The one path of every change to a table, from a command, a button or the clock."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Concatenate, ParamSpec

from bot.casino import Session, deadlines, posting
from bot.casino.flow import Change
from bot.casino.refusals import Outdated
from bot.casino.table import BoardId, Table, Visit
from bot.render import notes
from bot.store import Unavailable

if TYPE_CHECKING:
    from bot.chat.client import BlackjackBot
    from bot.chat.reply import Reply

log = logging.getLogger(__name__)

P = ParamSpec("P")

RETRY_SECONDS = 5
# Half of the 50 calls a second that Discord allows, which leaves the rest for play.
REDRAWS_A_SECOND = 25


class Tables:
    def __init__(self, bot: BlackjackBot) -> None:
        self._bot, self._casino = bot, bot.casino
        self._acting: Counter[tuple[int, int]] = Counter()

    async def act(
        self,
        reply: Reply,
        action: Callable[Concatenate[Session, Visit, P], Change],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Commit a player's action, then answer with the board."""
        visit = reply.visit

        def commit(s: Session) -> Change:
            change = action(s, visit, *args, **kwargs)
            if reply.is_command or change.opened:
                posting.expect_board(s, change.table, reply.interaction.token)
            return change

        key = (visit.channel, visit.player.id)
        self._acting[key] += 1
        try:
            change = await self._casino.run(commit)
        finally:
            self._acting -= Counter([key])
        self._set_alarm(change.tables[-1])
        try:
            post = reply.is_command or change.opened
            await self._bot.boards.answer(reply, change.table, post=post)
        finally:
            self._follow_up(change, change.tables[1:])
        if aside := notes.aside(change):
            await reply.say(aside)

    def require_seen(self, visit: Visit) -> None:
        """A typed move names no hand, so one sent before the last was answered is blind."""
        if self._acting[visit.channel, visit.player.id]:
            raise Outdated(None)

    def publish(self, change: Change) -> None:
        """Show a change that has no response to carry it."""
        self._set_alarm(change.tables[-1])
        self._follow_up(change, change.tables)

    async def resume(self) -> None:
        """After a restart. Each table's clock starts again as its board is redrawn."""
        boards = await self._casino.run(deadlines.unsettled)
        for at, board in zip(self._spread(len(boards)), boards, strict=True):
            self._bot.background.alarm(("resume", board), at, partial(self._resume, board))

    def retry_stuck(self, channels: set[int] | None = None) -> None:
        stuck = [b for b in self._bot.boards.stuck if channels is None or b.channel in channels]
        for at, board in zip(self._spread(len(stuck)), stuck, strict=True):
            self._bot.background.alarm(board, at, partial(self._redraw, board))

    async def abandon(self, channel: int) -> None:
        await self._casino.run(deadlines.abandon, channel)
        self._bot.background.clear(channel)
        self._bot.coach.grade()

    def _follow_up(self, change: Change, unshown: tuple[Table, ...]) -> None:
        for table in unshown:
            self._bot.boards.redraw(table.board_id)
        if any(table.finished for table in change.tables):
            self._bot.coach.grade()

    def _spread(self, count: int) -> list[float]:
        now = self._casino.clock.now()
        return [now + n // REDRAWS_A_SECOND for n in range(count)]

    def _set_alarm(self, table: Table) -> None:
        ring = partial(self._ring, table.channel, deadlines.tick)
        self._bot.background.alarm(table.channel, table.wake_at, ring)

    async def _redraw(self, board: BoardId) -> None:
        self._bot.boards.redraw(board)

    async def _resume(self, board: BoardId) -> None:
        restarted = await self._ring(board.channel, deadlines.give_full_turn)
        if restarted != board:
            self._bot.boards.redraw(board)

    async def _ring(
        self, channel: int, action: Callable[[Session, int], Change | Table | None]
    ) -> BoardId | None:
        try:
            result = await self._casino.run(action, channel)
        except Exception as error:
            bug = None if isinstance(error, Unavailable) else error
            level = logging.ERROR if bug else logging.WARNING
            log.log(level, "The clock in channel %s is held: %s", channel, error, exc_info=bug)
            # The players couldn't move either, so the turn starts again.
            retry = partial(self._ring, channel, deadlines.give_full_turn)
            self._bot.background.alarm(channel, self._casino.clock.now() + RETRY_SECONDS, retry)
            return None
        if isinstance(result, Change):
            self.publish(result)
            return result.table.board_id
        if result:
            self._set_alarm(result)
            self._bot.boards.tidy(result.board_id)
        return None
