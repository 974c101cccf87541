"""Ending a table whose board can't be shown, or whose channel is gone."""

from collections.abc import Container

from bot.casino.events import CallOffReason
from bot.casino.session import Session
from bot.casino.table import queue, storage, transitions
from bot.casino.table.model import Table
from bot.store import evenings, shown_results, tables


def give_up(s: Session, table_id: int, version: int, deal_shown: bool) -> Table | None:
    """Ends a table that has waited too long for a board to show this version."""
    table = storage.load_by_id(s, table_id)
    if table is None or table.version != version or not table.active:
        return None
    return _end_without_board(s, table, deal_shown)


def channel_gone(s: Session, channel: int, never_shown: Container[int] = ()) -> None:
    """`never_shown` has the ids of the tables whose deal no board is known to have shown."""
    for table in storage.load_active_in_channel(s, channel):
        _end_without_board(s, table, deal_shown=table.id not in never_shown)
    tables.delete_channel(s.db, channel)
    evenings.delete_channel(s.db, channel)
    shown_results.delete_channel(s.db, channel)


def _end_without_board(s: Session, table: Table, deal_shown: bool) -> Table:
    """Hands that were shown, and are played for balances, stand and are paid. The rest go back."""
    dealt = table.in_play
    if table.mode.has_own_chips or dealt is None or not (deal_shown or dealt.seats_that_moved):
        return transitions.call_off(s, table, CallOffReason.NOT_SHOWN)
    return transitions.stand_everyone(s, queue.refund_and_clear(s, table))
