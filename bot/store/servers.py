"""A server's settings, round counter and season, and when it removed the bot."""

import json
from sqlite3 import Connection
from typing import Any


def options(db: Connection, guild: int) -> dict[str, Any]:
    row = db.execute("SELECT settings FROM servers WHERE guild = ?", (guild,)).fetchone()
    return json.loads(row[0]) if row else {}


def ensure(db: Connection, guild: int) -> None:
    db.execute("INSERT OR IGNORE INTO servers (guild) VALUES (?)", (guild,))


def set_options(db: Connection, guild: int, values: dict[str, Any]) -> None:
    ensure(db, guild)
    db.execute("UPDATE servers SET settings = ? WHERE guild = ?", (json.dumps(values), guild))


def languages(db: Connection) -> list[tuple[int, str | None, str | None]]:
    """Returns (server, chosen language, Discord locale) for each server that has either."""
    return db.execute(
        "SELECT guild, CASE WHEN json_valid(settings) THEN json_extract(settings, '$.language') END"
        " AS language, locale FROM servers WHERE coalesce(language, locale) IS NOT NULL"
    ).fetchall()


def set_locale(db: Connection, guild: int, locale: str) -> None:
    ensure(db, guild)
    db.execute("UPDATE servers SET locale = ? WHERE guild = ?", (locale, guild))


def next_round(db: Connection, guild: int) -> int:
    ensure(db, guild)
    db.execute("UPDATE servers SET last_round = last_round + 1 WHERE guild = ?", (guild,))
    return int(db.execute("SELECT last_round FROM servers WHERE guild = ?", (guild,)).fetchone()[0])


def season(db: Connection, guild: int) -> int:
    row = db.execute("SELECT season FROM servers WHERE guild = ?", (guild,)).fetchone()
    return int(row[0]) if row else 1


def next_season(db: Connection, guild: int, at: float) -> None:
    ensure(db, guild)
    db.execute("UPDATE servers SET season = season + 1, reset_at = ? WHERE guild = ?", (at, guild))


def reset_at(db: Connection, guild: int) -> float | None:
    """Returns when the current season began, or None during the first season."""
    row = db.execute("SELECT reset_at FROM servers WHERE guild = ?", (guild,)).fetchone()
    return row[0] if row else None


def removals(db: Connection) -> dict[int, float | None]:
    """Returns when each known server removed the bot, or None for one that still has it."""
    return dict(db.execute("SELECT guild, removed_at FROM servers"))


def removed_before(db: Connection, moment: float) -> int | None:
    row = db.execute(
        "SELECT guild FROM servers WHERE removed_at <= ? LIMIT 1", (moment,)
    ).fetchone()
    return row[0] if row else None


def set_removed(db: Connection, guild: int, at: float | None) -> None:
    db.execute("UPDATE servers SET removed_at = ? WHERE guild = ?", (at, guild))
