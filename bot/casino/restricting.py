"""Who may not play for now, and whose play is not ranked."""

from bot.casino.refusals import Banned, OnBreak
from bot.casino.session import Session
from bot.store import restrictions
from bot.store.restrictions import Kind


def ends(s: Session, guild: int, user: int, kind: Kind) -> float | None:
    return restrictions.find(s.db, guild, user, s.now).get(kind)


def bar(s: Session, guild: int, user: int) -> Banned | OnBreak | None:
    """Of a ban and a break, the one that ends later."""
    found = restrictions.find(s.db, guild, user, s.now)
    ban, rest = found.get(Kind.BAN, 0), found.get(Kind.BREAK, 0)
    if not (ban or rest):
        return None
    return Banned(ban) if ban > rest else OnBreak(rest)


def check_may_play(s: Session, guild: int, user: int) -> None:
    if refusal := bar(s, guild, user):
        raise refusal


def just_forgot(s: Session, guild: int, user: int, at: float | None = None) -> bool:
    """Deleting one's losses must not pay, so the day after it has no gifts and is not ranked."""
    return Kind.FORGOT in restrictions.find(s.db, guild, user, at or s.now)
