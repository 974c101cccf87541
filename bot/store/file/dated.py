"""The files that the bot saves by itself. Each is named for its database, its kind and its day."""

import os
import re
import time
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

LIFETIME = timedelta(days=30)
"""How long the bot keeps the copy made before an upgrade, and a log that it has set aside."""


class Series(NamedTuple):
    """The files in a folder with names like `PREFIX-2026-12-29.db`."""

    folder: Path
    prefix: str
    suffix: str = ".db"

    def path(self, day: date) -> Path:
        return self.folder / f"{self.prefix}-{day}{self.suffix}"

    def unused_path(self, day: date) -> Path:
        """Returns the day's path, with a number added if that path is taken."""
        path, number = self.path(day), 1
        while os.path.lexists(path):
            number += 1
            path = self.folder / f"{self.prefix}-{day}.{number}{self.suffix}"
        return path

    def files(self) -> dict[Path, date]:
        """Returns the files that exist, each with the day in its name."""
        name = rf"{re.escape(self.prefix)}-(\d{{4}}-\d\d-\d\d)(\.\d+)?{re.escape(self.suffix)}"
        found = {}
        for path in self.folder.glob("*"):
            if match := re.fullmatch(name, path.name):
                with suppress(ValueError):  # not a real date, so not the bot's file
                    found[path] = date.fromisoformat(match[1])
        return found


def today() -> date:
    return datetime.fromtimestamp(time.time(), UTC).date()


def daily_backups(database: Path, folder: Path) -> Series:
    return Series(folder, f"{database.stem}-daily")


def before_upgrade(database: Path) -> Series:
    return Series(database.parent, f"{database.stem}-before-upgrade")


def before_restore(database: Path) -> Series:
    """Returns the folders that hold what each restore replaced. The bot never removes them."""
    return Series(database.parent, f"{database.stem}-before-restore", "")


def foreign_logs(database: Path) -> Series:
    """Returns the write-ahead logs that were set aside as belonging to another database.

    They are kept beside the real file, not beside a link to it, because a rename can't cross disks.
    """
    real = Path(os.path.realpath(database))
    return Series(real.parent, f"{real.stem}-foreign", ".db-wal")
