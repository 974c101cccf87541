"""What Ctrl-C and SIGTERM do at each stage."""

import os
import signal
from collections.abc import Callable

from bot.host import exits

STOPS = (signal.SIGINT, signal.SIGTERM)


def interrupt() -> None:
    """Raise KeyboardInterrupt, so that a prompt or a half-made backup is tidied up."""
    for number in STOPS:
        signal.signal(number, signal.default_int_handler)


def exit_at_once() -> None:
    """For when nothing is open. An import can swallow a KeyboardInterrupt, or fail from it."""
    call(lambda: os._exit(exits.OK))


def call(action: Callable[[], object]) -> None:
    for number in STOPS:
        signal.signal(number, lambda *_: action())
