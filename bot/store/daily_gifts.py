"""When a player collected their daily chips, as the ledger has it."""

from sqlite3 import Connection

from bot.store.accounts import LedgerReason


def last_paid_at(db: Connection, guild: int, user: int) -> float | None:
    """This reads all of the user's ledger rows since that gift, so use it only for a recent one."""
    row = db.execute(
        "SELECT at FROM ledger WHERE guild = ? AND user = ? AND reason = ?"
        " ORDER BY id DESC LIMIT 1",
        (guild, user, LedgerReason.DAILY.value),
    ).fetchone()
    return row[0] if row else None
