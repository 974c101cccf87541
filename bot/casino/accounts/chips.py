"""Chips coming and going: the welcome, the daily gift, and the top-up."""

from dataclasses import replace
from typing import NamedTuple

from bot.casino.accounts import access
from bot.casino.players import Player, Visit
from bot.casino.refusals import DailyClaimed, DailyOff
from bot.casino.session import DAY, Session
from bot.casino.settings import MOST_CHIPS, Settings, settings_of
from bot.casino.table import storage
from bot.casino.table.model import Table
from bot.match import Entrant
from bot.match.match import MIN_BET
from bot.store import accounts, servers
from bot.store.accounts import Account, Reason


class Purse(NamedTuple):
    balance: int
    staked: int
    gift: int = 0
    """What was just added to the balance."""


class Budget(NamedTuple):
    """What a player could bet at a table, counting a bet already placed there."""

    last_bet: int | None
    chips: int
    settings: Settings


def open_account(s: Session, guild: int, player: Player, settings: Settings) -> Account:
    if account := rename(s, guild, player):
        return account
    accounts.add(s.db, guild, *player)
    servers.ensure(s.db, guild)
    return Account(player.name, give(s, guild, player.id, Reason.WELCOME, settings.starting_chips))


def rename(s: Session, guild: int, player: Player) -> Account | None:
    """Bring the names of an account up to date, if there is one."""
    account = accounts.find(s.db, guild, player.id)
    if account and (account.name, account.username) != (player.name, player.username):
        accounts.set_names(s.db, guild, *player)
    return account


def give(
    s: Session, guild: int, user: int, reason: Reason, amount: int, act: int | None = None
) -> int:
    return accounts.transfer(s.db, guild, user, reason, amount, at=s.now, act=act)


def top_up(s: Session, visit: Visit, account: Account, settings: Settings) -> Purse:
    gift = _top_up_due(account, settings)
    if gift:
        give(s, visit.guild, visit.player.id, Reason.TOP_UP, gift)
    return Purse(account.balance + gift, account.staked, gift)


def count(s: Session, visit: Visit) -> Purse:
    settings = settings_of(s, visit.guild)
    if refusal := access.bar(s, visit.guild, visit.player.id):
        if (account := accounts.find(s.db, visit.guild, visit.player.id)) is None:
            raise refusal
        return Purse(account.balance, account.staked)
    return top_up(s, visit, open_account(s, visit.guild, visit.player, settings), settings)


def claim_daily(s: Session, visit: Visit) -> Purse:
    settings = settings_of(s, visit.guild)
    if not settings.daily_chips:
        raise DailyOff(tops_up=bool(settings.top_up))
    access.check_may_play(s, visit.guild, visit.player.id)
    account = open_account(s, visit.guild, visit.player, settings)
    today = int(s.now // DAY)
    # Not `>=`: a gift taken while the host's date was wrong would lock out all the days between.
    if account.last_daily == today:
        raise DailyClaimed((today + 1) * DAY)
    accounts.set_last_daily(s.db, visit.guild, visit.player.id, today)
    balance = give(s, visit.guild, visit.player.id, Reason.DAILY, settings.daily_chips)
    return Purse(balance, account.staked, settings.daily_chips)


def budget(s: Session, visit: Visit) -> Budget:
    """No account is opened, and no top-up is given yet."""
    settings, user = settings_of(s, visit.guild), visit.player.id
    account = accounts.find(s.db, visit.guild, user)
    account = account or Account(visit.player.name, settings.starting_chips)
    table = storage.load_for(s, visit)
    if table and table.match and (n := table.entrant(user)) is not None:
        return match_budget(table, table.match.entrants[n])
    here = sum(stake for staker, stake in table.stakes() if staker == user) if table else 0
    if table and not table.is_playing(user):
        placed = table.placed(user)
        here = placed.bet if placed else 0
    chips = account.balance + _top_up_due(account, settings) + here
    return Budget(account.last_bet, chips, settings)


def match_budget(table: Table, entrant: Entrant[Player]) -> Budget:
    limits = replace(table.settings, min_bet=MIN_BET, max_bet=min(entrant.stack, MOST_CHIPS))
    return Budget(entrant.silent_bet, entrant.stack, limits)


def _top_up_due(account: Account, settings: Settings) -> int:
    broke = account.balance < settings.min_bet and not account.staked
    return max(settings.top_up - account.balance, 0) if broke else 0
