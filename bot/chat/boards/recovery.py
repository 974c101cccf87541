"""What the boards do after a restart, an outage of the gateway or the disk, or a lost channel.

A clock pauses while its players can't act. After a long outage, its table waits for one of them.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.casino import Session
from bot.casino.admin import housekeeping
from bot.casino.play import outages
from bot.casino.table import storage
from bot.casino.table.storage import TableSaved
from bot.chat.background import Background
from bot.chat.boards.board import Board
from bot.chat.boards.dispatch import Dispatch
from bot.chat.boards.registry import Boards
from bot.store import Unavailable, boards, tables

DISK_RETRY_SECONDS = 5


class _StoredBoard(NamedTuple):
    saved: TableSaved
    row: boards.Row
    pending: list[boards.PendingPost]
    is_newest: bool


class Recovery:
    def __init__(self, boards: Boards, dispatch: Dispatch, background: Background) -> None:
        self._boards, self._dispatch, self._background = boards, dispatch, background
        self._retrying_disk: set[int] = set()

    async def restore_boards(self) -> None:
        """Opens the stored boards after a start. Each is drawn again before its timers run."""
        for saved, row, pending, is_newest in await self._dispatch.run(_stored_boards):
            self._boards.open(saved, row, pending, is_newest=is_newest)
        for board in self._boards:
            board.update()

    def gateway_changed(self) -> None:
        """A start comes through here too, when the gateway first connects."""
        if back := [board.table.id for board in self._boards.update_playable(self._boards)]:
            self._background.call_soon(partial(self._suspend_idle, back))

    def disk_failed(self, channel: int) -> None:
        self._boards.set_saving(channel, works=False)
        if channel not in self._retrying_disk:
            self._retrying_disk.add(channel)
            retry = partial(self._retry_disk, channel)
            self._background.call_later((self, channel), DISK_RETRY_SECONDS, retry)

    def channel_gone(self, channel: int) -> None:
        gone = self._boards.in_channel(channel)
        self._background.call_soon(
            partial(self._end_tables, housekeeping.channel_deleted, channel, gone)
        )

    def server_gone(self, guild: int) -> None:
        gone = self._boards.in_server(guild)
        self._background.call_soon(partial(self._end_tables, housekeeping.server_left, guild, gone))

    async def _suspend_idle(self, table_ids: list[int]) -> None:
        async with self._dispatch.committed(lambda s: outages.suspend_idle(s, table_ids)) as done:
            for board in done.boards:
                board.hurry()  # it may just have been drawn with a countdown that no longer runs

    async def _end_tables(
        self, action: Callable[[Session, int, set[int]], None], where: int, gone: list[Board]
    ) -> None:
        never_shown = {board.table.id for board in gone if not board.deal_shown}
        async with self._dispatch.committed(lambda s: action(s, where, never_shown)) as committed:
            for board in (*gone, *committed.boards):
                self._boards.close(board)

    async def _retry_disk(self, channel: int) -> None:
        self._retrying_disk.discard(channel)
        try:
            await self._dispatch.run(lambda s: outages.retry_saving(s, channel))
        except Unavailable:
            self.disk_failed(channel)
        else:
            self._boards.set_saving(channel, works=True)


def _stored_boards(s: Session) -> list[_StoredBoard]:
    found = []
    for row, pending in boards.load_all(s.db):
        if table := storage.load_by_id(s, row.table_id):
            newest = tables.newest(s.db, table.channel, table.mode.owner)
            is_newest = newest is not None and newest.id == table.id
            found.append(_StoredBoard(TableSaved.of(s, table), row, pending, is_newest))
    return found
