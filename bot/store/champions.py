"""The top players of each season that has ended."""

from collections.abc import Iterable
from sqlite3 import Connection

from bot.store.totals import Place


def add(db: Connection, guild: int, season: int, places: Iterable[Place]) -> None:
    db.executemany(
        "INSERT INTO champions (guild, season, user, rank, net) VALUES (?, ?, ?, ?, ?)",
        [(guild, season, place.user, place.rank, place.value) for place in places],
    )


def latest(db: Connection, guild: int, seasons: int) -> dict[int, list[Place]]:
    """By season, from the newest."""
    found: dict[int, list[Place]] = {}
    for season, *place in db.execute(
        """
        SELECT season, rank, user, name, username, net
        FROM champions JOIN accounts USING (guild, user)
        WHERE guild = ?1 AND season IN (
            SELECT DISTINCT season FROM champions WHERE guild = ?1 ORDER BY season DESC LIMIT ?2
        ) ORDER BY season DESC, rank
        """,
        (guild, seasons),
    ):
        found.setdefault(season, []).append(Place(*place))
    return found


def delete_user(db: Connection, guild: int, user: int) -> None:
    db.execute("DELETE FROM champions WHERE guild = ? AND user = ?", (guild, user))
