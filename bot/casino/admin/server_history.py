"""A server's history, for its managers. It is too long for a transaction: use `Database.read`."""

import heapq
from collections.abc import Iterator
from itertools import islice
from sqlite3 import Connection
from typing import NamedTuple

from bot.store import acts
from bot.store.acts import Act as Act
from bot.store.acts import Entry as Entry

ACTS_SHOWN, ROWS_SHOWN = 5, 8


class History(NamedTuple):
    latest_acts: list[Entry]
    latest_rows: list[Entry]
    entries: Iterator[Entry]
    """Acts and ledger rows together, the newest first, for as long as the connection is open."""


def history(db: Connection, guild: int, user: int | None, most_rows: int) -> History:
    done, rows = list(acts.of_guild(db, guild, user)), acts.ledger(db, guild, user, most_rows)
    latest = list(islice(rows, ROWS_SHOWN))
    entries = heapq.merge(done, latest, rows, key=lambda entry: entry.at, reverse=True)
    return History(done[:ACTS_SHOWN], latest, entries)
