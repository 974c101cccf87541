"""Sitting down, changing a bet, asking for the deal, and leaving."""

from dataclasses import replace

from bot.casino import bets, chips, flow, saving, timing
from bot.casino.flow import Change
from bot.casino.refusals import AlreadyIn, NotSeated, OldResult
from bot.casino.session import Session
from bot.casino.settings import settings_of
from bot.casino.table import Away, Lobby, Seen, Sitter, Table, Visit
from bot.casino.table_refusals import Outdated


def sit(s: Session, visit: Visit, bet: str | None = None, luck: str | None = None) -> Change:
    """Take a seat or a place in line, or change the bet that holds it."""
    table = saving.load(s, visit.channel)
    sitter = table and table.dealt_to(visit.player.id)
    if table and sitter and sitter.away is Away.TIMED_OUT and bet is None and luck is None:
        return Change((table,))  # back, and looking for the board: that is no new bet
    return _sit(s, visit, table, bet, luck)


def join(s: Session, visit: Visit, after: int, bet: str | None = None) -> Change:
    """A button's or a form's request for one seat, in the first round after round `after`."""
    table, user = saving.load(s, visit.channel), visit.player.id
    if table and bet is None and (table.placed(user) or _playing(table, user)):
        raise AlreadyIn
    if table and table.finished and table.number > after and table.seat_of(user) is not None:
        raise OldResult
    return _sit(s, visit, table, bet, None)


def deal(s: Session, visit: Visit, number: int, shown_for: float) -> Change:
    """`shown_for` is how many seconds the lobby has been on screen."""
    table = _lobby(s, visit, number)
    if table.seat_of(visit.player.id) is None:
        raise NotSeated
    if not table.missing or shown_for >= timing.GRACE_SECONDS:
        return flow.advance(s, table, flow.deal(s, table))
    shortened = tuple(timer._replace(seconds=timing.GRACE_SECONDS) for timer in table.timers)
    last_call = replace(table, phase=Lobby(table.regulars, last_call=True), timers=shortened)
    return flow.advance(s, table, last_call)


def leave_lobby(s: Session, visit: Visit, number: int) -> Change:
    """The Leave button names its lobby, so that a late press can't give up a dealt hand."""
    return _leave(s, _lobby(s, visit, number), visit.player.id)


def leave(s: Session, visit: Visit, seen: Seen | None) -> Change:
    """Leaving stands on a hand that is still open, so that hand must have been seen."""
    table, user = saving.load(s, visit.channel), visit.player.id
    if table is None:
        raise NotSeated
    if table.has_open_hand(user) and not table.has_seen_hand(user, seen):
        raise Outdated(table, user)
    return _leave(s, table, user)


def _leave(s: Session, before: Table, user: int) -> Change:
    table = before.without_regular(user)
    placed, dealt = table.placed(user), table.dealt_to(user)
    if not (placed or dealt) and table.regulars == before.regulars:
        raise NotSeated
    if placed:
        table.bank.refund(s, user, placed.bet)
        table = table.with_undealt(other for other in table.undealt if other is not placed)
    if dealt and not dealt.away:
        table = table.with_seat(table.seats.index(dealt), dealt._replace(away=Away.LEFT))
    change = flow.advance(s, before, table)
    return replace(change, refund=placed.bet if placed else 0, stood=dealt is not None)


def _sit(s: Session, visit: Visit, last: Table | None, bet: str | None, luck: str | None) -> Change:
    guild, channel, player = visit
    if last and _playing(last, player.id):
        return Change((last,), too_late=bet is not None or luck is not None)
    before = last if last and not last.finished else flow.open_lobby(s, guild, channel, last)
    settings = settings_of(s, guild)
    account = chips.open_account(s, guild, player, settings)
    purse = chips.top_up(s, visit, account, settings)
    placed = before.placed(player.id)
    held = placed.bet if placed else 0
    if bet is not None:
        stake = bets.parse_bet(bet, purse.balance + held, settings)
    else:
        stake = held or bets.usual_bet(account.last_bet, purse.balance, settings)
    word = bets.parse_luck(luck) if luck is not None else placed.luck if placed else ""
    sitter = Sitter(player, stake, word)
    if sitter == placed:
        return Change((before,))
    before.bank.stake(s, player.id, max(stake - held, 0))
    before.bank.refund(s, player.id, max(held - stake, 0))
    others = [sitter if other is placed else other for other in before.undealt]
    change = flow.advance(s, before, before.with_undealt(others if placed else [*others, sitter]))
    topped_up_to = purse.balance if purse.gift else 0
    return replace(change, opened=before is not last, topped_up_to=topped_up_to)


def _playing(table: Table, user: int) -> bool:
    sitter = table.dealt_to(user)
    return sitter is not None and not sitter.away


def _lobby(s: Session, visit: Visit, number: int) -> Table:
    table = saving.load(s, visit.channel)
    if table is None or table.number != number:
        raise Outdated(None, visit.player.id)
    if not table.in_lobby:
        raise Outdated(table, visit.player.id)
    return table
