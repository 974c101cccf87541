"""Each table's messages in Discord. A table has a row here until nothing is left to send."""

import json
from collections import defaultdict
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import tables


class Row(NamedTuple):
    table_id: int
    message: int | None = None
    pinged_turn: int | None = None
    reminded_turn: int | None = None
    deal_shown: bool = False
    pending_deletes: tuple[int, ...] = ()


class PendingPost(NamedTuple):
    """A post of a new board that Discord has not confirmed. `key` can find its message."""

    key: str
    is_response: bool
    """True if the key is an interaction's token, False if it is the nonce of a channel message."""


def load_all(db: Connection) -> list[tuple[Row, list[PendingPost]]]:
    posts = defaultdict(list)
    query = "SELECT table_id, key, is_response FROM pending_posts"
    for table_id, key, is_response in db.execute(query):
        posts[table_id].append(PendingPost(key, bool(is_response)))
    rows = db.execute(f"SELECT {', '.join(Row._fields)} FROM boards ORDER BY table_id")
    return [(Row._make((*row[:-1], tuple(json.loads(row[-1])))), posts[row[0]]) for row in rows]


def save(db: Connection, row: Row) -> None:
    db.execute(
        "UPDATE boards SET message = ?2, pinged_turn = ?3, reminded_turn = ?4, deal_shown = ?5,"
        " pending_deletes = ?6 WHERE table_id = ?1",
        (*row[:-1], json.dumps(row.pending_deletes)),
    )


def delete(db: Connection, table_id: int) -> None:
    db.execute("DELETE FROM boards WHERE table_id = ?", (table_id,))
    if table := tables.find(db, table_id):
        tables.delete_replaced(db, table.channel, table.owner)


def reuse_message(db: Connection, table_id: int, message: int) -> None:
    """Gives a new table the message of the table before it, and deletes that table's board row."""
    query = (
        "SELECT old.id FROM tables AS new JOIN tables AS old USING (channel, owner)"
        " WHERE new.id = ? AND old.id < new.id ORDER BY old.id DESC LIMIT 1"
    )
    for (old,) in db.execute(query, (table_id,)).fetchall():
        delete(db, old)
    save(db, Row(table_id, message))


def add_post(db: Connection, table_id: int, post: PendingPost) -> None:
    db.execute(
        "INSERT OR IGNORE INTO pending_posts SELECT table_id, ?, ? FROM boards WHERE table_id = ?",
        (*post, table_id),
    )


def delete_posts(db: Connection, table_id: int, posts: Iterable[PendingPost]) -> None:
    db.executemany(
        "DELETE FROM pending_posts WHERE table_id = ? AND key = ?",
        [(table_id, post.key) for post in posts],
    )
