"""The checks that need no network."""

import os
from pathlib import Path

from bot.casino.admin.audit import audit
from bot.host import settings
from bot.host.doctor.report import Report
from bot.host.exits import SetupError
from bot.store import StoreError


def check(report: Report) -> str:
    """Runs the checks. Returns the token, or an empty string if there is none to try."""
    try:
        given = settings.read()
        database, backups = given.database(), given.backups()
        given.log_level()
    except SetupError as error:
        report.fault("Settings", error)
        return ""
    also = "and from" if settings.ENV_FILE.is_file() else "as there is no"
    report.ok("Settings", f"read from the environment, {also} {settings.ENV_FILE.absolute()}")
    _database(report, database.absolute())
    _backups(report, backups and backups.absolute())
    try:
        if not (token := given.token()):
            raise SetupError(settings.no_token())
    except SetupError as error:
        report.fault("Token", error)
        return ""
    return token


def _database(report: Report, path: Path) -> None:
    if not _writable_folder(path.parent) or (path.exists() and not os.access(path, os.W_OK)):
        advice = (
            "Make its folder, let this user write to both, or set BLACKJACK_DB to another path."
        )
        report.fault("Database", f"{path} can't be written. {advice}")
        return
    if not path.exists():
        report.ok("Database", f"{path} will be made at the first start")
        return
    try:
        accounts, problems = audit(path)
    except StoreError as error:
        report.fault("Database", error)
        return
    if problems:
        report.fault("Database", f"{problems[0]} `check` lists all problems; restore a backup.")
    else:
        report.ok("Database", f"{path} is sound, with {accounts:,} account(s)")


def _backups(report: Report, folder: Path | None) -> None:
    if folder is None:
        report.note("Backups", "none are made, because BLACKJACK_BACKUPS is off.")
    elif _writable_folder(next(path for path in (folder, *folder.parents) if os.path.exists(path))):
        report.ok("Backups", f"go to {folder}")
    else:
        report.fault("Backups", f"{folder} can't be written. Set BLACKJACK_BACKUPS to another.")


def _writable_folder(path: Path) -> bool:
    return os.path.isdir(path) and os.access(path, os.W_OK)
