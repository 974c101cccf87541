"""Placing a bet from one's own balance on a table's next deal, or changing that bet."""

from dataclasses import replace
from fractions import Fraction

from bot.casino import bets, events
from bot.casino.accounts import access, chips
from bot.casino.bets import BetRequest, Budget
from bot.casino.play import bet_amount
from bot.casino.players import Caller
from bot.casino.refusals import MatchJustEnded, SeasonJustBegan
from bot.casino.session import Session
from bot.casino.settings import settings_in
from bot.casino.table import queue, storage, transitions
from bot.casino.table.model import Mode, Table
from bot.casino.table.seats import Bet, DealtSeat
from bot.store import accounts, servers
from bot.store.accounts import Account

TYPING_SECONDS = 15
"""For this long after a match or a season ends, a typed bet may still have been meant for it."""


def place(s: Session, caller: Caller, last: Table | None, mode: Mode, request: BetRequest) -> Table:
    """Bets at `last` if it is active, and otherwise at a new table in the given mode."""
    guild, channel, player = caller
    seat = _seat_being_played(last, player.id)
    if not (seat and request.is_empty):  # a banned player may still fetch the board with their hand
        access.check_may_play(s, guild, player.id)
    if isinstance(request.amount, Fraction):
        _check_not_meant_for_last_season(s, guild)
    if last and seat:
        return _set_for_next_round(s, last, seat, request)
    before = last if last and last.active else transitions.open_lobby(s, guild, channel, mode, last)
    bet, placed = _make_bet(s, caller, before, request), before.lineup.bet_of(player.id)
    table = before.with_lineup(before.lineup.with_bet(bet))
    if request.amount is not None or request.scale:
        table = table.with_form_closed(player.id)
    if table != last:
        staked = placed.chips if placed else 0
        table.bank.stake(s, player.id, max(bet.chips - staked, 0))
        table.bank.refund(s, player.id, max(staked - bet.chips, 0))
        table = transitions.advance(s, before, table)
    if request.keep_seat:
        s.emit(events.SeatKept(bet.chips))
    # The bet may have ended an intermission, and is then in the next round's lobby.
    newest = table if table.active else storage.load(s, channel, mode.owner)
    _tell_place_in_queue(s, newest or table, player.id)
    return table


def budget(s: Session, caller: Caller, table: Table | None) -> Budget:
    """Counts the starting chips or a top-up that the caller would get, without giving them."""
    settings, user = settings_in(s, caller.guild, caller.channel), caller.player.id
    account = accounts.find(s.db, caller.guild, user)
    account = account or Account(caller.player.name, settings.starting_chips)
    free = account.balance + chips.top_up_due(account, settings)
    return Budget(account.last_bet, free + (_staked_here(table, user) if table else 0), settings)


def delay_for_form(s: Session, table: Table, caller: Caller) -> None:
    """Makes the deal wait while the caller types a bet. Only the first form gets this wait."""
    access.check_may_play(s, caller.guild, caller.player.id)
    if table.active and not (table.in_play or table.countdown.form_opener):
        countdown = table.countdown.with_form_opened(caller.player, table.version + 1)
        transitions.advance(s, table, replace(table, countdown=countdown))


def check_not_meant_for_match(s: Session, caller: Caller) -> None:
    """Refuses a bet that was probably being typed for a match when that match ended."""
    account = accounts.find(s.db, caller.guild, caller.player.id)
    if account and (until := _typing_until(s, account.match_ended_at)):
        raise MatchJustEnded(until)


def _check_not_meant_for_last_season(s: Session, guild: int) -> None:
    if until := _typing_until(s, servers.reset_at(s.db, guild)):
        raise SeasonJustBegan(until)


def _typing_until(s: Session, ended_at: float | None) -> float | None:
    """Returns the end of the `TYPING_SECONDS` after a moment, if they are still running."""
    if ended_at is not None and 0 <= s.now - ended_at < TYPING_SECONDS:
        return ended_at + TYPING_SECONDS
    return None


def _seat_being_played(table: Table | None, user: int) -> DealtSeat | None:
    seat = table.seat_in_play(user) if table else None
    return seat if seat and not seat.away else None


def _staked_here(table: Table, user: int) -> int:
    """Returns the user's chips at this table that a new bet would take the place of."""
    if _seat_being_played(table, user):
        return dict(table.stakes()).get(user, 0)
    bet = table.lineup.bet_of(user)
    return bet.chips if bet and not table.mode.has_own_chips else 0


def _make_bet(s: Session, caller: Caller, table: Table, request: BetRequest) -> Bet:
    player, placed = caller.player, table.lineup.bet_of(caller.player.id)
    past = next((past for past in table.last_round if past.player.id == player.id), None)
    amount = bet_amount.decide(s, caller, table, past, request)
    old = placed or Bet(player, amount, rounds_played=past.rounds_played if past else 0)
    return replace(
        old,
        player=player,
        chips=amount,
        luck=old.luck if request.luck is None else bets.parse_luck(request.luck),
        keep_seat=old.keep_seat or request.keep_seat or table.lineup.has_kept_seat(player.id),
        automatic=False,
    )


def _set_for_next_round(s: Session, table: Table, seat: DealtSeat, request: BetRequest) -> Table:
    """The player's cards are out, so whatever they ask for applies to their next round."""
    user = seat.player.id
    if request.luck is not None:
        s.emit(events.LuckTooLate())
    wanted = request.amount
    owned, settings = (
        table.bank.balance(s, user) + _staked_here(table, user),
        settings_in(s, table.guild, table.channel),
    )
    if request.scale:
        usual = seat.next_bet or seat.bet.chips
        wanted = request.scale.of(usual)
        # As before a deal, a limit never raises the bet above both the usual one and the wanted.
        wanted = min(bets.within_limits(wanted, owned, settings), max(usual, wanted))
    if wanted is not None:
        amount = bets.amount_of(wanted, owned, settings)
        accounts.set_last_bet(s.db, table.guild, user, amount)
        seat = replace(seat, next_bet=amount)
        s.emit(events.NextBetSet(amount))
    if request.keep_seat:
        seat = replace(seat, bet=replace(seat.bet, keep_seat=True), leaving=False)
        s.emit(events.SeatKept(seat.next_bet or seat.bet.chips))
    return storage.save(s, table.with_seat(seat))


def _tell_place_in_queue(s: Session, table: Table, user: int) -> None:
    for place, bet in enumerate(queue.waiting(table), start=1):
        if bet.player.id == user:
            s.emit(events.Queued(place, bet.chips))
