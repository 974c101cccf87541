"""The database as a file: claiming it, refusing a bad one, and bringing it up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import resources
from pathlib import Path

APPLICATION_ID = int.from_bytes(b"BJ21", "big")
# Checking every page of a larger file would make start-up grow with the history.
WHOLE_CHECK_BYTES = 16 * 2**20
_NEEDED_FOR_PLAY = ("servers", "accounts")


class StoreError(Exception):
    """The file can't be used. The message tells the host why, and what to do."""


def error_code(error: sqlite3.Error) -> int:
    """SQLite's primary result code, without the extension."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def damaged(path: Path, detail: object) -> StoreError:
    return StoreError(
        f"{path} is damaged or is not a database ({' '.join(str(detail).split())}). It was left "
        "as it is. Restore a backup, or move it away to start afresh."
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into a line for the host."""
    try:
        yield
    except sqlite3.Error as error:
        match error_code(error):
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                raise damaged(path, error) from error
            case sqlite3.SQLITE_BUSY:
                advice = "Close the program that has it open."
            case _:
                advice = (
                    "Check that its folder exists, is writable and has space, "
                    "or set BLACKJACK_DB to another path."
                )
        raise StoreError(f"Can't use the database {path} ({error}). {advice}") from error


@contextmanager
def claim(path: Path) -> Iterator[None]:
    """Keep a second bot out, with a lock that the system frees however this process ends."""
    with explained(path), closing(sqlite3.connect(f"{path.resolve()}-lock", timeout=0)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error_code(error) != sqlite3.SQLITE_BUSY:
                raise
            raise StoreError(
                f"Another blackjack-bot is already running on {path}. Stop that one first."
            ) from None
        yield


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A read-only connection to a file that this version understands."""
    if not path.is_file():
        raise StoreError(f"There is no database at {path}. Set BLACKJACK_DB to its path.")
    uri = f"{path.resolve().as_uri()}?mode=ro"
    with explained(path), closing(sqlite3.connect(uri, uri=True, isolation_level=None)) as db:
        owner = db.execute("PRAGMA application_id").fetchone()[0]
        if owner != APPLICATION_ID and db.execute("SELECT 1 FROM sqlite_master").fetchall():
            raise StoreError(
                f"{path} belongs to another program, and was left as it is. "
                "Set BLACKJACK_DB to another path."
            )
        if version(db) > len(migrations()):
            raise StoreError(
                f"{path} was written by a newer blackjack-bot, and was left as it is. "
                "Upgrade the bot, or restore a backup made by this version."
            )
        yield db


def inspect(path: Path) -> None:
    """Refuse a foreign, newer or damaged file before anything writes to it."""
    with reading(path) as db:
        small = path.stat().st_size <= WHOLE_CHECK_BYTES
        for scope in [""] if small else [f"({table})" for table in _NEEDED_FOR_PLAY]:
            verdict = db.execute(f"PRAGMA quick_check{scope}").fetchall()[0][0]
            if verdict != "ok":
                raise damaged(path, verdict[:120])


def version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrations() -> list[str]:
    folder = resources.files("bot.store") / "migrations"
    scripts = sorted((f for f in folder.iterdir() if f.name.endswith(".sql")), key=lambda f: f.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def prepare(db: sqlite3.Connection) -> None:
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
    db.executescript("PRAGMA secure_delete = FAST")
    done = version(db)
    for number, script in enumerate(migrations()[done:], start=done + 1):
        db.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; {_STAMP}")
    # A write even with nothing to migrate, so that a read-only file is found out at the start.
    db.executescript(f"BEGIN IMMEDIATE; {_STAMP}")


_STAMP = f"PRAGMA application_id = {APPLICATION_ID}; COMMIT"
