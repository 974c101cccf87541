"""Loading and saving tables. Each load raises `formats.Unreadable` if its table is damaged."""

from dataclasses import dataclass, replace

from bot.casino.events import Event
from bot.casino.players import Caller
from bot.casino.session import Session
from bot.casino.settings import LONGEST_TURN
from bot.casino.table import dealers_turn, entrants_tables, formats, moves, records
from bot.casino.table.countdown import EXPECTED_BACK_SECONDS, stretched
from bot.casino.table.dealt_round import DealtRound
from bot.casino.table.model import Table
from bot.casino.table.modes import EntrantMode, StandingsMode
from bot.casino.table.phases import Ended, Result, Summary
from bot.casino.table.seats import Lineup
from bot.game import Move
from bot.store import entries, rounds, tables

CACHED_TABLES = 2048

_last_saved: dict[tuple[int, int | None], tuple[tables.Row, Table]] = {}
"""The row last written for each channel and owner, with its table. It saves replaying a round."""


@dataclass(frozen=True, slots=True)
class TableOpened(Event):
    table_id: int


@dataclass(frozen=True, slots=True)
class TableSaved(Event):
    """All that is needed to draw a table's board."""

    table: Table
    available_moves: tuple[Move, ...]
    """The moves whose buttons are enabled. They depend on balances, which a table doesn't hold."""

    @staticmethod
    def of(s: Session, table: Table) -> "TableSaved":
        return TableSaved(table, moves.available(s, table))


def load(s: Session, channel: int, owner: int | None = None) -> Table | None:
    """Returns the channel's own newest table or, with an owner, that user's newest solo table."""
    row = tables.newest(s.db, channel, owner)
    return row and _without_expired_lineup(s, _read(row))


def load_for(s: Session, caller: Caller) -> Table | None:
    """Returns the caller's solo table while it has cards on it, and else the channel's table.

    `Boards.for_player` chooses among the open boards by the same rule.
    """
    own = load(s, caller.channel, caller.player.id)
    return own if own and own.in_play else load(s, caller.channel)


def load_by_id(s: Session, table_id: int) -> Table | None:
    row = tables.find(s.db, table_id)
    return row and _read(row)


def load_by_number(s: Session, channel: int, number: int) -> Table | None:
    """Returns the table of that round, and never a summary that shares its number."""
    found = map(_read, tables.numbered(s.db, channel, number))
    return next((table for table in found if not isinstance(table.phase, Summary)), None)


def load_entrants_table(s: Session, caller: Caller) -> Table | None:
    """Returns the caller's table in the channel's tournament, while that is open."""
    public = load(s, caller.channel, tables.HOUSE)
    if public and isinstance(public.mode, StandingsMode) and s.now < public.mode.window.closes_at:
        return entrants_tables.load(s, entries.Key(public.guild, public.number), caller.player.id)
    return None


def load_unfinished_entry(s: Session, caller: Caller) -> Table | None:
    """Returns the caller's table in the channel's open tournament, if they have hands left."""
    own = load_entrants_table(s, caller)
    return own if own and isinstance(own.mode, EntrantMode) and own.mode.hands_left else None


def load_mentioning(s: Session, guild: int, user: int) -> list[Table]:
    return [_read(row) for row in tables.mentioning(s.db, guild, user)]


def load_active(s: Session, guild: int) -> list[Table]:
    return [_read(row) for row in tables.active_in_guild(s.db, guild)]


def load_active_in_channel(s: Session, channel: int) -> list[Table]:
    """The channel's own table comes first."""
    return [_read(row) for row in tables.active_in_channel(s.db, channel)]


def load_recent(s: Session, guild: int) -> list[Table]:
    """Returns the tables that are active, or that ended so lately that seats may be held.

    Nobody waits for the seat at a solo table, so only a channel's own is looked for further back.
    """
    # The margin is for the dealer's turn, which is shown after the table has ended.
    held = 2 * EXPECTED_BACK_SECONDS
    rows = tables.recent_in_guild(s.db, guild, s.now - stretched(held, LONGEST_TURN), s.now - held)
    return [_without_expired_lineup(s, _read(row)) for row in rows]


def load_unfinished(s: Session, guild: int) -> list[Table]:
    """Returns the tables that are active, or whose kept seats a press could still bring back."""
    return [table for table in load_recent(s, guild) if table.active or table.lineup.kept_seats]


def channel_of_stake(s: Session, guild: int, user: int) -> int | None:
    """Returns a channel where the user has a bet or a hand, so that a refusal can name it."""
    for table in load_active(s, guild):
        if table.seat_in_play(user) or user in dict(table.stakes()):
            return table.channel
    return None


def add(s: Session, table: Table) -> Table:
    """Stores a new table, and returns it with the id that it was given."""
    if table.mode.is_private:
        return save(s, table)
    table = replace(table, id=tables.add(s.db, _row_of(table)))
    s.emit(TableOpened(table.id))
    return table


def save(s: Session, table: Table) -> Table:
    row = _row_of(table)
    if table.mode.is_private:
        entrants_tables.save(s, table, row)
        s.emit(TableSaved.of(s, table))
        return table
    tables.save(s.db, row, s.now, table.phase.ended_at if isinstance(table.phase, Ended) else None)
    s.emit(TableSaved.of(s, table))
    _last_saved.pop((row.channel, row.owner), None)
    _last_saved[row.channel, row.owner] = row, table
    if len(_last_saved) > CACHED_TABLES:
        del _last_saved[next(iter(_last_saved))]
    return table


def record_round(s: Session, table: Table, dealt: DealtRound) -> None:
    row = records.write_round(table, dealt, s.now)
    rounds.add(s.db, row, [seat.player.id for seat in dealt.seats])


def _row_of(table: Table) -> tables.Row:
    place = table.guild, table.channel, table.mode.owner, table.number
    return tables.Row(table.id, table.version, *place, formats.write_table(table))


def _read(row: tables.Row) -> Table:
    """The cache is used only for the very same row, since a rollback may have undone a save."""
    cached = _last_saved.get((row.channel, row.owner))
    return cached[1] if cached and cached[0] == row else formats.read_table(row)


def _without_expired_lineup(s: Session, table: Table) -> Table:
    """Seats are held from when the result is shown, which is after the dealer's turn."""
    if not isinstance(table.phase, Result):
        return table
    delay = len(dealers_turn.frames_of(table)) * dealers_turn.SECONDS_A_FRAME
    held = stretched(EXPECTED_BACK_SECONDS, table.settings.turn_seconds)
    is_expired = s.now - table.phase.ended_at - delay > held
    return table.with_lineup(Lineup()) if is_expired else table
