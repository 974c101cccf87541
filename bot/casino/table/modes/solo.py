"""One player's own table. It is a shared table that nobody else may join, so it deals at once."""

from dataclasses import dataclass

from bot.casino.table.model import Table
from bot.casino.table.modes.shared import SharedMode
from bot.casino.table.phases import Lobby


@dataclass(frozen=True, slots=True)
class SoloMode(SharedMode):
    user: int

    @property
    def owner(self) -> int:
        return self.user

    def everyone_is_in(self, table: Table, lobby: Lobby) -> bool:
        return True
