"""Runs each tournament's clock: its close, its repeats, and the updates of its standings."""

from functools import partial

from bot.casino import Clock
from bot.casino.events import Event
from bot.casino.table.entrants_tables import ScoresChanged
from bot.casino.table.storage import TableSaved
from bot.casino.tournaments import schedule, standings
from bot.casino.tournaments.standings import Tournament
from bot.chat.background import Background
from bot.chat.boards.dispatch import Dispatch
from bot.chat.boards.registry import Boards
from bot.store.tables import HOUSE

REFRESH_SECONDS = 5.5
"""Edits of the standings must be 5 s apart. The extra half second allows for a slow edit."""
RETRY_SECONDS = 5
LONGEST_SLEEP = 600
"""The date is checked at least this often, because a sleep pauses while the host is suspended."""


class Tournaments:
    def __init__(
        self, clock: Clock, background: Background, dispatch: Dispatch, boards: Boards
    ) -> None:
        self._now, self._background = clock.now, background
        self._dispatch, self._boards = dispatch, boards
        self._outdated: set[int] = set()
        """The channels whose standings are waiting for a refresh."""

    def restore(self) -> None:
        """Call this once the stored boards are open. Whatever fell due meanwhile happens now."""
        for board in self._boards:
            if found := standings.at_table(board.table):
                self._wait_until_due(found)
                self._refresh_soon(found.table.channel)

    def note(self, event: Event) -> None:
        if isinstance(event, ScoresChanged):
            self._refresh_soon(event.channel)
        elif isinstance(event, TableSaved) and (found := standings.at_table(event.table)):
            self._wait_until_due(found)

    def _wait_until_due(self, found: Tournament, at_least: float = 0) -> None:
        channel, left = found.table.channel, schedule.due_at(found.mode) - self._now()
        seconds = max(min(left, LONGEST_SLEEP), at_least)
        self._background.call_later((self, channel), seconds, partial(self._catch_up, channel))

    async def _catch_up(self, channel: int) -> None:
        try:
            found = await self._dispatch.run(partial(standings.find, channel=channel))
            if found and self._now() >= schedule.due_at(found.mode):
                await self._open_or_close(found)
            self._refresh_soon(channel)  # a ban may have run out
        finally:
            newest = self._boards.current(channel, HOUSE)
            if newest and (found := standings.at_table(newest.table)):
                self._wait_until_due(found, at_least=RETRY_SECONDS)

    async def _open_or_close(self, found: Tournament) -> None:
        """A repeat that was announced under the last podium is reposted when it opens."""
        reposts = found.mode.follows_a_podium and self._now() < found.mode.window.closes_at
        channel = found.table.channel
        while await self._dispatch.run(partial(schedule.stand_some_hands, channel=channel)):
            pass
        action = partial(schedule.catch_up, channel=channel)
        async with self._dispatch.committed(action, in_thread=True) as committed:
            for board in committed.boards if reposts else ():
                board.move_down()

    def _refresh_soon(self, channel: int) -> None:
        if channel not in self._outdated:
            self._outdated.add(channel)
            refresh = partial(self._refresh, channel)
            self._background.call_later((self, channel, "refresh"), REFRESH_SECONDS, refresh)

    async def _refresh(self, channel: int) -> None:
        try:
            await self._dispatch.run(partial(standings.refresh, channel=channel))
        finally:
            # Actions return in the order of their commits, so no later change has been missed.
            self._outdated.discard(channel)
