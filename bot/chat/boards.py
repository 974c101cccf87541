"""Keeps each board level with its table, in whatever order Discord's replies arrive.

A response goes out at once, since it has only 3 s. A send that was overtaken by a later one may
have landed last, so when it ends the board is drawn again from the store. Those redraws, and
all else that goes through the channel, are done by one writer a board.
"""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from bot.casino import posting, saving
from bot.casino.table import BoardId, Table
from bot.chat import failures
from bot.chat.courier import Courier, new_receipt
from bot.chat.messages import board_message
from bot.store import Unavailable

if TYPE_CHECKING:
    from bot.chat.client import BlackjackBot
    from bot.chat.reply import Reply

log = logging.getLogger(__name__)

RETRY_SECONDS = (1, 2, 5, 15, 30, 60, 120, 300, 600, 1200)
# Discord takes no response after 3 s, so by now this one has either landed or never will.
RESPONSE_SECONDS = 5
# An answer that has already waited this long goes out as text, which is quicker to send.
PICTURE_PATIENCE = 0.5


@dataclass
class _Traffic:
    """A board's sends, while any is under way."""

    started: int = 0
    flying: int = 0
    posting: int = 0

    def is_last_word(self, table: Table) -> bool:
        """Asked just before a send. Beside another, even a result may yet be overwritten."""
        return table.finished and self.flying == 1


class Boards:
    def __init__(self, bot: BlackjackBot) -> None:
        self._bot, self._run = bot, bot.casino.run
        self._traffic: dict[BoardId, _Traffic] = {}
        self._writing: set[BoardId] = set()
        self._wanted: dict[BoardId, bool] = {}
        """What each writer has left to do: True to redraw and tidy, False only to tidy."""
        self.stuck: set[BoardId] = set()
        """Boards given up on, until something suggests that Discord would now take them."""

    async def answer(self, reply: Reply, table: Table, *, post: bool = False) -> int | None:
        """Show the table in the response, giving that message's id, or else through the channel.

        Call it straight after the transaction, so that sends start in the order of the moves.
        """
        board, shown = table.board_id, None
        try:
            with self._sending(board, posting=post) as traffic:
                final = traffic.is_last_word(table)
                shown, table = await (self._post if post else self._update)(reply, table, final)
        except (*failures.CALL_ERRORS, Unavailable) as error:
            failures.report(log, "A board didn't get through, and will be drawn again", error)
        except Exception:
            # The move is committed, so the boundary's "please try again" would be wrong.
            log.exception("A board could not be made")
        finally:
            if shown is None:
                self.redraw(board)
            elif table.posted.litter:
                self.tidy(board)
        return shown

    def redraw(self, board: BoardId) -> None:
        self._want(board, redraw=True)

    def tidy(self, board: BoardId) -> None:
        """Send a ping that is due, and remove old boards and pings."""
        self._want(board, redraw=False)

    def retry_stuck(self, channels: set[int] | None = None) -> None:
        stuck = [board for board in self.stuck if channels is None or board.channel in channels]
        self._bot.background.pace({board: partial(self._retry, board) for board in stuck})

    async def _retry(self, board: BoardId, failed: int = 0) -> None:
        self._want(board, redraw=True, failed=failed)

    async def _post(self, reply: Reply, table: Table, final: bool) -> tuple[int | None, Table]:
        shown = await self._respond(reply, table, None)
        return shown, await self._note(table, shown, final, reply.interaction.token)

    async def _update(self, reply: Reply, table: Table, final: bool) -> tuple[int | None, Table]:
        pressed = _board_pressed(reply, table)
        if pressed is None:
            return None, table
        replaced = pressed < (table.posted.board or 0)
        shown = None if replaced else await self._respond(reply, table, pressed)
        if final or pressed != table.posted.board:
            table = await self._note(table, pressed, final and shown is not None)
        return shown, table

    async def _respond(self, reply: Reply, table: Table, pressed: int | None) -> int | None:
        response, allowed = reply.interaction.response, reply.interaction.app_permissions
        pictured = allowed.attach_files and reply.waited < PICTURE_PATIENCE
        embed, view, files = await board_message(table, self._bot.painter if pictured else None)
        if not reply.claim():
            return None
        # Unlike a call with the bot's token, a response is safe to cancel.
        async with asyncio.timeout(RESPONSE_SECONDS):
            if pressed:
                await response.edit_message(embed=embed, view=view, attachments=files)
                return pressed
            return (await response.send_message(embed=embed, view=view, files=files)).message_id

    async def _note(
        self, table: Table, message: int | None, final: bool = False, receipt: str = ""
    ) -> Table:
        noted = await self._run(posting.board_shown, table.board_id, message, final, receipt)
        return noted or table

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
        except Exception:
            self.stuck.add(board)
            raise
        finally:
            self._writing.discard(board)

    def _give_up_or_retry(self, board: BoardId, error: Exception, failed: int) -> None:
        asked_again = self._wanted.pop(board, None) is not None
        if failures.code(error) in failures.CHANNEL_GONE:
            self.stuck.discard(board)
            self._bot.background.start(self._bot.tables.abandon(board.channel))
            return
        failures.report(log, f"The board in channel {board.channel} is behind", error)
        if (failures.passing(error) or asked_again) and failed < len(RETRY_SECONDS):
            wait = max(RETRY_SECONDS[failed], getattr(error, "retry_after", 0))
            retry = partial(self._retry, board, failed + 1)
            self._bot.background.alarm(board, self._bot.casino.clock.now() + wait, retry)

    async def _draw(self, board: BoardId) -> None:
        with self._sending(board) as traffic:
            table = await self._run(saving.load_board, board)
            if table is None:
                return
            # While a response is posting a board, its receipt would be traced too soon.
            for receipt in () if traffic.posting else table.posted.receipts:
                found = await self._courier(table).trace(receipt)
                table = await self._note(table, found, receipt=receipt)
            final = traffic.is_last_word(table)
            if await self._courier(table).edit():
                if final:
                    await self._note(table, table.posted.board, final)
            elif not traffic.posting:  # or else that response draws it again when it ends
                receipt = new_receipt()
                await self._run(posting.expect_board, board, receipt)
                await self._note(table, await self._courier(table).post(receipt), final, receipt)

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
