"""Keeps a channel tidy. Once a result is on screen, those before it go, or lose their buttons.

Nothing waits for this. After a temporary failure, it is tried again at the next result.
"""

import logging
from functools import partial

from bot.casino.table.model import Table
from bot.casino.table.phases import Paid
from bot.chat.boards.writer import BoardTools
from bot.chat.transport import failures
from bot.chat.transport.limiter import Priority
from bot.store import shown_results
from bot.store.shown_results import Row

log = logging.getLogger(__name__)

_ChannelAndOwner = tuple[int, int | None]
"""A channel, and the owner of a solo table there."""


class Tidier:
    def __init__(self, tools: BoardTools) -> None:
        self._database, self._background = tools.casino.database, tools.background
        self._calls = tools.calls
        self._newest: dict[_ChannelAndOwner, tuple[Table, int]] = {}
        """The newest result and its message, in each place that is being tidied."""

    def tidy_above(self, table: Table, message: int) -> None:
        place = table.channel, table.mode.owner
        if place not in self._newest:
            self._background.start(self._tidy(place))
        elif self._newest[place][1] > message:
            table, message = self._newest[place]
        self._newest[place] = table, message

    async def _tidy(self, place: _ChannelAndOwner) -> None:
        done = None
        try:
            while (newest := self._newest[place]) is not done:
                await self._tidy_once(*newest)
                done = newest
        finally:
            del self._newest[place]

    async def _tidy_once(self, table: Table, message: int) -> None:
        rows = await self._database.transact(
            lambda db: shown_results.above(db, table.channel, table.mode.owner, message)
        )
        if not isinstance(table.phase, Paid):
            # A summary or a call-off shows no cards, so the last result only loses its buttons.
            for row in rows[-1:]:
                await self._retire(row._replace(stays=True))
            return
        for row in rows:
            if not await self._retire(row):
                return
            await self._database.transact(partial(shown_results.delete, message=row.message))

    async def _retire(self, row: Row) -> bool:
        """Deletes the message or removes its buttons. Returns False after a temporary failure."""
        try:
            if row.stays:
                await self._calls.remove_buttons(row.channel, row.message)
            else:
                await self._calls.delete(row.channel, row.message, Priority.TIDY)
        except failures.CALL_ERRORS as error:
            if failures.code(error) != failures.MESSAGE_GONE:
                failures.report(log, f"An old result in channel {row.channel} is untidied", error)
            return not failures.is_transient(error)
        return True
