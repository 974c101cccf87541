"""Leaving a table, its queue, or only its coming rounds."""

from dataclasses import replace

from bot.casino.events import Left, PrivateEvent
from bot.casino.play import joining
from bot.casino.players import Caller
from bot.casino.refusals import NotSeated
from bot.casino.session import Session
from bot.casino.table import storage, transitions
from bot.casino.table.model import Seen, Table
from bot.casino.table.refusals import Outdated, for_outsider
from bot.casino.table.seats import Away


def leave(s: Session, caller: Caller, seen: Seen | None) -> Table:
    """Answers `/leave`. It stands on an open hand, so the player must have seen that hand."""
    table, user = storage.load_for(s, caller), caller.player.id
    if table and table.has_open_hand(user) and not table.has_seen_hand(user, seen):
        raise Outdated(table, user)
    if table is None or not (table.mode.has_player(table, user) or table.has_open_hand(user)):
        raise for_outsider(table, user)
    table, event = remove_player(s, table, user, stand=True)
    s.emit(event)
    return table


def leave_lobby(s: Session, caller: Caller, number: int) -> Table:
    """Answers the lobby's button. The board shows the outcome, so nothing is said in private."""
    table, _ = joining.lobby_named(s, caller, number)
    if not table.mode.has_player(table, caller.player.id):
        raise NotSeated
    table, _ = remove_player(s, table, caller.player.id, stand=False)
    return table


def leave_next_rounds(s: Session, caller: Caller) -> Table:
    """Answers a button that may be pressed late, so it never gives up a dealt hand or a match."""
    table, user = storage.load(s, caller.channel), caller.player.id
    if table is None or not table.mode.has_player(table, user):
        raise NotSeated
    table.mode.check_may_step_away(table, user)
    table, event = remove_player(s, table, user, stand=False)
    s.emit(event)
    return table


def leave_every_table(s: Session, guild: int, user: int) -> None:
    """Returns the user's bets and forfeits their matches. They may still finish a dealt hand."""
    for table in storage.load_recent(s, guild):
        if table.mode.has_player(table, user):
            remove_player(s, table, user, stand=False)


def remove_player(
    s: Session, before: Table, user: int, *, stand: bool
) -> tuple[Table, PrivateEvent]:
    """Returns the saved table, and what to tell the player. `stand` also ends their dealt hand."""
    bet, seat = before.lineup.bet_of(user), before.seat_in_play(user)
    refund = bet.chips if bet and not before.mode.has_own_chips else 0
    before.bank.refund(s, user, refund)
    table = before.with_lineup(before.lineup.without(user)).with_form_closed(user)
    if seat:
        away = seat.away or (Away.LEFT if stand else None)
        bet_that_ends = replace(seat.bet, keep_seat=False)
        table = table.with_seat(replace(seat, bet=bet_that_ends, leaving=True, away=away))
    plays_on = table.has_open_hand(user)
    table, event = table.mode.after_leaving(table, user)
    left = Left(refund, stood=seat is not None and not plays_on, plays_on=plays_on)
    return transitions.advance(s, before, table), event or left
