"""Rings each table's next alarm: a ping, its deadline, or the end of its wait for a board."""

from functools import partial

from bot.casino import Clock
from bot.casino.play import lost_boards, timeouts
from bot.chat.background import Background
from bot.chat.boards.board import Board
from bot.chat.boards.dispatch import Dispatch
from bot.chat.boards.recovery import Recovery
from bot.chat.boards.screen import PINGS, Alarm, Due
from bot.chat.transport.gateway import Gateway
from bot.store import Unavailable

RETRY_SECONDS = 5


class Alarms:
    def __init__(
        self,
        clock: Clock,
        background: Background,
        gateway: Gateway,
        dispatch: Dispatch,
        recovery: Recovery,
    ) -> None:
        self._now, self._background, self._gateway = clock.steady, background, gateway
        self._dispatch, self._recovery = dispatch, recovery
        self._set: dict[Board, Alarm] = {}

    def set(self, board: Board) -> None:
        """Sets the board's next alarm, in place of any other."""
        alarm = board.alarm
        if alarm is None:
            self._set.pop(board, None)
            self._background.cancel(board)
        elif alarm != self._set.get(board):
            self._set[board] = alarm
            ring = partial(self._ring, board, alarm)
            self._background.call_later(board, alarm.at - self._now(), ring)

    async def _ring(self, board: Board, alarm: Alarm) -> None:
        """A heartbeat comes first, so that any press made in time arrives and cancels the alarm."""
        await self._gateway.send_heartbeat(board.table.guild)
        try:
            if board.alarm == alarm:
                await self._act_on(board, alarm)
        except Exception as error:
            if isinstance(error, Unavailable):
                self._recovery.disk_failed(board.table.channel)
            else:
                board.pause_timers()
            if board.alarm == alarm:
                self._background.call_later(board, RETRY_SECONDS, partial(self._ring, board, alarm))
            raise
        self.set(board)

    async def _act_on(self, board: Board, alarm: Alarm) -> None:
        table, deal_shown = board.table, board.deal_shown
        if alarm.due in PINGS:
            board.ping(alarm)
        elif alarm.due is Due.CHECK_EXISTS:
            board.check_exists(alarm)
        elif timer := alarm.timer:
            await self._dispatch.run(lambda s: timeouts.time_out(s, table.id, timer))
        else:
            await self._dispatch.run(
                lambda s: lost_boards.give_up(s, table.id, table.version, deal_shown)
            )
