"""The daily gift of chips."""

from bot.casino import days
from bot.casino.accounts import access, chips
from bot.casino.accounts.chips import Purse
from bot.casino.play import playing
from bot.casino.players import Caller
from bot.casino.refusals import DailyClaimed, DailyOff
from bot.casino.session import Session
from bot.casino.settings import settings_of
from bot.store import accounts
from bot.store.accounts import LedgerReason


def claim(s: Session, caller: Caller) -> Purse:
    guild, _, player = caller
    settings = settings_of(s, guild)
    if not settings.daily_chips:
        raise DailyOff(tops_up=bool(settings.top_up))
    access.check_may_play(s, guild, player.id)
    account = chips.open_account(s, guild, player)
    if next_at := chips.next_daily_at(s, caller, account):
        raise DailyClaimed(next_at)
    accounts.set_last_daily(s.db, guild, player.id, days.day_at(s.now, days.zone_of(s, guild)))
    with playing.updating_buttons(s, guild, player.id):
        balance = chips.give(s, guild, player.id, LedgerReason.DAILY, settings.daily_chips)
    return Purse(balance, account.staked, settings.daily_chips)
