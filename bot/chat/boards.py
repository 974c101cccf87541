"""Keeps each board level with its table, in whatever order Discord's replies arrive.

A response goes out at once, since it has only 3 s. A send that was overtaken by a later one may
have landed last, so when it ends the board is drawn again from the store. Those redraws, and
all else that goes through the channel, are done by one writer a board.
"""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.casino import posting, saving
from bot.casino.table import BoardId, Table
from bot.chat import failures
from bot.chat.courier import Courier
from bot.chat.messages import board_message
from bot.store import Unavailable

if TYPE_CHECKING:
    from bot.chat.client import BlackjackBot
    from bot.chat.reply import Reply

log = logging.getLogger(__name__)

RETRY_SECONDS = (1, 2, 5, 15, 30, 60, 120)
# An answer that has already waited this long finds the machine busy, and goes out as text.
PICTURE_PATIENCE = 0.1


@dataclass
class _Traffic:
    started: int = 0
    flying: int = 0
    posting: int = 0


class Boards:
    def __init__(self, bot: BlackjackBot) -> None:
        self._bot, self._run = bot, bot.casino.run
        self._traffic: dict[BoardId, _Traffic] = {}
        self._writing: set[BoardId] = set()
        self._wanted: dict[BoardId, bool] = {}
        """What each writer has left to do: True to redraw and tidy, False only to tidy."""
        self.stuck: set[BoardId] = set()
        """Boards given up on, until something suggests that Discord would now take them."""

    async def answer(self, reply: Reply, table: Table, *, post: bool = False) -> None:
        """Show the table in the response if that is possible, and otherwise through the channel.

        Call it straight after the transaction, so that sends start in the order of the moves.
        """
        board, pressed = table.board_id, None if post else _board_pressed(reply, table)
        receipt = reply.interaction.token if post else ""
        try:
            with self._sending(board, posting=post):
                outdated = pressed is not None and pressed < (table.posted.board or 0)
                shown = None
                if post or (pressed and not outdated):
                    shown = await self._respond(reply, table, pressed)
                message = shown or pressed
                if post or table.finished or message not in (None, table.posted.board):
                    final = table.finished and shown is not None
                    noted = await self._run(posting.board_shown, board, message, final, receipt)
                    table = noted or table
        except (*failures.CALL_ERRORS, Unavailable) as error:
            failures.report(log, "A board didn't get through, and will be drawn again", error)
            shown = None
        except Exception:
            self.redraw(board)
            raise
        if shown is None:
            self.redraw(board)
        elif table.posted.litter:
            self.tidy(board)

    def redraw(self, board: BoardId) -> None:
        self._want(board, redraw=True)

    def tidy(self, board: BoardId) -> None:
        """Send a ping that is due, and remove old boards and pings."""
        self._want(board, redraw=False)

    async def _respond(self, reply: Reply, table: Table, pressed: int | None) -> int | None:
        interaction = reply.interaction
        pictured = interaction.app_permissions.attach_files and reply.waited < PICTURE_PATIENCE
        embed, view, files = await board_message(table, self._bot.painter if pictured else None)
        if not reply.claim():
            return None
        if pressed:
            await interaction.response.edit_message(embed=embed, view=view, attachments=files)
            return pressed
        sent = await interaction.response.send_message(embed=embed, view=view, files=files)
        return sent.message_id

    @contextmanager
    def _sending(self, board: BoardId, *, posting: bool = False) -> Iterator[_Traffic]:
        traffic = self._traffic.setdefault(board, _Traffic())
        traffic.started += 1
        traffic.flying += 1
        traffic.posting += posting
        mine = traffic.started
        try:
            yield traffic
        finally:
            traffic.flying -= 1
            traffic.posting -= posting
            if not traffic.flying:
                del self._traffic[board]
            if traffic.started != mine:
                self.redraw(board)

    def _want(self, board: BoardId, *, redraw: bool, failed: int = 0) -> None:
        self._wanted[board] = redraw or self._wanted.get(board, False) or board in self.stuck
        if board not in self._writing:
            self._writing.add(board)
            self._bot.background.clear(board)
            self._bot.background.start(self._write(board, failed))

    async def _write(self, board: BoardId, failed: int) -> None:
        try:
            while board in self._wanted:
                self.stuck.discard(board)
                if self._wanted.pop(board):
                    await self._draw(board)
                await self._tidy(board)
        except (*failures.CALL_ERRORS, Unavailable) as error:
            self.stuck.add(board)
            self._give_up_or_retry(board, error, failed)
        finally:
            self._writing.discard(board)

    def _give_up_or_retry(self, board: BoardId, error: Exception, failed: int) -> None:
        async def retry() -> None:
            self._want(board, redraw=True, failed=failed + 1)

        asked_again = self._wanted.pop(board, None) is not None
        if failures.code(error) in failures.CHANNEL_GONE:
            self.stuck.discard(board)
            self._bot.background.start(self._bot.tables.abandon(board.channel))
            return
        failures.report(log, f"The board in channel {board.channel} is behind", error)
        if (failures.passing(error) or asked_again) and failed < len(RETRY_SECONDS):
            wait = max(RETRY_SECONDS[failed], getattr(error, "retry_after", 0))
            self._bot.background.alarm(board, self._bot.casino.clock.now() + wait, retry)

    async def _draw(self, board: BoardId) -> None:
        with self._sending(board) as traffic:
            table = await self._run(saving.load_board, board)
            if table and not traffic.posting:
                for receipt in table.posted.receipts:
                    found = await self._courier(table).trace(receipt)
                    table = (
                        await self._run(posting.board_shown, board, found, False, receipt) or table
                    )
            # A response that is posting the first board draws it again when it ends.
            if table is None or (traffic.posting and table.posted.board is None):
                return
            message = await self._courier(table).draw()
            if table.finished or message != table.posted.board:
                await self._run(posting.board_shown, board, message, table.finished)

    async def _tidy(self, board: BoardId) -> None:
        table = await self._run(saving.load_board, board)
        if table and table.owes_ping:
            ping = await self._courier(table).ping()
            table = await self._run(posting.pinged, board, table.turn, ping)
        if table and table.posted.litter:
            for message in table.posted.litter:
                await self._courier(table).remove(message)
            await self._run(posting.removed, board, table.posted.litter)

    def _courier(self, table: Table) -> Courier:
        return Courier(self._bot, self._bot.painter, table)


def _board_pressed(reply: Reply, table: Table) -> int | None:
    """The message that a button or its form came from, if it is one of this round's boards."""
    message, press = reply.interaction.message, reply.press
    return message.id if message and press and press.number == table.number else None
