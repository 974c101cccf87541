"""Sitting down, changing a bet, asking for the deal, and leaving."""

from dataclasses import replace
from typing import NamedTuple

from bot.casino import bets, chips, flow, saving
from bot.casino.flow import Change
from bot.casino.refusals import AlreadyIn, NotSeated, OldResult, Outdated
from bot.casino.session import Session
from bot.casino.settings import settings_of
from bot.casino.table import Away, Sitter, Table, Visit


class Departure(NamedTuple):
    change: Change | None
    """None if the round was over anyway."""
    refund: int = 0


def sit(s: Session, visit: Visit, bet: str | None = None, luck: str | None = None) -> Change:
    """Take a seat or a place in line, or change the bet that holds it."""
    return _sit(s, visit, saving.load(s, visit.channel), bet, luck)


def join(s: Session, visit: Visit, after: int) -> Change:
    """A button's request for one seat, in the first round there is after round `after`."""
    table, user = saving.load(s, visit.channel), visit.player.id
    if table and (table.placed(user) or _playing(table, user)):
        raise AlreadyIn
    if table and table.finished and table.number > after and table.seat_of(user) is not None:
        raise OldResult
    return _sit(s, visit, table, None, None)


def deal(s: Session, visit: Visit, number: int) -> Change:
    table = _lobby(s, visit, number)
    if table.seat_of(visit.player.id) is None:
        raise NotSeated
    deadline = table.since + flow.GRACE_SECONDS if table.missing else s.now
    return flow.carry_on(s, table, replace(table, deadline=deadline))


def leave_lobby(s: Session, visit: Visit, number: int) -> Change:
    """The Leave button names its lobby, so that a late press can't give up a dealt hand."""
    return _leave(s, _lobby(s, visit, number), visit.player.id)


def leave(s: Session, visit: Visit) -> Departure:
    table, user = saving.load(s, visit.channel), visit.player.id
    if table is None:
        raise NotSeated
    placed, change = table.placed(user), _leave(s, table, user)
    return Departure(None if table.finished else change, placed.bet if placed else 0)


def _leave(s: Session, before: Table, user: int) -> Change:
    table = replace(before, regulars=tuple(p for p in before.regulars if p.id != user))
    placed, seat = table.placed(user), table.seat_of(user)
    if placed:
        chips.hold(s, table, user, -placed.bet)
        table = table.with_undealt(other for other in table.undealt if other is not placed)
    elif seat is not None and _playing(table, user):
        table = table.with_seat(seat, table.seats[seat]._replace(away=Away.LEFT))
    elif table.regulars == before.regulars:
        raise NotSeated
    return flow.carry_on(s, before, table)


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
    chips.hold(s, before, player.id, stake - held)
    others = [sitter if other is placed else other for other in before.undealt]
    change = flow.carry_on(s, before, before.with_undealt(others if placed else [*others, sitter]))
    topped_up_to = purse.balance if purse.gift else 0
    return replace(change, opened=before is not last, topped_up_to=topped_up_to)


def _playing(table: Table, user: int) -> bool:
    seat = table.seat_of(user)
    return table.live_round is not None and seat is not None and not table.seats[seat].away


def _lobby(s: Session, visit: Visit, number: int) -> Table:
    table = saving.load(s, visit.channel)
    if table is None or table.number != number:
        raise Outdated(None)
    if not table.in_lobby:
        raise Outdated(table)
    return table
