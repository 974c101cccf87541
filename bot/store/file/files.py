"""The database's format: refusing a bad file, and bringing a good one up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import resources
from pathlib import Path

from bot.store.file import lock, old_tables, wal
from bot.store.file.errors import StoreError, Unusable, damaged, explained
from bot.store.file.wal import View

APPLICATION_ID = int.from_bytes(b"BJ21", "big")
# Checking every page of a larger file would make start-up grow with the history.
WHOLE_CHECK_BYTES = 16 * 2**20
_NEEDED_FOR_PLAY = ("servers", "accounts")
HEADER_BYTES = 100


def safe_view(path: Path) -> View:
    """Returns a view that ignores the write-ahead log if that belongs to another database.

    A running bot has already set any such log aside.
    """
    with explained(path):
        return View.FILE_ONLY if not lock.is_held(path) and wal.is_foreign(path) else View.WITH_LOG


@contextmanager
def reading(path: Path, view: View) -> Iterator[sqlite3.Connection]:
    """Yields a read-only connection. Raises `StoreError` if this version can't use the file."""
    with explained(path):
        if not path.is_file():
            raise StoreError(f"There is no database at {path}. Set BLACKJACK_DB to its path.")
        # SQLite would take a file of one byte for an empty database, and write over it.
        if 0 < path.stat().st_size < HEADER_BYTES:
            raise damaged(path, "it is too short")
    with explained(path), closing(view.connect(path)) as db:
        owner = db.execute("PRAGMA application_id").fetchone()[0]
        in_use = owner or version(db) or db.execute("SELECT 1 FROM sqlite_master").fetchall()
        if in_use and owner != APPLICATION_ID:
            raise Unusable(
                f"{path} belongs to another program", "Set BLACKJACK_DB to another path."
            )
        if version(db) > len(migrations()):
            raise Unusable(
                f"{path} was written by a newer blackjack-bot",
                "Upgrade the bot, or restore the copy that was made before the upgrade.",
            )
        yield db


def quick_check(db: sqlite3.Connection, path: Path) -> None:
    """Checks all of a small file, but in a large one only the tables that every move needs."""
    small = path.stat().st_size <= WHOLE_CHECK_BYTES
    for scope in [""] if small else [f"({table})" for table in _NEEDED_FOR_PLAY]:
        verdict = db.execute(f"PRAGMA quick_check{scope}").fetchall()[0][0]
        if verdict != "ok":
            raise damaged(path, verdict[:120])


def full_check(db: sqlite3.Connection, path: Path) -> None:
    """Checks every page, and that the file holds a database at all."""
    verdict = db.execute("PRAGMA integrity_check(1)").fetchall()[0][0]
    if verdict != "ok":
        raise damaged(path, verdict)
    if not version(db):
        raise Unusable(f"{path} is empty", "Set BLACKJACK_DB to the bot's database.")


def version(db: sqlite3.Connection) -> int:
    """Returns the file's format, which is the number of migrations that it has had."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrations() -> list[str]:
    folder = resources.files("bot.store") / "migrations"
    scripts = sorted((f for f in folder.iterdir() if f.name.endswith(".sql")), key=lambda f: f.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def prepare(db: sqlite3.Connection) -> None:
    """Sets up a connection for writing, and applies the pending migrations."""
    if db.execute("PRAGMA journal_mode").fetchall() != [("wal",)]:
        # A crash during the switch must leave no journal file: `reading` couldn't read past it.
        db.executescript("PRAGMA journal_mode = MEMORY")
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
    # On macOS, a plain sync leaves the commit in the drive's cache.
    db.executescript("PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON")
    # What a player asks us to forget is overwritten, not just marked as free.
    db.executescript("PRAGMA secure_delete = ON")
    db.executescript("PRAGMA cache_size = -4096")  # KiB: enough for a big server's rankings
    # Checkpoint first, so that one log never holds both an older version's moves and a migration.
    wal.checkpoint(db)
    migrate(db)
    # Checkpoint again, to give the file a stamp that no earlier copy has. This run's log can then
    # never be mistaken for the log of such a copy.
    wal.checkpoint(db)


def migrate(db: sqlite3.Connection) -> None:
    """Applies the pending migrations in one transaction, so a crash leaves no format in between.

    It writes even with nothing to migrate, so that a read-only file is detected at start-up.
    """
    db.create_function("table_in_format_3", 2, old_tables.to_format_3)
    scripts = migrations()
    statements = [
        "BEGIN IMMEDIATE",
        *scripts[version(db) :],
        f"PRAGMA user_version = {len(scripts)}",
        f"PRAGMA application_id = {APPLICATION_ID}",
        wal.CREATE_STAMP,
        wal.STAMP,
        "COMMIT",
    ]
    db.executescript("\n;".join(statements))
