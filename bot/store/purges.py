"""Deleting all the rows of a server. No call here deletes many."""

from sqlite3 import Connection

from bot.store import erasures

_KEYS = {"rounds": "id", "acts": "id", "restrictions": "guild, hash, kind"}


def begin(db: Connection, guild: int) -> None:
    db.execute("INSERT INTO purges (guild) VALUES (?)", (guild,))


def unfinished(db: Connection) -> list[int]:
    """The servers that are partly deleted."""
    return [guild for (guild,) in db.execute("SELECT guild FROM purges")]


def go_on(db: Connection, guild: int) -> bool:
    """Delete a few more rows. False if there was nothing to do.

    Tables go first and each account goes whole, so that the books balance all the way.
    """
    if guild not in unfinished(db):
        return False
    if erasures.go_on(db, guild) or _delete_some(db, "tables", "id", guild):
        return True
    if someone := db.execute(
        "SELECT user FROM accounts WHERE guild = ?1"
        " UNION ALL SELECT user FROM learners WHERE guild = ?1 LIMIT 1",
        (guild,),
    ).fetchone():
        erasures.begin(db, guild, someone[0])
    elif not any(_delete_some(db, table, key, guild) for table, key in _KEYS.items()):
        db.execute("DELETE FROM servers WHERE guild = ?", (guild,))
        db.execute("DELETE FROM purges WHERE guild = ?", (guild,))
    return True


def _delete_some(db: Connection, table: str, key: str, guild: int) -> int:
    return erasures.delete_some(db, table, key, "guild = ?", (guild,))
