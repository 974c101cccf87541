"""Work that is too long for one transaction: a reset, and deleting a long past.

Its first transaction makes it count, and notes what is left. The rest is done in steps, with
moves in between, and is taken up again after a crash. An action that would see it half done
raises `Unfinished`, and is run again after the next step.
"""

from collections.abc import Callable

from bot.casino.session import Session
from bot.store import erasures, resets

ROWS_A_STEP = 200


class Unfinished(Exception):
    def __init__(self, guild: int) -> None:
        self.guild = guild


def check_erased(s: Session, guild: int, user: int) -> None:
    if (guild, user) in erasures.unfinished(s.db):
        raise Unfinished(guild)


def check_reset(s: Session, guild: int) -> None:
    if guild in resets.unfinished(s.db):
        raise Unfinished(guild)


def check_all(s: Session, guild: int) -> None:
    if guild in servers(s):
        raise Unfinished(guild)


def servers(s: Session) -> list[int]:
    """Those with work left."""
    return [guild for guild, _ in erasures.unfinished(s.db)] + resets.unfinished(s.db)


def step(s: Session, guild: int) -> None:
    repeat(s, lambda: erasures.go_on(s.db, guild) or resets.go_on(s.db, guild))


def repeat(s: Session, little: Callable[[], bool]) -> None:
    """For one step's worth of rows, or until it has nothing left to do."""
    enough = s.db.total_changes + ROWS_A_STEP
    while s.db.total_changes < enough and little():
        pass
