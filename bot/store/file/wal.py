"""The write-ahead log (the `-wal` file), and whether it belongs to the database beside it.

A killed bot leaves its newest commits in the log. SQLite applies whatever log it finds, so a log
that outlives its database would overwrite the file that the host puts in that place.

To tell the two cases apart, every commit replaces a random stamp in the database, and records the
stamp that it replaced. A log therefore names each state that its own database file can be in: the
state in which the log began, and any that a checkpoint has reached since. If the file's stamp is
not among them, the log is foreign.

Earlier releases and other programs write no stamps. A log of theirs is foreign if applying it
would damage the file or undo its history.
"""

import mmap
import re
import sqlite3
import struct
from collections.abc import Callable, Iterator
from contextlib import closing
from enum import Enum
from pathlib import Path

from bot.store.file import disk
from bot.store.file.errors import error_code

# The marker lets a stamp be found in a page's bytes. It is not valid UTF-8, so no name can hold it.
_MARKER = b"\xffBJ21 stamp\xff"
_STAMP_ROW = re.compile(re.escape(_MARKER) + rb"(?P<previous>.{8})(?P<latest>.{8})", re.DOTALL)
_NO_STAMP = bytes(8)

STAMP = "UPDATE commit_stamp SET previous = latest, latest = randomblob(8)"
# This table is outside the migrations, because it describes the file and not the game.
CREATE_STAMP = f"""
    CREATE TABLE IF NOT EXISTS commit_stamp (marker BLOB, previous BLOB, latest BLOB);
    INSERT INTO commit_stamp SELECT x'{_MARKER.hex()}', x'{_NO_STAMP.hex()}', x'{_NO_STAMP.hex()}'
    WHERE NOT EXISTS (SELECT 1 FROM commit_stamp)
"""

# These layouts are from SQLite's file format.
_LOG_HEADER = struct.Struct(">8xI4x8s8x")  # page size, salt
_FRAME_HEADER = struct.Struct(">8x8s8x")  # salt
_PAGE_SIZES = {2**power for power in range(9, 17)}
_JOURNAL_FORMAT, _WAL_MODE = slice(18, 19), b"\x02"  # in the database's header

_BAD_CONTENTS = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class View(Enum):
    """A way to read a database without changing it. The value is the query of SQLite's URI."""

    WITH_LOG = "mode=ro"
    FILE_ONLY = "mode=ro&immutable=1"

    def connect(self, database: Path) -> sqlite3.Connection:
        uri = f"{database.resolve().as_uri()}?{self.value}"
        return sqlite3.connect(uri, uri=True, isolation_level=None)


def checkpoint(db: sqlite3.Connection) -> bool:
    """Moves the log's commits into the file. Returns False if a reader or the disk prevented it."""
    try:
        _, frames, moved = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0]
    except sqlite3.Error:
        return False
    return bool(frames == moved >= 0)


def exists(database: Path) -> bool:
    log = disk.side_file(database, "wal")
    return log.is_file() and log.stat().st_size > 0


def is_foreign(database: Path) -> bool:
    """True if there is a log that must not be applied. No bot may be running on the database."""
    if not exists(database):
        return False
    if not database.is_file() or not database.stat().st_size:
        return True
    # SQLite can't be asked for the stamp: a kill in mid-checkpoint leaves the file unreadable.
    with database.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        if data[_JOURNAL_FORMAT] != _WAL_MODE:  # a backup, which never has a log
            return True
        row = _STAMP_ROW.search(data)
        in_file = row["latest"] if row else _NO_STAMP
    rows = map(_STAMP_ROW.search, _pages(disk.side_file(database, "wal")))
    in_log = {stamp for row in rows if row for stamp in row.groups()}
    if in_log and in_file not in in_log:
        return True
    if in_log and in_file != _NO_STAMP:
        return False
    return _log_would_damage(database)


def _pages(log: Path) -> Iterator[bytes]:
    """Yields the log's current pages.

    SQLite reuses the file, so older pages may follow them. Those have a different salt.
    """
    with log.open("rb") as file:
        page_size, salt = _LOG_HEADER.unpack(file.read(_LOG_HEADER.size).ljust(_LOG_HEADER.size))
        size = _FRAME_HEADER.size + page_size
        while page_size in _PAGE_SIZES and len(frame := file.read(size)) == size:
            if _FRAME_HEADER.unpack_from(frame) != (salt,):
                return
            yield frame[_FRAME_HEADER.size :]


def _log_would_damage(database: Path) -> bool:
    """True if the file is sound by itself, and the log would damage it or undo its history."""
    with closing(View.FILE_ONLY.connect(database)) as without_log:
        # A new file has nothing to lose, and one that was in mid-checkpoint needs its log.
        if not _passes(lambda: _has_history(without_log) and _is_sound(without_log)):
            return False
        with closing(View.WITH_LOG.connect(database)) as with_log:
            return not _passes(lambda: _is_sound(with_log) and _continues(without_log, with_log))


def _continues(before: sqlite3.Connection, after: sqlite3.Connection) -> bool:
    """True if no server's round number has gone back, and most accounts keep their history.

    The log may hold the purge of a server that removed the bot. Such servers are therefore left
    out, unless the file has no other server to go by.
    """
    has_current = before.execute("SELECT 1 FROM servers WHERE removed_at IS NULL").fetchall()
    compared = "removed_at IS NULL" if has_current else "TRUE"
    rounds = dict(after.execute("SELECT guild, last_round FROM servers"))
    earlier = before.execute(f"SELECT guild, last_round FROM servers WHERE {compared}")
    if any(rounds.get(guild, -1) < number for guild, number in earlier.fetchall()):
        return False
    newest_entries = before.execute(
        "SELECT max(id), guild, user, at FROM ledger JOIN accounts USING (guild, user)"
        f" LEFT JOIN servers USING (guild) WHERE {compared} GROUP BY guild, user"
    ).fetchall()
    find = (
        "SELECT 1 FROM ledger JOIN accounts USING (guild, user)"
        " WHERE (id, guild, user, at) = (?, ?, ?, ?)"
    )
    lost = sum(not after.execute(find, entry).fetchall() for entry in newest_entries)
    # A `/forget` also deletes a player's ledger rows. It empties the log afterwards, so a genuine
    # log holds only a few such deletions.
    return lost <= len(newest_entries) / 2


def _passes(check: Callable[[], bool]) -> bool:
    """Runs the check. Damage or a missing table fails it, but a lock or a failing disk raises."""
    try:
        return check()
    except UnicodeDecodeError:
        return False
    except sqlite3.Error as error:
        if error_code(error) in _BAD_CONTENTS:
            return False
        raise


def _has_history(db: sqlite3.Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM servers UNION ALL SELECT 1 FROM accounts").fetchone())


def _is_sound(db: sqlite3.Connection) -> bool:
    return db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
