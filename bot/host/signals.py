"""What Ctrl-C, SIGTERM and SIGHUP do at each stage."""

import os
import signal
import sys
from collections.abc import Callable
from types import FrameType

from bot.host import exits


def interrupt() -> None:
    """Raise KeyboardInterrupt, so that a prompt or a half-made backup is tidied up."""
    _handle(signal.default_int_handler)


def exit_at_once() -> None:
    """For when nothing is open. An import can swallow a KeyboardInterrupt, or fail from it."""
    _handle(lambda *_: os._exit(exits.OK))


def collect() -> list[int]:
    """Only note them, in a list to poll: Windows' event loop takes no signal handlers."""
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
