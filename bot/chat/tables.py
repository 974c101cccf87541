"""The one path of every change to a table, from a command, a button or the clock."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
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


@dataclass
class _Action:
    committed: bool = False
    shown_in: int | None = None
    over: asyncio.Event = field(default_factory=asyncio.Event)


class Tables:
    def __init__(self, bot: BlackjackBot) -> None:
        self._bot, self._casino = bot, bot.casino
        self._under_way: dict[tuple[int, int], _Action] = {}
        """By channel and player: their latest action, until it has been answered."""
        self._held: set[int] = set()
        """Channels where the bot couldn't take a move, whose turn has yet to start again."""

    async def act(
        self,
        reply: Reply,
        action: Callable[Concatenate[Session, Visit, P], Change],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Commit a player's action, then answer with the board."""
        key = (reply.visit.channel, reply.visit.player.id)
        mine = self._under_way[key] = _Action()
        try:
            change = await self._commit(reply, lambda s: action(s, reply.visit, *args, **kwargs))
            mine.committed = True
            try:
                post = reply.is_command or change.opened
                mine.shown_in = await self._bot.boards.answer(reply, change.table, post=post)
            finally:
                self._follow_up(change, change.tables[1:])
        finally:
            mine.over.set()
            if self._under_way.get(key) is mine:
                del self._under_way[key]
        if aside := notes.aside(change):
            await reply.say(aside)

    async def require_seen(self, reply: Reply) -> None:
        """A typed move names no hand, so refuse one sent before the last action was shown."""
        while earlier := self._under_way.get((reply.visit.channel, reply.visit.player.id)):
            if earlier.committed:
                await earlier.over.wait()
            # Ids are Discord's own times, so they tell whether the hand was there to be seen.
            if earlier.shown_in is None or earlier.shown_in > reply.interaction.id:
                raise Outdated(None)

    async def act_in_private(
        self, reply: Reply, action: Callable[[Session, Visit], Change]
    ) -> Change:
        """Commit a player's action and update the board, leaving the response to the caller."""
        change = await self._commit(reply, lambda s: action(s, reply.visit), posts=False)
        self.publish(change)
        return change

    def publish(self, *changes: Change) -> None:
        """Show changes that have no response to carry them."""
        for change in changes:
            self._set_alarm(change.tables[-1])
            self._follow_up(change, change.tables)

    async def hold_clocks(self) -> None:
        """Before the first event, so that no deadline from before a restart is ever enforced."""
        self._held |= {board.channel for board in await self._casino.run(deadlines.unsettled)}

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

    async def _commit(
        self, reply: Reply, action: Callable[[Session], Change], *, posts: bool = True
    ) -> Change:
        channel = reply.visit.channel

        def commit(s: Session) -> Change:
            if channel in self._held:
                deadlines.give_full_turn(s, channel)
            change = action(s)
            if posts and (reply.is_command or change.opened):
                posting.expect_board(s, change.table.board_id, reply.interaction.token)
            return change

        try:
            change = await self._casino.run(commit)
        except Unavailable:
            self._hold(channel)
            raise
        self._held.discard(channel)
        self._set_alarm(change.tables[-1])
        return change

    def _follow_up(self, change: Change, unshown: tuple[Table, ...]) -> None:
        for table in unshown:
            if not table.posted.final:
                self._bot.boards.redraw(table.board_id)
        if any(table.finished for table in change.tables):
            self._bot.coach.grade()

    def _spread(self, count: int) -> list[float]:
        now = self._casino.clock.now()
        return [now + n // REDRAWS_A_SECOND for n in range(count)]

    def _set_alarm(self, table: Table) -> None:
        self._bot.background.alarm(table.channel, table.wake_at, partial(self._ring, table.channel))

    def _hold(self, channel: int) -> None:
        self._held.add(channel)
        soon = self._casino.clock.now() + RETRY_SECONDS
        self._bot.background.alarm(channel, soon, partial(self._ring, channel))

    async def _redraw(self, board: BoardId) -> None:
        self._bot.boards.redraw(board)

    async def _resume(self, board: BoardId) -> None:
        restarted = await self._ring(board.channel)
        if restarted != board:
            self._bot.boards.redraw(board)

    async def _ring(self, channel: int) -> BoardId | None:
        """Gives the board that it redrew."""

        def ring(s: Session) -> Change | Table | None:
            held = channel in self._held
            return deadlines.give_full_turn(s, channel) if held else deadlines.tick(s, channel)

        try:
            result = await self._casino.run(ring)
        except Exception as error:
            bug = None if isinstance(error, Unavailable) else error
            level = logging.ERROR if bug else logging.WARNING
            log.log(level, "The clock in channel %s is held: %s", channel, error, exc_info=bug)
            self._hold(channel)
            return None
        self._held.discard(channel)
        if isinstance(result, Change):
            self.publish(result)
            return result.table.board_id
        if result:
            self._set_alarm(result)
            if result.owes_ping:  # a redraw too, in case the board that it points to was deleted
                self._bot.boards.redraw(result.board_id)
        return None
