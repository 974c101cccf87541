"""One player's own table. It is a shared table that nobody else may join, so it deals at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from bot.casino.session import Session
from bot.casino.table.dealt_round import DealtRound
from bot.casino.table.highlights import Highlight
from bot.casino.table.model import Table
from bot.casino.table.modes.shared import SharedMode, streaks
from bot.casino.table.phases import Lobby, Paid


@dataclass(frozen=True, slots=True)
class SoloMode(SharedMode):
    shows_dealers_turn: ClassVar[bool] = False

    user: int
    preferred: bool = False
    """True until the user joins the channel's own table. Meanwhile `/blackjack` deals them solo."""

    @property
    def owner(self) -> int:
        return self.user

    def everyone_is_in(self, table: Table, lobby: Lobby) -> bool:
        return True

    def highlights(self, s: Session, table: Table, dealt: DealtRound) -> Iterator[Highlight]:
        return streaks(s, table, dealt)

    def note_result(self, s: Session, table: Table, paid: Paid) -> None:
        """Does nothing, because a solo round is no part of the channel's evening."""
