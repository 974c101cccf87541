"""Loading and saving the private tables of a tournament.

They are stored with their entries, apart from all other tables. There may be thousands, and a hand
may stay open for days, so code that loads all of a server's tables must not load these too.
"""

from dataclasses import dataclass

from bot.casino.events import Event
from bot.casino.session import Session
from bot.casino.table import formats
from bot.casino.table.model import Table
from bot.casino.table.modes import EntrantMode
from bot.store import entries, tables


@dataclass(frozen=True, slots=True)
class ScoresChanged(Event):
    """The standings of the channel's tournament may be out of date."""

    channel: int


def load(s: Session, key: entries.Key, user: int) -> Table | None:
    row = entries.table_of(s.db, key, user)
    return row and formats.read_table(row)


def save(s: Session, table: Table, row: tables.Row) -> None:
    mode = table.mode
    assert isinstance(mode, EntrantMode)
    entries.save(s.db, mode.number, row, mode.score, mode.hands_left, table.in_play is not None)
    if not table.in_play:
        s.emit(ScoresChanged(table.channel))
