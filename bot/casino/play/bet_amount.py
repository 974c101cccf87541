"""How much a bet from one's own balance is for: a named amount, or one based on the usual bet."""

from bot.casino import bets, events
from bot.casino.accounts import chips
from bot.casino.bets import BetRequest
from bot.casino.players import Caller
from bot.casino.refusals import BetOffer, ChooseBet, TooFewChips
from bot.casino.session import Session
from bot.casino.settings import settings_in
from bot.casino.table import storage
from bot.casino.table.model import Table
from bot.casino.table.seats import PastSeat
from bot.store import rounds


def decide(
    s: Session, caller: Caller, table: Table, past: PastSeat | None, request: BetRequest
) -> int:
    """Returns the bet, after any top-up. `past` is the caller's seat in the table's last round."""
    guild, channel, player = caller
    settings, placed = settings_in(s, guild, channel), table.lineup.bet_of(player.id)
    account = chips.open_account(s, guild, player)
    purse = chips.top_up(s, caller, account, settings)
    if purse.gift:
        s.emit(events.ToppedUp(purse.balance))
    if purse.daily:
        s.emit(events.DailyWaiting(purse.daily))
    if purse.balance < settings.min_bet and not placed:
        staked_in = storage.channel_of_stake(s, guild, player.id) if purse.staked else None
        raise TooFewChips(settings.min_bet, purse.balance, staked_in, purse.daily)

    free = purse.balance + (placed.chips if placed else 0)
    if request.amount is not None:
        return bets.amount_of(request.amount, free, settings)
    if placed and not request.scale:
        return placed.chips

    is_solo = table.mode.owner == player.id
    last = (
        past.next_bet if past and (is_solo or table.lineup.expects(player.id)) else account.last_bet
    )
    usual = placed.chips if placed else last or settings.min_bet
    wanted = request.scale.of(usual) if request.scale else usual
    bet = bets.within_limits(wanted, free, settings)
    is_raised_unasked = bet > max(usual, wanted)
    is_not_covered = free < min(usual, wanted, settings.max_bet)
    if is_raised_unasked or is_not_covered:
        raise ChooseBet(
            usual=usual,
            low=settings.min_bet,
            high=settings.max_bet,
            chips=free,
            top_up=purse.gift,
            daily=chips.daily_due(s, caller, account, settings) if is_not_covered else 0,
            offer=BetOffer(rounds.last_of(s.db, guild, player.id), is_solo, request.keep_seat),
        )
    if bet != wanted:
        at_limit = events.BetAtLimit(bet, is_lowest=bet > wanted)
        s.emit(at_limit if request.scale else events.BetLowered(usual, bet))
    return bet
