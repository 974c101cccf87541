"""Deleting all the rows of a user. No call here deletes many."""

from sqlite3 import Connection

from bot.store import totals

_ROWS = 50


def begin(db: Connection, guild: int, user: int) -> None:
    """All goes now but the ledger and the seats, which have no bound. Nothing reads those
    without an account, and none may be opened until they are gone."""
    for table in ("accounts", "champions", "learners", "drills"):
        db.execute(f"DELETE FROM {table} WHERE guild = ? AND user = ?", (guild, user))
    totals.delete_user(db, guild, user)
    db.execute("DELETE FROM tables WHERE guild = ? AND owner = ?", (guild, user))
    db.execute("INSERT OR IGNORE INTO erasures (guild, user) VALUES (?, ?)", (guild, user))


def unfinished(db: Connection) -> list[tuple[int, int]]:
    """The server and user of each deleted account that has rows left."""
    return db.execute("SELECT guild, user FROM erasures").fetchall()


def go_on(db: Connection, guild: int) -> bool:
    """Delete a few more rows of a deleted account. False if there was nothing to do."""
    whose = db.execute("SELECT guild, user FROM erasures WHERE guild = ?", (guild,)).fetchone()
    if whose is None:
        return False
    where = "guild = ? AND user = ?"
    if not (
        delete_some(db, "ledger", "id", where, whose)
        or delete_some(db, "round_seats", "guild, number, seat", where, whose)
    ):
        db.execute(f"DELETE FROM erasures WHERE {where}", whose)
    return True


def delete_some(db: Connection, table: str, key: str, where: str, values: tuple[int, ...]) -> int:
    some = f"SELECT {key} FROM {table} WHERE {where} LIMIT {_ROWS}"
    return db.execute(f"DELETE FROM {table} WHERE ({key}) IN ({some})", values).rowcount
