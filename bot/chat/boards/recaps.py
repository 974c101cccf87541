"""Ends each channel's evening once its table has been quiet for a while."""

from functools import partial

from bot.casino import Clock
from bot.casino.play import recaps
from bot.casino.table.model import Table
from bot.casino.table.phases import Ended, Recap
from bot.chat.background import Background
from bot.chat.boards.dispatch import Dispatch


class Recaps:
    def __init__(self, clock: Clock, background: Background, dispatch: Dispatch) -> None:
        self._now, self._background, self._dispatch = clock.now, background, dispatch

    async def restore(self) -> None:
        """Goes on waiting after a start. The time for which the bot was down counts as quiet."""
        for table in await self._dispatch.run(recaps.tables_going_quiet):
            self.note_saved(table)

    def note_saved(self, table: Table) -> None:
        phase = table.phase
        if table.mode.owner is None and isinstance(phase, Ended) and not isinstance(phase, Recap):
            left = recaps.quiet_seconds(table) - max(self._now() - phase.ended_at, 0)
            end = partial(recaps.end_evening, channel=table.channel, last_table_id=table.id)
            self._background.call_later(
                (self, table.channel), left, partial(self._dispatch.run, end)
            )
