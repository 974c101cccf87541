"""The ways in which a table can be played. `Mode`, in `model.py`, lists what each must decide."""

from datetime import datetime

from bot.casino.table.modes.match import MatchMode
from bot.casino.table.modes.shared import SharedMode
from bot.casino.table.modes.solo import SoloMode
from bot.casino.table.modes.tournament import EntrantMode, StandingsMode
from bot.casino.table.window import Window
from bot.match.tournament import Terms
from bot.store.tables import HOUSE

AnyMode = SharedMode | SoloMode | MatchMode | StandingsMode | EntrantMode
"""Every mode that a stored table can have."""

__all__ = [
    "AnyMode",
    "EntrantMode",
    "MatchMode",
    "SharedMode",
    "SoloMode",
    "StandingsMode",
    "stand_in_for",
]


def stand_in_for(owner: int | None) -> AnyMode:
    """Returns a mode for a damaged table, of which only the owner is known."""
    if owner == HOUSE:
        return StandingsMode(Terms(), Window(datetime.min, 0, 0))
    return SharedMode() if owner is None else SoloMode(owner)
