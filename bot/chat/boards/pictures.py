"""Which boards get a picture. Text is quicker, and goes through where a file may not."""

import logging

from bot.casino import Casino
from bot.chat.boards.live_board import Job, LiveBoard
from bot.chat.transport import failures
from bot.language import Language
from bot.render import picture
from bot.render.board.view import TableView

log = logging.getLogger(__name__)

# The bot is busy at this many transactions waiting, or this long a wait for a response.
# The first is enough for a full table of friends who press at once.
BUSY_BACKLOG, BUSY_SECONDS = 12, 0.5
TEXT_ONLY_SECONDS = 600


class BoardPictures:
    def __init__(self, casino: Casino) -> None:
        self._database, self._now = casino.database, casino.clock.steady
        self._text_until: dict[int, float] = {}
        """By server, after Discord has refused it a file."""

    def draw(self, tr: Language, board: LiveBoard, view: TableView, waited: float) -> bytes | None:
        """A board that changes height moves its buttons. So a round that went without a picture
        stays so, and one that has it gives it up only when the bot is twice as busy."""
        if board.pictured is False or not (view.has_picture and self._may_attach(board)):
            return None
        slack = 2 if board.pictured else 1
        board.pictured = False
        if self._database.backlog >= slack * BUSY_BACKLOG or waited >= slack * BUSY_SECONDS:
            return None
        try:
            png = picture.draw(view, tr)
        except Exception:
            log.exception("The picture could not be drawn, so this board goes out as text")
            return None
        board.pictured = True
        return png

    def note_refusal(self, board: LiveBoard, code: int) -> None:
        """Discord refused the board with its picture, and took it without."""
        if code == failures.NO_PERMISSION:
            board.can_attach = False
            return
        now = self._now()
        self._text_until = {guild: at for guild, at in self._text_until.items() if at > now}
        self._text_until[board.table.guild] = now + TEXT_ONLY_SECONDS

    def _may_attach(self, board: LiveBoard) -> bool:
        refused = self._text_until.get(board.table.guild, 0) > self._now()
        # After a failure of any kind, text has the better chance.
        return board.can_attach and not refused and not board.failed_tries[Job.DRAW]
