"""What each player won in each round of a channel's evening. The rows go when the evening ends."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple


class Row(NamedTuple):
    round: int
    """Counted from the start of the evening."""
    user: int
    net: int
    feat: str | None = None
    """What the round's highlight was, if it was about this player."""
    figure: int = 0


_COLUMNS = ", ".join(Row._fields)


def add(db: Connection, guild: int, channel: int, results: Iterable[Row]) -> None:
    db.executemany(
        f"INSERT INTO evening_results (guild, channel, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(guild, channel, *result) for result in results],
    )


def rounds(db: Connection, channel: int) -> int:
    query = "SELECT max(round) FROM evening_results WHERE channel = ?"
    return db.execute(query, (channel,)).fetchone()[0] or 0


def nets(db: Connection, channel: int) -> dict[int, int]:
    """Returns what each user has won or lost so far."""
    query = "SELECT user, sum(net) FROM evening_results WHERE channel = ? GROUP BY user"
    return dict(db.execute(query, (channel,)))


def results(db: Connection, channel: int) -> list[Row]:
    query = f"SELECT {_COLUMNS} FROM evening_results WHERE channel = ? ORDER BY round"
    return [Row(*row) for row in db.execute(query, (channel,))]


def names(db: Connection, channel: int) -> list[tuple[int, str, str]]:
    """Returns each player's id, display name and username."""
    query = (
        "SELECT DISTINCT user, name, username"
        " FROM evening_results JOIN accounts USING (guild, user) WHERE channel = ?"
    )
    return db.execute(query, (channel,)).fetchall()


def channels(db: Connection) -> list[int]:
    return [channel for (channel,) in db.execute("SELECT DISTINCT channel FROM evening_results")]


def delete_channel(db: Connection, channel: int) -> None:
    db.execute("DELETE FROM evening_results WHERE channel = ?", (channel,))


def delete_server(db: Connection, guild: int) -> None:
    db.execute("DELETE FROM evening_results WHERE guild = ?", (guild,))
