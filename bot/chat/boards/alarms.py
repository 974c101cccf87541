"""One alarm for each table: its ping, its deadline, or the end of its wait for a board."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.casino import Clock
from bot.chat.background import Background
from bot.chat.boards.live_board import LiveBoard
from bot.chat.boards.screen import Alarm

RETRY_SECONDS = 5


class Timers:
    def __init__(
        self,
        clock: Clock,
        background: Background,
        check_gateway: Callable[[int], Awaitable[None]],
        ring: Callable[[LiveBoard, Alarm], Awaitable[None]],
    ) -> None:
        self._now, self._background = clock.steady, background
        self._check_gateway, self._ring = check_gateway, ring
        self._armed: dict[LiveBoard, Alarm] = {}

    def arm(self, board: LiveBoard) -> None:
        alarm = board.alarm
        if alarm is None:
            self._armed.pop(board, None)
            self._background.cancel(board)
        elif alarm != self._armed.get(board):
            self._armed[board] = alarm
            self._background.call_later(
                board, alarm.at - self._now(), partial(self._fire, board, alarm)
            )

    async def _fire(self, board: LiveBoard, alarm: Alarm) -> None:
        await self._check_gateway(board.table.guild)
        try:
            if board.alarm == alarm:
                await self._ring(board, alarm)
        except Exception:
            if board.alarm == alarm:
                self._background.call_later(board, RETRY_SECONDS, partial(self._fire, board, alarm))
            raise
        self.arm(board)
