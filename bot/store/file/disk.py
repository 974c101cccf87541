"""Files that only their owner can read, and that appear whole or not at all."""

import glob
import logging
import os
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

log = logging.getLogger(__name__)

_DRAFT_PREFIX = ".blackjack-draft-"
_ABANDONED_SECONDS = 3600


def side_file(database: Path, ending: str) -> Path:
    """Returns a path such as `NAME-wal`. Like SQLite, this follows links to the real file."""
    return Path(f"{os.path.realpath(database)}-{ending}")


def create_private(path: Path) -> None:
    """Creates an empty file that only its owner can use, unless the file exists.

    An existing file is not opened, because closing it would drop this process's locks on it.
    """
    with suppress(FileExistsError):
        os.close(os.open(os.path.realpath(path), os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))


def make_private(*paths: Path) -> None:
    """Removes other users' access to the files. Skips any that don't exist."""
    if os.name == "nt":  # Windows has no such modes. A file inherits its folder's permissions.
        return
    for path in filter(os.path.isfile, paths):
        try:
            mode = stat.S_IMODE(path.stat().st_mode)
            if mode & ~stat.S_IRWXU:
                path.chmod(mode & stat.S_IRWXU)
        except OSError as error:
            log.warning(
                "Other users of this computer may be able to read %s, and the bot can't change "
                "that (%s).",
                path.absolute(),
                error.strerror,
            )


@contextmanager
def draft_for(target: Path) -> Iterator[Path]:
    """Yields a temporary path on the target's disk, in a private folder that is then removed."""
    remove_abandoned_drafts(target.parent)
    prefix = f"{_DRAFT_PREFIX}{target.name}-"
    # Earlier drafts of this target are removed whatever their age. Otherwise a process that is
    # killed again and again could fill the disk before they count as abandoned.
    for earlier in target.parent.glob(f"{glob.escape(prefix)}*"):
        shutil.rmtree(earlier, ignore_errors=True)
    with TemporaryDirectory(dir=target.parent, prefix=prefix) as folder:
        yield Path(folder, "draft")


def publish(draft: Path, target: Path) -> None:
    """Renames the draft atomically, and waits until the new name is on the disk."""
    draft.replace(target)
    sync_folder(target.parent)


def sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network disks can't sync a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def remove_abandoned_drafts(folder: Path) -> None:
    """Removes the drafts that killed processes left. Keeps recent ones, which may be in use."""
    for draft in folder.glob(f"{_DRAFT_PREFIX}*"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(draft)
