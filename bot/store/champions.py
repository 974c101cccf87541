"""The top players of each season that has ended."""

from collections.abc import Iterable
from sqlite3 import Connection

from bot.store.rankings import Place
from bot.store.restrictions import BANNED


def add(db: Connection, guild: int, season: int, places: Iterable[Place]) -> None:
    db.executemany(
        "INSERT INTO champions (guild, season, user, rank, net) VALUES (?, ?, ?, ?, ?)",
        [(guild, season, place.user, place.rank, place.value) for place in places],
    )


def latest(db: Connection, guild: int, seasons: int, now: float) -> dict[int, list[Place]]:
    """Returns each recent season's champions, newest first. Leaves out those banned at `now`."""
    found: dict[int, list[Place]] = {}
    for season, *place in db.execute(
        f"""
        SELECT season, rank, user, name, username, net
        FROM champions JOIN accounts USING (guild, user)
        WHERE guild = :guild AND user NOT IN ({BANNED}) AND season IN (
            SELECT DISTINCT season FROM champions WHERE guild = :guild
            ORDER BY season DESC LIMIT :seasons
        ) ORDER BY season DESC, rank
        """,
        {"guild": guild, "seasons": seasons, "now": now},
    ):
        found.setdefault(season, []).append(Place(*place))
    return found
