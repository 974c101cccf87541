"""What happens to the database file between taking its lock and the first transaction."""

import logging
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bot.store.file import copies, dated, disk, files, wal
from bot.store.file.errors import StoreError, Unusable, explained
from bot.store.file.wal import View

log = logging.getLogger(__name__)


class Contents(NamedTuple):
    """What the file held when it was found. A new one has format 0."""

    format: int = 0
    servers: int = 0
    players: int = 0


def connect(path: Path, announce: Callable[[Contents], None]) -> sqlite3.Connection:
    """Opens the database for writing, in the newest format. The caller must hold its lock.

    A file that is refused is left as it is. `announce` is called before anything else is logged.
    """
    with explained(path):
        has_foreign_log = wal.is_foreign(path)
        found = _inspect(path, View.FILE_ONLY if has_foreign_log else View.WITH_LOG)
        announce(found)
        disk.make_private(path, *(disk.side_file(path, end) for end in ("wal", "shm", "lock")))
        if has_foreign_log:
            _set_log_aside(path)
        if 0 < found.format < len(files.migrations()):
            _copy_before_upgrade(path, found.format)
        disk.create_private(path)  # SQLite gives its side files the same mode
        db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        try:
            files.prepare(db)
            db.execute("PRAGMA busy_timeout = 0")
        except BaseException:
            db.close()
            raise
    return db


def _inspect(path: Path, view: View) -> Contents:
    if not path.exists():
        return Contents()
    with files.reading(path, view) as db:
        files.quick_check(db, path)
        if not files.version(db):
            return Contents()
        servers, players = db.execute(
            "SELECT (SELECT count(*) FROM (SELECT guild FROM servers UNION"
            " SELECT DISTINCT guild FROM accounts)), (SELECT count(DISTINCT user) FROM accounts)"
        ).fetchone()
        return Contents(files.version(db), servers, players)


def _set_log_aside(path: Path) -> None:
    foreign = disk.side_file(path, "wal")
    target = dated.foreign_logs(path).unused_path(dated.today())
    disk.side_file(path, "shm").unlink(missing_ok=True)  # SQLite's index of that log
    disk.publish(foreign, target)
    log.warning(
        "%s was left by another database, or by another copy of this one, so it was not applied. "
        "It is now %s, and is removed after %d days.",
        foreign.name,
        target,
        dated.LIFETIME.days,
    )


def _copy_before_upgrade(path: Path, old_format: int) -> None:
    try:
        target = copies.back_up_before_upgrade(path, dated.today())
    except Unusable:
        raise
    except StoreError as error:
        raise StoreError(f"{path} was not upgraded: it must be copied first. {error}") from error
    log.info(
        "Upgrading the database from format %d to %d. A copy in the old format is at %s, and is "
        "removed after %d days.",
        old_format,
        len(files.migrations()),
        target.absolute(),
        dated.LIFETIME.days,
    )
