"""Who may not play for now, and whose play is not ranked."""

from bot.casino.refusals import Banned, OnBreak
from bot.casino.session import Session
from bot.casino.settings import settings_of
from bot.store import accounts, restrictions
from bot.store.accounts import Account, Reason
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


def end_unranked_day(s: Session, guild: int, user: int, account: Account) -> Account:
    """If it is over, and nothing is staked: a hand must not become ranked once it has been seen.

    That day's losses counted nowhere, so its winnings can't be a stake for ranked play either.
    """
    if account.unranked_until is None or s.now < account.unranked_until or account.staked:
        return account
    accounts.set_unranked(s.db, guild, user, None)
    most = settings_of(s, guild).starting_chips + max(accounts.granted(s.db, guild, user), 0)
    if account.balance > most:
        accounts.transfer(s.db, guild, user, Reason.UNRANKED, most - account.balance, at=s.now)
    return account._replace(balance=min(account.balance, most), unranked_until=None)
