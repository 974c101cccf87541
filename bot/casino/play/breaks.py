"""Shutting oneself out for a while. Nothing here, or anywhere, ends a break early."""

from bot.casino.accounts import access
from bot.casino.play import leaving
from bot.casino.refusals import OnBreak
from bot.casino.session import DAY, Session
from bot.casino.table.transitions import Change
from bot.store import restrictions, servers
from bot.store.restrictions import Kind

LONGEST = 365


def stamp(s: Session, guild: int, user: int) -> int:
    """Tells a confirmation whether its break has begun already."""
    return int(access.ends(s, guild, user, Kind.BREAK) or 0)


def check_not_begun(s: Session, guild: int, user: int, asked_at: int) -> None:
    if (until := stamp(s, guild, user)) > asked_at:
        raise OnBreak(until)


def begin(s: Session, guild: int, user: int, days: int) -> tuple[float, list[Change]]:
    until = max(s.now + days * DAY, access.ends(s, guild, user, Kind.BREAK) or 0)
    servers.ensure(s.db, guild)
    restrictions.put(s.db, guild, user, Kind.BREAK, until)
    return until, leaving.leave_every_table(s, guild, user)
