"""The checks that need no network."""

import os
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.casino.admin.audit import audit
from bot.coach import odds
from bot.game import Card, Rules
from bot.host.blocks import duration
from bot.host.doctor import sample
from bot.host.doctor.report import Finding, fault, note, ok
from bot.store import Database, StoreError
from bot.store.file import dated, disk, lock

OVERDUE_SECONDS = 49 * 3600
"""A backup is made within the first hour that the bot runs on each day."""


async def database(path: Path) -> Finding:
    path = Path(os.path.realpath(path))
    own_files = [path, *(disk.side_file(path, end) for end in ("wal", "shm", "lock"))]
    unwritable = [file for file in own_files if file.exists() and not _writable_file(file)]
    if unwritable or not _writable_folder(path.parent):
        return fault(
            f"{unwritable[0] if unwritable else path} can't be written. Make its folder, let this "
            "user write to both, or set BLACKJACK_DB to another path."
        )
    if cause := await _why_no_database_works_in(path.parent):
        return fault(
            f"SQLite can't write in {path.parent} ({cause}). Free some space there, or set "
            "BLACKJACK_DB to a file on a local disk."
        )
    if (lock_file := disk.side_file(path, "lock")).exists() and lock_file.stat().st_size:
        return fault(f"{lock_file} should be an empty file. Delete it.")
    if not (path.exists() and path.stat().st_size):
        return ok(f"{path} will be made at the first start")
    accounts, problems = audit(path)
    if problems:
        return fault(f"{problems[0]} `check` lists all problems; restore a backup.")
    if lack := _lack_of_room(path, path.parent):
        return fault(f"{lack} The bot copies it before an upgrade. Free some space.")
    in_use = ", and a bot is running on it" if lock.is_held(path) else ""
    return ok(f"{path} is sound, with {accounts:,} account(s){in_use}")


def backups(database: Path, folder: Path | None) -> Finding:
    if folder is None:
        return note("none are made, because BLACKJACK_BACKUPS is off.")
    existing = next(path for path in (folder, *folder.parents) if os.path.exists(path))
    if not _writable_folder(existing):
        return fault(f"{folder} can't be written. Set BLACKJACK_BACKUPS to another.")
    if lack := _lack_of_room(database, existing):
        return fault(f"{lack} Free some space, or set BLACKJACK_BACKUPS to another folder.")
    made = [path.stat().st_mtime for path in dated.daily_backups(database, folder).files()]
    age = max(time.time() - max(made), 0) if made else None
    state = f"{folder} has none yet" if age is None else f"the newest in {folder} is {_old(age)}"
    if age is not None and age < OVERDUE_SECONDS:
        return ok(state)
    if lock.is_held(database):
        return fault(
            f"{state}, although the bot is running. If it has just started, run this again. "
            "Otherwise its log says why."
        )
    return ok(f"{state}, and the bot makes one when it starts")


def dealing() -> Finding:
    """Uses the fonts and the compiled libraries, which a broken install may lack."""
    sample.boards()
    odds([Card.parse("10S"), Card.parse("6H")], Card.parse("KD"), Rules())
    return ok("a sample round was dealt and drawn, and the coach works")


async def _why_no_database_works_in(folder: Path) -> str | None:
    """Creates a database and removes it. That finds a full disk, or one that can't lock files."""
    try:
        with TemporaryDirectory(prefix=".doctor-", dir=folder) as trial:
            async with Database.open(Path(trial, "trial.db")):
                return None
    except StoreError as error:
        return str(error.__cause__ or error)
    except OSError as error:
        return error.strerror


def _lack_of_room(database: Path, folder: Path) -> str | None:
    needed, free = (
        database.stat().st_size if database.exists() else 0,
        shutil.disk_usage(folder).free,
    )
    if free >= needed:
        return None
    return f"{folder} has {free / 1e6:,.1f} MB free, and the database takes {needed / 1e6:,.1f} MB."


def _old(seconds: float) -> str:
    days = int(seconds // (24 * 3600))
    return f"{days} days old" if days > 1 else f"{duration(seconds)} old"


def _writable_file(path: Path) -> bool:
    return path.is_file() and os.access(path, os.R_OK | os.W_OK)


def _writable_folder(path: Path) -> bool:
    return os.path.isdir(path) and os.access(path, os.W_OK)
