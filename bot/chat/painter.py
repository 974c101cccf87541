"""Draws pictures off the event loop, and gives up a picture rather than keep a player waiting."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from bot.language import Language
from bot.render import picture
from bot.render.view import TableView
from bot.store import Database

log = logging.getLogger(__name__)

# Pictures and transactions waiting: enough for a full table of friends who press at once.
LONGEST_QUEUE = 7


class Painter:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._thread = ThreadPoolExecutor(1, "painter")
        self._queued = 0

    async def warm_up(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, picture.warm_up)

    async def paint(self, tr: Language, view: TableView, patience: int = 1) -> bytes | None:
        """None if the queue is too long. `patience` multiplies what counts as too long."""
        if self._queued + self._database.backlog >= LONGEST_QUEUE * patience:
            return None
        self._queued += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._thread, picture.draw, view, tr
            )
        except Exception:
            log.exception("The picture could not be drawn, so this board goes out as text")
            return None
        finally:
            self._queued -= 1

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
