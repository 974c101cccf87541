"""The one path of every change to a table, from a command, a button or the clock."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Concatenate, ParamSpec

from bot.casino import Session, deadlines, posting
from bot.casino.flow import Change
from bot.casino.refusals import Outdated
from bot.casino.table import Table, Visit
from bot.render import notes
from bot.store import Unavailable

if TYPE_CHECKING:
    from bot.chat.client import BlackjackBot
    from bot.chat.reply import Reply

P = ParamSpec("P")


@dataclass
class _Action:
    committed: bool = False
    shown_in: int | None = None
    over: asyncio.Event = field(default_factory=asyncio.Event)


class Tables:
    def __init__(self, bot: BlackjackBot) -> None:
        self._bot, self._casino, self._clocks = bot, bot.casino, bot.clocks
        self._under_way: dict[tuple[int, int], _Action] = {}
        """By channel and player: their latest action, until it has been answered."""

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
            self._clocks.follow(change.tables[-1])
            self._follow_up(change, change.tables)

    async def abandon(self, channel: int) -> None:
        await self._casino.run(deadlines.abandon, channel)
        self._bot.background.clear(channel)
        self._bot.coach.grade()

    async def _commit(
        self, reply: Reply, action: Callable[[Session], Change], *, posts: bool = True
    ) -> Change:
        channel = reply.visit.channel

        def commit(s: Session) -> Change:
            if channel in self._clocks.held:
                deadlines.give_full_turn(s, channel)
            change = action(s)
            if posts and (reply.is_command or change.opened):
                posting.expect_board(s, change.table.board_id, reply.interaction.token)
            return change

        try:
            change = await self._casino.run(commit)
        except Unavailable:
            self._clocks.hold(channel)
            raise
        self._clocks.held.discard(channel)
        self._clocks.follow(change.tables[-1])
        return change

    def _follow_up(self, change: Change, unshown: tuple[Table, ...]) -> None:
        for table in unshown:
            if not table.posted.final:
                self._bot.boards.redraw(table.board_id)
        if any(table.finished for table in change.tables):
            self._bot.coach.grade()
