"""A channel's own settings, and the parents of the threads that share them."""

import json
from sqlite3 import Connection
from typing import Any


def options(db: Connection, channel: int) -> dict[str, Any]:
    """Returns the options that the channel has of its own or, for a thread, those of its parent."""
    row = db.execute(
        "SELECT settings FROM channel_settings"
        " WHERE channel = ifnull((SELECT parent FROM threads WHERE thread = ?1), ?1)",
        (channel,),
    ).fetchone()
    return json.loads(row[0]) if row else {}


def set_options(db: Connection, guild: int, channel: int, values: dict[str, Any]) -> None:
    db.execute("DELETE FROM channel_settings WHERE channel = ?", (channel,))
    if values:
        row = channel, guild, json.dumps(values)
        db.execute("INSERT INTO channel_settings VALUES (?, ?, ?)", row)


def add_thread(db: Connection, guild: int, thread: int, parent: int) -> None:
    db.execute("INSERT OR IGNORE INTO threads VALUES (?, ?, ?)", (thread, guild, parent))


def delete(db: Connection, channel: int) -> None:
    db.execute("DELETE FROM channel_settings WHERE channel = ?", (channel,))
    db.execute("DELETE FROM threads WHERE ? IN (thread, parent)", (channel,))


def delete_threads_without_tables(db: Connection) -> None:
    """The next interaction in such a thread stores its parent again."""
    db.execute("DELETE FROM threads WHERE NOT EXISTS (SELECT 1 FROM tables WHERE channel = thread)")
