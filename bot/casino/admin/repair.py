"""Calling off stored tables that can't be read."""

from collections import Counter

from bot.casino.session import Session
from bot.casino.table import formats, transitions
from bot.casino.table.formats import Unreadable
from bot.store import accounts, entries, tables


def call_off_unreadable(s: Session, guild: int) -> int:
    """Returns the number of tables called off.

    The chips that the ledger has as staked, and that no readable table holds, are refunded.
    """
    lost, called_off = Counter(accounts.stakes(s.db, guild)), []
    for row in tables.of_guild(s.db, guild):
        try:
            for user, stake in formats.read_table(row).stakes():
                lost[user] -= stake
        except Unreadable:
            entries.delete_tournament(s.db, entries.Key(guild, row.number))
            called_off.append(transitions.call_off_unreadable(s, row))
    damaged_entries = [row for row in entries.tables_of_guild(s.db, guild) if _is_damaged(row)]
    for row in damaged_entries:  # their players can enter afresh
        entries.delete_table(s.db, row)
    if called_off:
        for user, stake in (+lost).items():
            called_off[-1].bank.refund(s, user, stake)
    return len(called_off) + len(damaged_entries)


def _is_damaged(row: tables.Row) -> bool:
    try:
        formats.read_table(row)
    except Unreadable:
        return True
    return False
