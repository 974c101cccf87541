"""A new season, on its way through a server's accounts."""

from sqlite3 import Connection

from bot.store import accounts


def begin(db: Connection, guild: int, act: int, at: float, chips: int) -> None:
    query = "INSERT INTO resets (guild, act, at, chips) VALUES (?, ?, ?, ?)"
    db.execute(query, (guild, act, at, chips))


def unfinished(db: Connection) -> list[int]:
    """The servers whose reset has accounts left to reach."""
    return [guild for (guild,) in db.execute("SELECT guild FROM resets")]


def go_on(db: Connection, guild: int) -> bool:
    """Reach one more account. False if there was nothing to do."""
    row = db.execute(
        "SELECT user FROM resets JOIN accounts USING (guild)"
        " WHERE guild = ? AND user > last_user ORDER BY user LIMIT 1",
        (guild,),
    ).fetchone()
    if row is None:
        return db.execute("DELETE FROM resets WHERE guild = ?", (guild,)).rowcount > 0
    accounts.apply_reset(db, guild, row[0])
    db.execute("UPDATE resets SET last_user = ? WHERE guild = ?", (row[0], guild))
    return True
