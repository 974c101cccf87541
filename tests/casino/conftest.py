import sqlite3
from contextlib import closing

import pytest

from bot.store.file import files


@pytest.fixture
def db(tmp_path):
    """A real file without the wait for the disk, for tests of thousands of moves."""
    with closing(sqlite3.connect(tmp_path / "blackjack.db", isolation_level=None)) as connection:
        files.prepare(connection)
        connection.execute("PRAGMA synchronous = OFF")
        yield connection
