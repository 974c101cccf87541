"""A backup for each of the last seven days, made while the bot runs."""

import asyncio
import logging
import shutil
import time
from datetime import UTC, date, datetime
from pathlib import Path
from typing import NoReturn

from bot.store import StoreError, upkeep

log = logging.getLogger(__name__)

KEPT = 7
LOOK_SECONDS = 3600


async def keep(database: Path, folder: Path) -> NoReturn:
    while True:
        today = datetime.fromtimestamp(time.time(), UTC).date()
        try:
            if made := await asyncio.to_thread(back_up, database, folder, today):
                log.info("Made the backup %s", made.absolute())
        except (StoreError, OSError) as error:
            log.error("Today's backup failed, and is tried again in an hour: %s", error)
        await asyncio.sleep(LOOK_SECONDS)


def back_up(database: Path, folder: Path, today: date) -> Path | None:
    """None if today has one already. No older one goes before the new one is whole."""
    prefix = f"{database.stem}-daily-"
    target = folder / f"{prefix}{today}.db"
    if target.exists():
        return None
    folder.mkdir(parents=True, exist_ok=True)
    for left_by_a_crash in folder.glob(f"{upkeep.DRAFTS}*"):
        if time.time() - left_by_a_crash.stat().st_mtime > LOOK_SECONDS:
            shutil.rmtree(left_by_a_crash)
    upkeep.backup(database, target)
    older = [
        path
        for path in sorted(folder.glob("*-daily-????-??-??.db"), reverse=True)
        if path.name.startswith(prefix) and path.name < target.name
    ]
    for path in older[KEPT - 1 :]:
        path.unlink()
    return target
