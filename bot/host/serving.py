"""The running process: it opens the database, plays, and always comes to an end."""

import asyncio
import gc
import logging
import os
import threading
from pathlib import Path

from bot.casino import Casino
from bot.host import backups, exits, signals
from bot.host.connection import stay_connected
from bot.host.exits import SetupError
from bot.store import Database, StoreError

log = logging.getLogger(__name__)

POLL_SECONDS = 0.1
CLOSING_SECONDS = 8  # Docker kills a container after 10


def serve(token: str, database: Path, backup_folder: Path | None) -> int:
    # What the imports made lives for ever; scanning it again would only pause every table.
    gc.freeze()
    # A move makes thousands of objects that are gone by its end, and none needs collecting.
    gc.set_threshold(5000)
    return asyncio.run(_serve(token, database, backup_folder))


async def _serve(token: str, database: Path, backup_folder: Path | None) -> int:
    stops = signals.collect()
    playing = asyncio.create_task(_play(token, database, backup_folder))
    while not (stops or playing.done()):
        await asyncio.wait([playing], timeout=POLL_SECONDS)
    signals.ignore()
    code = playing.result() if playing.done() else exits.OK
    _leave_within(CLOSING_SECONDS, code)
    if playing.cancel():
        await asyncio.wait([playing])
        log.info("Stopped. Rounds in progress go on at the next start.")
    return code


async def _play(token: str, path: Path, backup_folder: Path | None) -> int:
    try:
        async with Database.open(path) as database:
            log.info("Using the database %s", path.absolute())
            backing_up = backup_folder and asyncio.create_task(backups.keep(path, backup_folder))
            try:
                await stay_connected(Casino(database), token)
            finally:
                if backing_up:
                    backing_up.cancel()
    except (SetupError, StoreError) as error:
        log.critical("%s", error)
        return exits.NEEDS_THE_HOST
    except Exception:
        # Through the log, which hides the token.
        log.critical("The bot stopped because of a bug. Please report it.", exc_info=True)
        return exits.FAILED


def _leave_within(seconds: float, code: int) -> None:
    """A dead connection or a name lookup can hold up the exit. Every move is on disk already."""
    timer = threading.Timer(seconds, os._exit, [code])
    timer.daemon = True
    timer.start()
