"""What Ctrl-C, SIGTERM and SIGHUP do at each stage."""

import os
import signal
import sys
from collections.abc import Callable
from types import FrameType

from bot.host import exits


def interrupt() -> None:
    """Makes the signals raise KeyboardInterrupt, so that a prompt or a partial backup is tidied."""
    _handle(signal.default_int_handler)


def exit_at_once() -> None:
    """Makes the signals end the process at once. Use it only while nothing is open.

    An exception won't do during imports, which can swallow a KeyboardInterrupt or fail from it.
    """
    _handle(lambda *_: os._exit(exits.OK))


def collect() -> list[int]:
    """Returns a list to which each signal is appended as it arrives.

    The caller polls the list, because the event loop on Windows takes no signal handlers.
    """
    received: list[int] = []
    _handle(lambda number, _: received.append(number))
    return received


def ignore() -> None:
    _handle(signal.SIG_IGN)


def _handle(handler: Callable[[int, FrameType | None], object] | signal.Handlers) -> None:
    signal.signal(signal.SIGINT, handler)
    signal.signal(signal.SIGTERM, handler)
    # Closing the terminal is a stop too, unless `nohup` has asked to ignore it.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, handler)
