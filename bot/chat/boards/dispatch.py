"""The one path of every change to a table: commit it, then update its board.

Saving a table emits an event, and this file acts on it, so no handler has to remember to.
"""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from bot.casino import Casino, Session
from bot.casino.admin import repair
from bot.casino.events import Event, PrivateEvent
from bot.casino.table.dealers_turn import DealerPlayed
from bot.casino.table.formats import Unreadable
from bot.casino.table.moves import EarlyMovePlayed
from bot.casino.table.storage import TableOpened, TableSaved
from bot.chat.boards.board import Board
from bot.chat.boards.registry import Boards

log = logging.getLogger(__name__)

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Committed(Generic[T]):
    result: T
    private_events: list[PrivateEvent]
    boards: list[Board]
    """The boards whose tables the action changed."""


class Dispatch:
    def __init__(self, casino: Casino, boards: Boards, on_event: Callable[[Event], None]) -> None:
        self._casino, self._boards, self._on_event = casino, boards, on_event

    async def run(self, action: Callable[[Session], T]) -> T:
        async with self.committed(action) as committed:
            return committed.result

    @asynccontextmanager
    async def committed(
        self, action: Callable[[Session], T], *, in_thread: bool = False
    ) -> AsyncIterator[Committed[T]]:
        """Commits an action, and yields what came of it.

        The boards are updated when the block ends, so the block can answer a press with its board.
        """
        run = self._casino.run_in_thread if in_thread else self._casino.run
        result, events = await self._repairing(lambda: run(lambda s: (action(s), s.events)))
        changed = self._follow(events)
        try:
            yield Committed(result, [e for e in events if isinstance(e, PrivateEvent)], changed)
        finally:
            for board in changed:
                board.update()

    async def _repairing(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """If the attempt meets a damaged table, calls that table off and tries again."""
        while True:
            try:
                return await attempt()
            except Unreadable as error:
                if await self.run(partial(repair.call_off_unreadable, guild=error.guild)):
                    log.error("A table can't be read, and was called off: %s", error)

    def _follow(self, events: list[Event]) -> list[Board]:
        """Gives each saved table to its board, and returns those boards."""
        opened = {event.table_id for event in events if isinstance(event, TableOpened)}
        changed: dict[int, Board] = {}
        for saved in (event for event in events if isinstance(event, TableSaved)):
            table, board = saved.table, self._boards.find(saved.table)
            if board is None and table.id in opened:
                changed[table.id] = self._boards.open(saved)
            elif board and board.follow(saved):
                changed[table.id] = board
                self._boards.set_saving(table.channel, works=True)
        for event in events:
            self._on_event(event)
            # An early move changes its player's hand, just as the answer to a press does.
            if isinstance(event, EarlyMovePlayed) and event.table_id in changed:
                changed[event.table_id].block_presses_until_read(event.user)
            elif isinstance(event, DealerPlayed) and event.table_id in changed:
                changed[event.table_id].show_dealers_turn(event.frames)
        return list(changed.values())
