"""Each table's alarm, and holding it while the bot can't take a move."""

from __future__ import annotations

import logging
from functools import partial
from typing import TYPE_CHECKING

from bot.casino import Session, deadlines
from bot.casino.flow import Change
from bot.casino.table import BoardId, Table
from bot.store import Unavailable

if TYPE_CHECKING:
    from bot.chat.client import BlackjackBot

log = logging.getLogger(__name__)

RETRY_SECONDS = 5


class Clocks:
    def __init__(self, bot: BlackjackBot) -> None:
        self._bot, self._casino = bot, bot.casino
        self.held: set[int] = set()
        """Channels whose turn starts again, in full, with the next transaction that succeeds."""

    def follow(self, table: Table) -> None:
        self._wake(table.channel, table.wake_at)

    def hold(self, channel: int) -> None:
        self.held.add(channel)
        self._wake(channel, self._casino.clock.now() + RETRY_SECONDS)

    async def hold_all(self) -> None:
        """Before the first event, so that no deadline from before a restart is ever enforced."""
        self.held |= {board.channel for board in await self._casino.run(deadlines.unsettled)}

    async def resume(self) -> None:
        """After a restart. Each table's clock starts again as its board is redrawn."""
        boards = await self._casino.run(deadlines.unsettled)
        self._bot.background.pace({("resume", b): partial(self._resume, b) for b in boards})

    def _wake(self, channel: int, at: float | None) -> None:
        self._bot.background.alarm(channel, at, partial(self._ring, channel))

    async def _resume(self, board: BoardId) -> None:
        if await self._ring(board.channel) != board:
            self._bot.boards.redraw(board)

    async def _ring(self, channel: int) -> BoardId | None:
        """Gives the board that it redrew."""

        def ring(s: Session) -> Change | Table | None:
            held = channel in self.held
            return deadlines.give_full_turn(s, channel) if held else deadlines.tick(s, channel)

        try:
            result = await self._casino.run(ring)
        except Exception as error:
            bug = None if isinstance(error, Unavailable) else error
            level = logging.ERROR if bug else logging.WARNING
            log.log(level, "The clock in channel %s is held: %s", channel, error, exc_info=bug)
            self.hold(channel)
            return None
        self.held.discard(channel)
        if isinstance(result, Change):
            self._bot.tables.publish(result)
            return result.table.board_id
        if result:
            self.follow(result)
            if result.owes_ping:  # a redraw too, in case the board that it points to was deleted
                self._bot.boards.redraw(result.board_id)
        return None
