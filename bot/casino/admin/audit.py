"""Checks that the balances, the ledger and the stakes on the tables agree."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from bot.casino.table import formats
from bot.store import accounts, tables
from bot.store.file import snapshots


class Audit(NamedTuple):
    accounts: int
    problems: list[str]


def audit(path: Path) -> Audit:
    """Raises `StoreError` if the file itself is damaged. It is safe to call while a bot runs."""
    with snapshots.snapshot(path) as db:
        entries = accounts.with_ledger_totals(db)
        rows = tables.active(db)
    on_tables: Counter[tuple[int, int]] = Counter()
    problems = []
    for row in rows:
        try:
            table = formats.read_table(row)
        except formats.Unreadable as error:
            problems.append(f"A table can't be read: {error}.")
            continue
        for user, stake in table.stakes():
            on_tables[table.guild, user] += stake
    for entry in entries:
        who = f"User {entry.user} in server {entry.guild}"
        held = on_tables.pop((entry.guild, entry.user), 0)
        if entry.balance != entry.ledger_balance:
            problems.append(
                f"{who} has a balance of {entry.balance}; the ledger says {entry.ledger_balance}."
            )
        if not entry.staked == entry.ledger_staked == held:
            problems.append(
                f"{who} has {entry.staked} staked; the ledger says {entry.ledger_staked}, "
                f"and the tables hold {held}."
            )
    for (guild, user), held in on_tables.items():
        problems.append(f"User {user} in server {guild} has {held} on a table, and no account.")
    return Audit(len(entries), problems)
