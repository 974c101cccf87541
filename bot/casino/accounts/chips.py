"""Opening an account, and the chips that the house gives: the first ones, and the top-up."""

from typing import NamedTuple

from bot.casino import days
from bot.casino.accounts import access
from bot.casino.players import Caller, Player
from bot.casino.session import Session
from bot.casino.settings import Settings, settings_of
from bot.store import accounts, daily_gifts, servers
from bot.store.accounts import Account, LedgerReason


class Purse(NamedTuple):
    balance: int
    staked: int
    gift: int = 0
    """The chips that the house has just added to the balance."""
    daily: int = 0
    """What `/daily` would add now, if the player has run out of chips."""


def open_account(s: Session, guild: int, player: Player) -> Account:
    """Returns the player's account. A new player gets one, with the starting chips."""
    if account := rename(s, guild, player):
        return account
    accounts.add(s.db, guild, *player)
    servers.ensure(s.db, guild)
    starting_chips = settings_of(s, guild).starting_chips
    return Account(player.name, give(s, guild, player.id, LedgerReason.WELCOME, starting_chips))


def rename(s: Session, guild: int, player: Player) -> Account | None:
    """Brings the names of the player's account up to date, if there is one, and returns it."""
    account = accounts.find(s.db, guild, player.id)
    if account and (account.name, account.username) != (player.name, player.username):
        accounts.set_names(s.db, guild, *player)
    return account


def give(
    s: Session, guild: int, user: int, reason: LedgerReason, amount: int, act: int | None = None
) -> int:
    """Returns the new balance."""
    return accounts.transfer(s.db, guild, user, reason, amount, at=s.now, act=act)


def next_daily_at(s: Session, caller: Caller, account: Account) -> float | None:
    """Returns when the player's next daily chips come, or None if they can have them now.

    A gift counts for the date on which it was collected. After a change of zone, it also counts for
    the date that the new zone had at that moment. So the change brings no second gift, whether it
    turns the date back or forward.
    """
    zone = days.zone_of(s, caller.guild)
    today, last_paid = days.day_at(s.now, zone), account.last_daily
    if last_paid is None or last_paid < today - days.MOST_DAYS_APART:
        return None
    if last_paid > days.latest_day_anywhere(s.now):
        # The host's date was wrong at that gift, which must not lock out all the days between.
        return None
    if paid_at := daily_gifts.last_paid_at(s.db, caller.guild, caller.player.id):
        last_paid = max(last_paid, days.day_at(paid_at, zone))
    return days.start_of(last_paid + 1, zone) if last_paid >= today else None


def daily_due(s: Session, caller: Caller, account: Account, settings: Settings) -> int:
    return 0 if next_daily_at(s, caller, account) else settings.daily_chips


def top_up_due(account: Account, settings: Settings) -> int:
    return 0 if account.staked else settings.top_up_for(account.balance)


def top_up(s: Session, caller: Caller, account: Account, settings: Settings) -> Purse:
    if gift := top_up_due(account, settings):
        give(s, caller.guild, caller.player.id, LedgerReason.TOP_UP, gift)
    daily = daily_due(s, caller, account, settings) if _is_broke(account, settings) else 0
    return Purse(account.balance + gift, account.staked, gift, daily)


def count(s: Session, caller: Caller) -> Purse:
    """Answers `/chips`. A player who may not play gets no new account and no top-up."""
    guild, _, player = caller
    if refusal := access.refusal_for(s, guild, player.id):
        if (purse := purse_of(s, guild, player.id)) is None:
            raise refusal
        return purse
    return top_up(s, caller, open_account(s, guild, player), settings_of(s, guild))


def purse_of(s: Session, guild: int, user: int) -> Purse | None:
    """Returns what the user has, or None if they have no account. It gives them nothing."""
    account = accounts.find(s.db, guild, user)
    return Purse(account.balance, account.staked) if account else None


def _is_broke(account: Account, settings: Settings) -> bool:
    return account.balance < settings.min_bet and not account.staked
