"""The database as a file: claiming it, refusing a bad one, and bringing it up to date."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import resources
from pathlib import Path

APPLICATION_ID = int.from_bytes(b"BJ21", "big")
# Checking every page of a larger file would make start-up grow with the history.
WHOLE_CHECK_BYTES = 16 * 2**20
_NEEDED_FOR_PLAY = ("servers", "accounts")
_CHECK_PATH = (
    "Check that its folder exists and has space, and that this user may write to both, "
    "or set BLACKJACK_DB to another path."
)
_HEADER_BYTES = 100
_JOURNAL_FORMAT, _WAL = 18, 2  # a place in SQLite's header, and its value in WAL mode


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
    except UnicodeDecodeError as error:  # SQLite's own complaint quoted the damaged bytes
        raise damaged(path, "its schema is unreadable") from error
    except OSError as error:
        raise StoreError(
            f"Can't use the database {path} ({error.strerror}). {_CHECK_PATH}"
        ) from error
    except sqlite3.Error as error:
        match error_code(error):
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                raise damaged(path, error) from error
            case sqlite3.SQLITE_ERROR if str(error) == "unsupported file format":
                raise damaged(path, error) from error
            case sqlite3.SQLITE_BUSY:
                advice = "Close the program that has it open."
            case _:
                advice = _CHECK_PATH
        raise StoreError(f"Can't use the database {path} ({error}). {advice}") from error


@contextmanager
def claim(path: Path) -> Iterator[None]:
    """Keep a second bot out, with a lock that the system frees however this process ends."""
    with explained(path):
        if path.is_dir():
            raise StoreError(f"{path} is a folder. Set BLACKJACK_DB to the name of a file in it.")
        lock = sqlite3.connect(_beside(path, "lock"), timeout=0)
    with closing(lock):
        with explained(path):
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if error_code(error) != sqlite3.SQLITE_BUSY:
                    raise
                raise StoreError(
                    f"Another blackjack-bot is already running on {path}. Stop that one first."
                ) from None
        yield


def _beside(path: Path, kind: str) -> Path:
    """Next to the real file, as SQLite's own are, so that a link leads to the same ones."""
    return Path(f"{os.path.realpath(path)}-{kind}")


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A read-only connection to a file that this version understands."""
    with explained(path):
        if not path.is_file():
            raise StoreError(f"There is no database at {path}. Set BLACKJACK_DB to its path.")
    uri = f"{path.resolve().as_uri()}?mode=ro"
    with explained(path), closing(sqlite3.connect(uri, uri=True, isolation_level=None)) as db:
        owner = db.execute("PRAGMA application_id").fetchone()[0]
        in_use = owner or version(db) or db.execute("SELECT 1 FROM sqlite_master").fetchall()
        if in_use and owner != APPLICATION_ID:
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
    _inspect_header(path)
    with reading(path) as db:
        small = path.stat().st_size <= WHOLE_CHECK_BYTES
        for scope in [""] if small else [f"({table})" for table in _NEEDED_FOR_PLAY]:
            verdict = db.execute(f"PRAGMA quick_check{scope}").fetchall()[0][0]
            if verdict != "ok":
                raise damaged(path, verdict[:120])


def _inspect_header(path: Path) -> None:
    """Two mishaps that SQLite would not notice, and would write over."""
    with explained(path), path.open("rb") as file:
        header = file.read(_HEADER_BYTES)
    if not header:
        return
    if len(header) < _HEADER_BYTES:
        raise damaged(path, "it is too short")
    # A backup isn't in WAL mode, so a log beside one was left by the file that it replaced.
    log = _beside(path, "wal")
    is_backup = header.startswith(b"SQLite format 3") and header[_JOURNAL_FORMAT] != _WAL
    if is_backup and log.exists() and log.stat().st_size:
        raise StoreError(
            f"{log} is left from the database that {path} replaced, and would damage it. "
            f"Move it away, with {_beside(path, 'shm').name}, and start again."
        )


def version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrations() -> list[str]:
    folder = resources.files("bot.store") / "migrations"
    scripts = sorted((f for f in folder.iterdir() if f.name.endswith(".sql")), key=lambda f: f.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def prepare(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA journal_mode").fetchall() != [("wal",)]:
        # A crash during the switch must leave no journal file: `inspect` couldn't read past it.
        db.executescript("PRAGMA journal_mode = MEMORY")
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
    # On macOS, a plain sync leaves the commit in the drive's cache.
    db.executescript("PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON")
    # What a player asks us to forget is overwritten, not just marked as free.
    db.executescript("PRAGMA secure_delete = ON")
    db.executescript("PRAGMA cache_size = -4096")  # KiB: enough for a big server's rankings
    done = version(db)
    for number, script in enumerate(migrations()[done:], start=done + 1):
        db.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; {_STAMP}")
    # A write even with nothing to migrate, so that a read-only file is found out at the start.
    db.executescript(f"BEGIN IMMEDIATE; {_STAMP}")


_STAMP = f"PRAGMA application_id = {APPLICATION_ID}; COMMIT"
