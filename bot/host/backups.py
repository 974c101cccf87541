"""What the running bot does each hour: making the day's backup, and removing expired copies."""

import asyncio
import logging
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import NoReturn

from bot.store import StoreError
from bot.store.file import copies, dated, disk

log = logging.getLogger(__name__)

DAILY_BACKUPS = 7
INTERVAL_SECONDS = 3600


async def run(database: Path, folder: Path | None) -> NoReturn:
    """Does the hourly work until cancelled. `folder` is None if daily backups are off."""
    while True:
        today = dated.today()
        await _attempt("Removing old copies", partial(remove_expired, database, today))
        if folder:
            await _attempt("Today's backup", partial(back_up, database, folder, today))
        await asyncio.sleep(INTERVAL_SECONDS)


async def _attempt(name: str, work: Callable[[], None]) -> None:
    try:
        await asyncio.to_thread(work)
    except Exception as error:
        is_bug = not isinstance(error, StoreError | OSError)
        log.error("%s failed, and is tried again in an hour: %s", name, error, exc_info=is_bug)


def remove_expired(database: Path, today: date) -> None:
    disk.remove_abandoned_drafts(database.parent)
    for series in (dated.before_upgrade(database), dated.foreign_logs(database)):
        for path, day in series.files().items():
            if day + dated.LIFETIME <= today:
                path.unlink()
                log.info("Removed %s, which was saved on %s.", path.absolute(), day)


def back_up(database: Path, folder: Path, today: date) -> None:
    """Makes today's backup if there is none. Older ones are removed only once it is complete."""
    series = dated.daily_backups(database, folder)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    disk.make_private(*series.files())
    if target := _due(database, series, today):
        copies.back_up(database, target)
        log.info("Made the backup %s", target.absolute())
        _rotate(database, series, today)


def _due(database: Path, series: dated.Series, today: date) -> Path | None:
    """Returns the path for today's backup, or None if it has been made.

    A backup made before the first player came is replaced. A backup of another database is kept.
    """
    todays = [path for path, day in series.files().items() if day == today]
    own = next((path for path in todays if not copies.holds_other_players(path, database)), None)
    if own is None:
        return series.unused_path(today)
    return own if copies.lacks_players(own, database) else None


def _rotate(database: Path, series: dated.Series, today: date) -> None:
    """Keeps the newest `DAILY_BACKUPS` of this database, and as many of other databases.

    The bot may have been started on a new database by mistake. The new database's backups must not
    push out those of the real one, so the two groups are counted separately.
    """
    days = series.files()
    # A date in the future came from a wrong clock, so such a file counts as the oldest.
    backups = sorted(days, key=lambda path: (days[path] <= today, days[path]), reverse=True)
    earlier = [path for path in backups if copies.holds_other_players(path, database)]
    own = [path for path in backups if path not in earlier]
    for path in own[DAILY_BACKUPS:] + earlier[DAILY_BACKUPS:]:
        path.unlink()
    if earlier:
        log.warning(
            "%s is a backup of another database. If that one has your players' chips, stop the "
            "bot and run `blackjack-bot restore` with it. If not, delete it.",
            earlier[0].absolute(),
        )
