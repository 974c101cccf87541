"""Why a database file can't be used, as one line for the host."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_CHECK_PATH = (
    "Check that its folder exists and has space, and that this user may write to both, "
    "or set BLACKJACK_DB to another path."
)


class StoreError(Exception):
    """The file can't be used. The message tells the host why, and what to do."""


class Unusable(StoreError):
    """The file can't be used because of what it contains.

    The advice suits the bot's own database. For any other file, show only `problem`.
    """

    def __init__(self, problem: str, advice: str) -> None:
        super().__init__(f"{problem}. It was left as it is. {advice}")
        self.problem = problem


def error_code(error: sqlite3.Error) -> int:
    """Returns SQLite's primary result code, without the extended part."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def damaged(path: Path, detail: object) -> Unusable:
    return Unusable(
        f"{path} is damaged or is not a database ({' '.join(str(detail).split())})",
        "Restore a backup with `blackjack-bot restore FILE`, or move it away to start afresh.",
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns SQLite's and the system's errors into a `StoreError` with one line for the host."""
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
