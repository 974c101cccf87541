"""What each mode of table puts on its board. `SharedLayout` lists what a mode can change."""

from bot.casino.table.model import Mode
from bot.casino.table.modes import EntrantMode, MatchMode, SharedMode, SoloMode, StandingsMode
from bot.render.board.modes.entrant import EntrantLayout
from bot.render.board.modes.match import MatchLayout
from bot.render.board.modes.shared import SharedLayout
from bot.render.board.modes.solo import SoloLayout
from bot.render.board.modes.standings import StandingsLayout
from bot.render.board.view import TableView

LAYOUTS: dict[type[Mode], type[SharedLayout]] = {
    SharedMode: SharedLayout,
    SoloMode: SoloLayout,
    MatchMode: MatchLayout,
    StandingsMode: StandingsLayout,
    EntrantMode: EntrantLayout,
}


def layout_for(view: TableView) -> SharedLayout:
    return LAYOUTS[type(view.mode)](view)
