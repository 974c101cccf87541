"""The daily gift of chips."""

from bot.casino.accounts import access, chips
from bot.casino.accounts.chips import Purse
from bot.casino.play import playing
from bot.casino.players import Caller
from bot.casino.refusals import DailyClaimed, DailyOff
from bot.casino.session import DAY, Session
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
    today = chips.today(s)
    if not chips.daily_due(s, account, settings):
        raise DailyClaimed((today + 1) * DAY)
    accounts.set_last_daily(s.db, guild, player.id, today)
    with playing.updating_buttons(s, guild, player.id):
        balance = chips.give(s, guild, player.id, LedgerReason.DAILY, settings.daily_chips)
    return Purse(balance, account.staked, settings.daily_chips)
