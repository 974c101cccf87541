"""Deleting a player's rows, or a server's. docs/privacy.md lists what these rows hold."""

from sqlite3 import Connection

_ROWS_OF_A_USER = (
    "accounts",
    "ledger",
    "round_seats",
    "habits",
    "champions",
    "learners",
    "drills",
    "evening_results",
)
_USERS_A_BATCH = 50
_ROWS_A_BATCH = 1000


def delete_user(db: Connection, guild: int, user: int) -> None:
    for table in (*_ROWS_OF_A_USER, "totals INDEXED BY totals_by_user"):
        db.execute(f"DELETE FROM {table} WHERE guild = ? AND user = ?", (guild, user))
    for table in ("tables", "shown_results"):
        db.execute(f"DELETE FROM {table} WHERE guild = ? AND owner = ?", (guild, user))


def partly_deleted_server(db: Connection) -> int | None:
    row = db.execute("SELECT guild FROM purges").fetchone()
    return row[0] if row else None


def delete_part_of_server(db: Connection, guild: int) -> None:
    """Deletes one batch of the server's rows. Call it until the server's own row is gone.

    Tables are deleted first, and each account together with its ledger rows, so the ledger
    balances after every batch.
    """
    db.execute("INSERT OR IGNORE INTO purges (guild) VALUES (?)", (guild,))
    if _delete_batch(db, "tables", guild):
        return
    users = db.execute(
        "SELECT user FROM accounts WHERE guild = ?1"
        " UNION ALL SELECT user FROM learners WHERE guild = ?1 LIMIT ?2",
        (guild, _USERS_A_BATCH),
    ).fetchall()
    for (user,) in users:
        delete_user(db, guild, user)
    if users or _delete_batch(db, "rounds", guild) or _delete_batch(db, "acts", guild):
        return
    for table in (
        "entries",
        "forgotten_entries",
        "shown_results",
        "restrictions",
        "channel_settings",
        "threads",
        "servers",
        "purges",
    ):
        db.execute(f"DELETE FROM {table} WHERE guild = ?", (guild,))


def _delete_batch(db: Connection, table: str, guild: int) -> int:
    batch = f"SELECT id FROM {table} WHERE guild = ? LIMIT {_ROWS_A_BATCH}"
    return db.execute(f"DELETE FROM {table} WHERE id IN ({batch})", (guild,)).rowcount
