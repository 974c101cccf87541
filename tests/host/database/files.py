"""Database files for the host's tests, and ways to compare them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.casino import Casino
from bot.casino.accounts import chips
from bot.store import Database
from bot.store.file import files
from tests.host.hosting import ROOT
from tools.keep_format import ALICE, BOB, CAROL

NEWEST = len(files.migrations())
# Set-up for `after`. With one more migration, even a file in today's format needs an upgrade.
NEXT_RELEASE = """
from bot.store.file import files
scripts = [*files.migrations(), "CREATE TABLE next_release (x)"]
files.migrations = lambda: scripts
"""


def in_format(number, path):
    """A copy of the file that the release of that format wrote, with a hand in progress."""
    return Path(shutil.copyfile(ROOT / f"tests/store/data/format-{number}.sqlite", path))


async def with_players(path, number=2):
    """A new database, as a stopped bot leaves it."""
    async with Database.open(path) as database:
        for request in (ALICE, BOB, CAROL)[:number]:
            await Casino(database).run(chips.count, request)
    return path


def log_of(database):
    return Path(f"{database}-wal")


def contents(folder):
    """The bytes of each file in a folder. A folder inside it counts by its name."""
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


def dump(path):
    """The format, the schema and every row, with any log applied."""
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        rows = [line for line in db.iterdump() if "commit_stamp" not in line]
        return files.version(db), rows
