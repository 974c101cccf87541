"""A player's own break from playing. Nothing can end a break early."""

from bot.casino.accounts import access
from bot.casino.play import leaving
from bot.casino.refusals import OnBreak
from bot.casino.session import DAY, Session
from bot.store import restrictions, servers
from bot.store.restrictions import Restriction

LONGEST = 365


def end_of_break(s: Session, guild: int, user: int) -> int:
    """Returns when the user's break ends, or 0 if they are not on one."""
    return int(access.restricted_until(s, guild, user, Restriction.BREAK) or 0)


def check_not_begun(s: Session, guild: int, user: int, end_when_asked: int) -> None:
    """Refuses a confirmation that has already been acted on."""
    if (until := end_of_break(s, guild, user)) > end_when_asked:
        raise OnBreak(until)


def begin(s: Session, guild: int, user: int, days: int) -> float:
    """Returns when the break ends. A longer break that is already running stays."""
    until = max(s.now + days * DAY, access.restricted_until(s, guild, user, Restriction.BREAK) or 0)
    servers.ensure(s.db, guild)
    restrictions.put(s.db, guild, user, Restriction.BREAK, until)
    leaving.leave_every_table(s, guild, user)
    return until
