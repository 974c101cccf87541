"""Who may not play for now: because of a ban, a break, or a recent `/forget`."""

from bot.casino.refusals import Banned, JustForgot, OnBreak, Refusal
from bot.casino.session import Session
from bot.store import restrictions
from bot.store.restrictions import Restriction

_REFUSALS = {Restriction.BREAK: OnBreak, Restriction.BAN: Banned, Restriction.FORGOT: JustForgot}


def restricted_until(s: Session, guild: int, user: int, kind: Restriction) -> float | None:
    return restrictions.find(s.db, guild, user, s.now).get(kind)


def refusal_for(s: Session, guild: int, user: int) -> Refusal | None:
    """Returns the refusal for whichever of the user's restrictions ends last."""
    found = restrictions.find(s.db, guild, user, s.now)
    if not found:
        return None
    last = max(_REFUSALS, key=lambda kind: found.get(kind, 0))
    return _REFUSALS[last](found[last])


def check_may_play(s: Session, guild: int, user: int) -> None:
    if refusal := refusal_for(s, guild, user):
        raise refusal
