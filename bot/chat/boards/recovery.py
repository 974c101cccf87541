"""Keeps clocks fair through an outage of the gateway, the disk or the bot itself.

A clock pauses while players can't act. After a long outage, its table waits for one of them.
"""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from bot.casino import Session
from bot.casino.play import outages
from bot.casino.table.transitions import Change
from bot.chat.background import Background
from bot.chat.boards.board_sync import BoardSync
from bot.chat.boards.live_board import LiveBoard
from bot.store import Unavailable

DISK_RETRY_SECONDS = 5

Action = Callable[[Session], Change]


class Recovery:
    def __init__(
        self,
        boards: BoardSync,
        background: Background,
        apply: Callable[[Action], Coroutine[Any, Any, None]],
    ) -> None:
        """`apply` commits an action and publishes its change."""
        self._boards, self._background, self._apply = boards, background, apply
        self._retrying: set[int] = set()

    def gateway_changed(self) -> None:
        """A start comes through here too, when the gateway first connects."""
        if back := [board.table.id for board in self._boards.update_availability(self._boards)]:
            self._background.start(self._apply(partial(outages.suspend_idle, table_ids=back)))

    def disk_failed(self, channel: int) -> None:
        self._boards.set_saving(channel, works=False)
        if channel not in self._retrying:
            self._retrying.add(channel)
            retry = partial(self._retry_disk, channel)
            self._background.call_later((self, channel), DISK_RETRY_SECONDS, retry)

    def resume_if_suspended(self, board: LiveBoard | None) -> None:
        """Call this when someone has acted at the board's table."""
        if board and board.table.suspended:
            self._background.start(self._apply(partial(outages.resume, table_id=board.table.id)))

    async def _retry_disk(self, channel: int) -> None:
        self._retrying.discard(channel)
        try:
            await self._apply(partial(outages.retry_saving, channel=channel))
        except Unavailable:
            self.disk_failed(channel)
        else:
            self._boards.set_saving(channel, works=True)
