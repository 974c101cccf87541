"""Work that is too long for one transaction: a reset, deleting a long past, and a server's purge.

Its first transaction makes it count, and notes what is left. The rest is done in steps, with
moves in between, and is taken up again after a crash. An action that would see it half done
waits: it raises `Unfinished`, and is run again after the next step.
"""

from bot.casino.session import Session
from bot.store import erasures, purges, resets

ROWS_A_STEP = 200


class Unfinished(Exception):
    def __init__(self, guild: int) -> None:
        self.guild = guild


def wait_for_erasure(s: Session, guild: int, user: int) -> None:
    if (guild, user) in erasures.unfinished(s.db):
        raise Unfinished(guild)


def wait_for_reset(s: Session, guild: int) -> None:
    if guild in resets.unfinished(s.db):
        raise Unfinished(guild)


def wait_for_purge(s: Session, guild: int) -> None:
    """The bot may be added to a server again while its old data is being deleted."""
    if guild in purges.unfinished(s.db):
        raise Unfinished(guild)


def wait_for_all(s: Session, guild: int) -> None:
    if guild in unfinished(s):
        raise Unfinished(guild)


def unfinished(s: Session) -> list[int]:
    """The servers that have work left."""
    erasing = [guild for guild, _ in erasures.unfinished(s.db)]
    return erasing + resets.unfinished(s.db) + purges.unfinished(s.db)


def step(s: Session, guild: int) -> None:
    enough = s.db.total_changes + ROWS_A_STEP
    for work in (erasures, resets, purges):
        while s.db.total_changes < enough and work.go_on(s.db, guild):
            pass
