"""The ways in which a table can be played. `Mode`, in `model.py`, lists what each must decide."""

from bot.casino.table.modes.match import MatchMode
from bot.casino.table.modes.shared import SharedMode
from bot.casino.table.modes.solo import SoloMode
from bot.casino.table.modes.tournament import EntrantMode, StandingsMode

AnyMode = SharedMode | SoloMode | MatchMode | StandingsMode | EntrantMode
"""Every mode that a stored table can have."""

__all__ = ["AnyMode", "EntrantMode", "MatchMode", "SharedMode", "SoloMode", "StandingsMode"]
