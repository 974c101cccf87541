"""Calling off stored tables that can't be read."""

from collections import Counter

from bot.casino.session import Session
from bot.casino.settings import settings_of
from bot.casino.table import formats, transitions
from bot.casino.table.formats import Unreadable
from bot.casino.table.model import Closed, Lobby, Table
from bot.casino.table.transitions import Change
from bot.game import Shoe
from bot.store import accounts, tables


def call_off_unreadable(s: Session, guild: int) -> list[Change]:
    """Whatever the ledger has as staked, and no readable table holds, goes back."""
    lost, unreadable = Counter(accounts.stakes(s.db, guild)), []
    for row in tables.of_guild(s.db, guild):
        try:
            for user, stake in formats.read_table(row).stakes():
                lost[user] -= stake
        except Unreadable:
            unreadable.append(_empty_table(s, row))
    if unreadable:
        for user, stake in (+lost).items():
            unreadable[-1].bank.refund(s, user, stake)
    return [Change((transitions.call_off(s, table, Closed.UNREADABLE),)) for table in unreadable]


def _empty_table(s: Session, row: tables.Row) -> Table:
    settings = settings_of(s, row.guild)
    shoe = Shoe.fresh(settings.rules.decks, s.new_seed())
    place = row.guild, row.channel, row.number
    return Table(row.id, row.version, *place, settings, shoe, Lobby(), owner=row.owner)
