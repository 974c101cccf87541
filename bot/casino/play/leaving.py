"""Leaving a table, the line for it, or only the rounds to come."""

from contextlib import suppress
from dataclasses import replace

from bot.casino import events
from bot.casino.matches import entry
from bot.casino.players import Away, Visit
from bot.casino.refusals import InMatch, NotSeated
from bot.casino.session import Session
from bot.casino.table import storage, transitions
from bot.casino.table.model import Seen, Table
from bot.casino.table.refusals import Outdated
from bot.casino.table.transitions import Change


def leave(s: Session, visit: Visit, seen: Seen | None) -> Change:
    """Leaving stands on a hand that is still open, so that hand must have been seen."""
    table, user = storage.load_for(s, visit), visit.player.id
    if table and table.has_open_hand(user) and not table.has_seen_hand(user, seen):
        raise Outdated(table, user)
    if table and table.running_match:
        return entry.leave(s, table, user)
    return withdraw(s, table, user, stand=True)


def leave_lobby(s: Session, visit: Visit, number: int) -> Change:
    """The board shows what came of it, so nothing more is said."""
    return replace(withdraw(s, named_lobby(s, visit, number), visit.player.id), asides=())


def named_lobby(s: Session, visit: Visit, number: int) -> Table:
    """The lobby that a button names, if it is still open."""
    table = storage.load(s, visit.channel)
    if table is None or table.match or table.number != number:
        raise Outdated(None, visit.player.id)
    if not table.in_lobby:
        raise Outdated(table, visit.player.id)
    return table


def leave_next_rounds(s: Session, visit: Visit) -> Change:
    """For a button, whose press may come late: it never gives up a dealt hand."""
    return withdraw(s, storage.load(s, visit.channel), visit.player.id)


def leave_every_table(s: Session, guild: int, user: int) -> list[Change]:
    """Bets go back, and a match is forfeited. A dealt hand is still the player's to finish."""
    changes = []
    for table in storage.load_recent(s, guild):
        if table.entrant(user) is not None:
            changes.append(entry.leave(s, table, user, stand=False))
        else:
            with suppress(NotSeated):
                changes.append(withdraw(s, table, user))
    return changes


def withdraw(s: Session, before: Table | None, user: int, *, stand: bool = False) -> Change:
    if before and before.entrant(user) is not None:
        raise InMatch
    if before is None or before.match:
        raise NotSeated
    table = before.without_regular(user).without_keeper(user).released_by(user)
    placed, dealt = table.placed(user), table.dealt_to(user)
    if placed:
        table.bank.refund(s, user, placed.bet)
        table = table.with_undealt(other for other in table.undealt if other is not placed)
    if dealt:
        away = dealt.away or (Away.LEFT if stand else None)
        leaving = dealt._replace(kept=False, leaving=True, away=away)
        table = table.with_seat(table.seats.index(dealt), leaving)
    if table == before and not dealt:
        raise NotSeated
    left = events.Left(
        refund=placed.bet if placed else 0,
        stood=dealt is not None and not table.has_open_hand(user),
        plays_on=table.has_open_hand(user),
    )
    return replace(transitions.advance(s, before, table), asides=(left,))
