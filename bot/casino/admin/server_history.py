"""A server's history, for its managers. It is too long for a transaction: use `Database.read`."""

import heapq
from collections.abc import Iterator
from itertools import islice
from sqlite3 import Connection

from bot.store import acts
from bot.store.acts import Act as Act
from bot.store.acts import Entry as Entry


def history(db: Connection, guild: int, user: int | None, most: int) -> Iterator[Entry]:
    """Yields up to `most` acts and ledger rows, newest first, while the connection is open."""
    done, rows = acts.of_guild(db, guild, user), acts.ledger(db, guild, user, most)
    return islice(heapq.merge(done, rows, key=lambda entry: entry.at, reverse=True), most)
