"""Who may not play for now."""

from bot.casino.refusals import Banned, JustForgot, OnBreak, Refusal
from bot.casino.session import Session
from bot.store import restrictions
from bot.store.restrictions import Kind

_REFUSALS = {Kind.BREAK: OnBreak, Kind.BAN: Banned, Kind.FORGOT: JustForgot}


def ends(s: Session, guild: int, user: int, kind: Kind) -> float | None:
    return restrictions.find(s.db, guild, user, s.now).get(kind)


def bar(s: Session, guild: int, user: int) -> Refusal | None:
    """The refusal for whichever of the user's restrictions ends last."""
    found = restrictions.find(s.db, guild, user, s.now)
    if not found:
        return None
    last = max(_REFUSALS, key=lambda kind: found.get(kind, 0))
    return _REFUSALS[last](found[last])


def check_may_play(s: Session, guild: int, user: int) -> None:
    if refusal := bar(s, guild, user):
        raise refusal
