"""The running process: it opens the database, plays, and always comes to an end."""

import asyncio
import logging
import os
import threading
from contextlib import suppress
from pathlib import Path

from bot.casino import Casino
from bot.host import exits, signals
from bot.host.connection import stay_connected
from bot.host.exits import SetupError
from bot.store import Database, StoreError

log = logging.getLogger(__name__)

CLOSING_SECONDS = 8  # Docker kills a container after 10


def serve(token: str, database: Path) -> int:
    return asyncio.run(_serve(token, database))


async def _serve(token: str, database: Path) -> int:
    stop = _stop_signal()
    playing = asyncio.create_task(_play(token, database))
    await asyncio.wait([playing, stop], return_when=asyncio.FIRST_COMPLETED)
    code = playing.result() if playing.done() else exits.OK
    _leave_within(CLOSING_SECONDS, code)
    if playing.cancel():
        await asyncio.wait([playing])
        log.info("Stopped. Rounds in progress go on at the next start.")
    return code


async def _play(token: str, path: Path) -> int:
    try:
        async with Database.open(path) as database:
            log.info("Using the database %s", path.absolute())
            await stay_connected(Casino(database), token)
    except (SetupError, StoreError) as error:
        log.critical("%s", error)
        return exits.NEEDS_THE_HOST
    except Exception:
        # Through the log, which hides the token.
        log.critical("The bot stopped because of a bug. Please report it.", exc_info=True)
        return exits.FAILED


def _stop_signal() -> asyncio.Task[object]:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def wake() -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(stop.set)

    try:
        for number in signals.STOPS:
            loop.add_signal_handler(number, stop.set)
    except NotImplementedError:  # Windows
        signals.call(wake)
    return asyncio.create_task(stop.wait())


def _leave_within(seconds: float, code: int) -> None:
    """A dead connection or a name lookup can hold up the exit. Every move is on disk already."""
    timer = threading.Timer(seconds, os._exit, [code])
    timer.daemon = True
    timer.start()
