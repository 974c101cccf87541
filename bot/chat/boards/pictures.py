"""Decides whether a board gets its picture. Text is quicker, and gets through where files can't."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from bot.casino import Casino
from bot.chat.transport import failures
from bot.language import Language
from bot.render import picture
from bot.render.board.view import TableView

log = logging.getLogger(__name__)

# The bot counts as busy with this many transactions or pictures waiting, or after this long a wait
# to respond. A higher backlog would keep more pictures under load, but make every answer slower.
BUSY_BACKLOG, BUSY_SECONDS = 24, 0.5
TEXT_ONLY_SECONDS = 600
MOST_CANVASES = 8
"""How many painted pictures may wait to be encoded. Each holds a quarter of a MiB until then."""


@dataclass
class PictureState:
    """What one board's earlier calls say about its next picture."""

    guild: int
    can_attach: bool = True
    had_picture: bool | None = None
    """None until the board has first been drawn with or without one."""
    last_call_failed: bool = False


class Pictures:
    def __init__(self, casino: Casino) -> None:
        self._database, self._now = casino.database, casino.clock.steady
        self._text_until: dict[int, float] = {}
        """For each server where Discord has refused a file, when to try one again."""
        # Encoding is half of a picture's cost. zlib releases Python's lock, so on a thread of its
        # own that half runs on a second core.
        self._encoder = ThreadPoolExecutor(1, "pictures")
        self._canvases = asyncio.Semaphore(MOST_CANVASES)
        self._unfinished = 0
        """How many pictures have been asked for, and are not yet encoded."""

    async def draw(
        self, tr: Language, view: TableView, state: PictureState, waited: float
    ) -> bytes | None:
        """Returns the picture, or None if the board should go out as text.

        A board that changes height moves its buttons. So a round that went without a picture
        stays so, and one that has a picture gives it up only when the bot is twice as busy.
        """
        if state.had_picture is False or not (
            picture.has_picture(view) and self._may_attach(state)
        ):
            return None
        slack = 2 if state.had_picture else 1
        backlog = max(self._database.backlog, self._unfinished)
        if backlog >= slack * BUSY_BACKLOG or waited >= slack * BUSY_SECONDS:
            state.had_picture = False
            return None
        state.had_picture = True
        self._unfinished += 1
        try:
            async with self._canvases:
                canvas = picture.paint(view, tr)
                return await asyncio.get_running_loop().run_in_executor(self._encoder, canvas.png)
        except Exception:
            log.exception("The picture could not be drawn, so this board goes out as text")
            state.had_picture = False
            return None
        finally:
            self._unfinished -= 1

    def close(self) -> None:
        self._encoder.shutdown(cancel_futures=True)

    def note_refusal(self, state: PictureState, code: int) -> None:
        """Call this when Discord has refused a board with its picture, and taken it without."""
        if code == failures.NO_PERMISSION:
            state.can_attach = False
            return
        now = self._now()
        self._text_until = {guild: at for guild, at in self._text_until.items() if at > now}
        self._text_until[state.guild] = now + TEXT_ONLY_SECONDS

    def _may_attach(self, state: PictureState) -> bool:
        refused = self._text_until.get(state.guild, 0) > self._now()
        return state.can_attach and not (refused or state.last_call_failed)
