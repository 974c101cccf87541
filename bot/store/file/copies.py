"""Checked copies of a database: making one, and restoring one."""

import hashlib
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path

from bot.store.file import dated, disk, files, lock, wal
from bot.store.file.errors import StoreError, Unusable, error_code, explained
from bot.store.file.wal import View

_WRITE_FAILURES = (
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
)


def back_up(database: Path, target: Path) -> None:
    """Writes a consistent, checked copy as one file, which appears only once it is complete.

    This replaces any file at `target`. It is safe while a bot plays on the database.
    """
    with _checked_draft(database, files.safe_view(database), target) as draft:
        disk.publish(draft, target)


def back_up_before_upgrade(database: Path, today: date) -> Path:
    """Copies the database and returns the copy's path.

    An earlier copy is removed only if its contents are identical, so an upgrade that fails at every
    start leaves one copy.
    """
    series = dated.before_upgrade(database)
    with _checked_draft(database, files.safe_view(database), series.path(today)) as draft:
        for earlier in series.files():
            if _digest(earlier) == _digest(draft):
                earlier.unlink()
        target = series.unused_path(today)
        disk.publish(draft, target)
    return target


def restore(source: Path, database: Path, today: date) -> Path | None:
    """Replaces the database with a copy of `source`. Returns the folder that keeps the old one.

    One rename swaps the files, so a killed process leaves either the old database or the new. A
    copy is not in WAL mode, so any log that is left beside it is recognised as foreign.
    """
    if os.path.isdir(source):
        raise StoreError(f"{source} is a folder. Name a .db file in it. Nothing was changed.")
    if not os.path.isfile(source):
        raise StoreError(f"There is no file at {source}. Nothing was changed.")
    if not os.access(source, os.R_OK):
        raise StoreError(f"This user may not read {source}. Nothing was changed.")
    if os.path.exists(database) and source.samefile(database):
        raise StoreError(f"{source} is the bot's present database. Name a backup instead.")
    if lock.is_held(database):
        raise StoreError(f"The bot is running on {database}. Stop it, and then restore.")
    with explained(source):
        # With no log to read, this view makes SQLite create no files beside the source.
        view = files.safe_view(source) if wal.exists(source) else View.FILE_ONLY
    target = Path(os.path.realpath(database))
    old_folder = dated.before_restore(database).unused_path(today)
    try:
        with _checked_draft(source, view, target) as draft, lock.hold(database):
            logs = [disk.side_file(target, ending) for ending in ("wal", "journal")]
            present = [path for path in (target, *logs) if path.exists()]
            if present:
                _save(present, old_folder)
            disk.publish(draft, target)
            for path in (*logs, disk.side_file(target, "shm")):
                path.unlink(missing_ok=True)
    except Unusable as error:
        raise StoreError(
            f"{error.problem}, so it can't be restored. Nothing was changed."
        ) from None
    return old_folder if present else None


def lacks_players(backup: Path, database: Path) -> bool:
    """True if the database has players, and the backup has none or can't be read."""
    query = "SELECT 1 FROM accounts LIMIT 1"
    with suppress(StoreError), files.reading(backup, View.FILE_ONLY) as db:
        if db.execute(query).fetchall():
            return False
    with files.reading(database, files.safe_view(database)) as db:
        return bool(db.execute(query).fetchall())


def holds_other_players(backup: Path, database: Path) -> bool:
    """True if `backup` has players, and is a copy of another database than this one.

    Each database has a random `hash_key`, which only its own copies share.
    """
    with files.reading(database, files.safe_view(database)) as db:
        key = db.execute("SELECT key FROM hash_key").fetchone()
    try:
        with files.reading(backup, View.FILE_ONLY) as db:
            query = "SELECT 1 FROM hash_key, accounts WHERE key != ? LIMIT 1"
            return bool(db.execute(query, key).fetchall())
    except StoreError:  # an unreadable backup is of no use to anyone
        return False


def _digest(copy: Path) -> bytes:
    """Hashes the file without its header, whose counters change even when the data does not."""
    with copy.open("rb") as file:
        file.seek(files.HEADER_BYTES)
        return hashlib.file_digest(file, "sha256").digest()


@contextmanager
def _checked_draft(source: Path, view: View, target: Path) -> Iterator[Path]:
    with _writing(target), disk.draft_for(target) as draft:
        disk.create_private(draft)
        with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
            copy.executescript("PRAGMA fullfsync = ON")
            with files.reading(source, view) as db, _writing(target):
                db.backup(copy)
            # The copy has the same pages as the source, so checking the copy checks both. The
            # source is closed first, so that a bot that is stopping can still checkpoint it.
            with explained(source), _writing(target):
                copy.executescript("PRAGMA journal_mode = DELETE")
                files.full_check(copy, source)
        yield draft


def _save(paths: list[Path], folder: Path) -> None:
    """Copies the files into a new folder, byte for byte, because they may be damaged."""
    with _writing(folder), disk.draft_for(folder) as draft:
        draft.mkdir(mode=0o700)
        for path in paths:
            disk.create_private(draft / path.name)
            with path.open("rb") as original, (draft / path.name).open("wb") as copy:
                shutil.copyfileobj(original, copy)
                copy.flush()
                os.fsync(copy.fileno())
        disk.sync_folder(draft)
        disk.publish(draft, folder)


@contextmanager
def _writing(target: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if isinstance(error, sqlite3.Error) and error_code(error) not in _WRITE_FAILURES:
            raise
        raise StoreError(
            f"Can't write {target} ({getattr(error, 'strerror', error)}). "
            "Check that its folder exists, is writable and has space."
        ) from error
