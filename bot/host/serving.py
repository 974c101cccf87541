"""The running process: it opens the database, runs the bot, and stops within a time limit."""

import asyncio
import gc
import logging
import os
import threading
from functools import partial
from pathlib import Path

from bot import __version__
from bot.casino import Casino
from bot.host import backups, exits, settings, signals
from bot.host.connection import stay_connected
from bot.host.exits import SetupError
from bot.store import Database, StoreError
from bot.store.file import disk
from bot.store.file.startup import Contents

log = logging.getLogger(__name__)

POLL_SECONDS = 0.1
CLOSING_SECONDS = 8  # Docker kills a container after 10
DISCONNECTING_SECONDS = 4


def serve(token: str, database: Path, backup_folder: Path | None) -> int:
    # Collect less often: a move makes thousands of objects, and reference counting frees them all.
    gc.set_threshold(5000)
    return asyncio.run(_serve(token, database, backup_folder))


async def _serve(token: str, database: Path, backup_folder: Path | None) -> int:
    stops = signals.collect()
    playing = asyncio.create_task(_play(token, database, backup_folder))
    while not (stops or playing.done()):
        await asyncio.wait([playing], timeout=POLL_SECONDS)
    signals.ignore()
    code = playing.result() if playing.done() else exits.OK
    _force_exit_after(CLOSING_SECONDS, code)
    if playing.cancel():
        await asyncio.wait([playing])
        log.info("Stopped. Rounds in progress go on at the next start.")
    return code


async def _play(token: str, path: Path, backup_folder: Path | None) -> int:
    try:
        async with Database.open(path, partial(_announce, path)) as database:
            disk.make_private(settings.ENV_FILE)
            backing_up = asyncio.create_task(backups.run(path, backup_folder))
            connected = asyncio.create_task(stay_connected(Casino(database), token))
            try:
                await asyncio.shield(connected)
            finally:
                backing_up.cancel()
                connected.cancel()
                # A connection that hangs must leave time to close the database.
                await asyncio.wait([connected], timeout=DISCONNECTING_SECONDS)
    except (SetupError, StoreError) as error:
        log.critical("%s", error)
        return exits.SETUP_ERROR
    except Exception:
        # The traceback goes through the log, which hides the token.
        log.critical("The bot stopped because of a bug. Please report it.", exc_info=True)
        return exits.FAILED


def _announce(path: Path, found: Contents) -> None:
    if found.servers or found.players:
        contents = f"has {found.servers:,} server(s) and {found.players:,} player(s)"
    else:
        contents = "is new and empty"
    log.info("blackjack-bot %s. The database %s %s.", __version__, path.absolute(), contents)


def _force_exit_after(seconds: float, code: int) -> None:
    """Forces the process to exit after `seconds`.

    A dead connection or a name lookup could otherwise hold it up. Every move is on disk already.
    """
    timer = threading.Timer(seconds, os._exit, [code])
    timer.daemon = True
    timer.start()
