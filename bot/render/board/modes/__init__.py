"""What each mode of table puts on its board. `SharedBoard` lists what a mode can change."""

from bot.casino.table.model import Mode
from bot.casino.table.modes import MatchMode, SharedMode, SoloMode
from bot.render.board.modes.match import MatchBoard
from bot.render.board.modes.shared import SharedBoard
from bot.render.board.modes.solo import SoloBoard
from bot.render.board.view import TableView

BOARDS: dict[type[Mode], type[SharedBoard]] = {
    SharedMode: SharedBoard,
    SoloMode: SoloBoard,
    MatchMode: MatchBoard,
}


def board_for(view: TableView) -> SharedBoard:
    return BOARDS[type(view.mode)](view)
