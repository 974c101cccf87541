"""The ways in which a table can be played. `Mode`, in `model.py`, lists what each must decide."""

from bot.casino.table.modes.match import MatchMode
from bot.casino.table.modes.shared import SharedMode
from bot.casino.table.modes.solo import SoloMode

AnyMode = SharedMode | SoloMode | MatchMode
"""Every mode that a stored table can have."""

__all__ = ["AnyMode", "MatchMode", "SharedMode", "SoloMode"]
