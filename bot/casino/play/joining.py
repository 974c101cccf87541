"""Joining a channel's shared table, and asking for the deal."""

from dataclasses import replace
from typing import NamedTuple

from bot.casino import events
from bot.casino.bets import BetRequest
from bot.casino.play import betting, solo_preference
from bot.casino.players import Caller
from bot.casino.refusals import AlreadyIn, NotSeated, OldResult, PlayingSolo
from bot.casino.session import Session
from bot.casino.table import queue, storage, transitions
from bot.casino.table.countdown import LAST_CALL_SECONDS, stretched
from bot.casino.table.model import Table
from bot.casino.table.modes import SharedMode
from bot.casino.table.phases import Lobby, Paid, Playing
from bot.casino.table.refusals import Outdated
from bot.casino.table.seats import Away


class Asked(NamedTuple):
    """Where a seat was asked for, and in which round."""

    board_round: int
    """The round of the board that had the button."""
    after_round: int
    """The seat is wanted in the first round after this one."""


def sit(s: Session, caller: Caller, table: Table | None, request: BetRequest) -> Table:
    """Answers `/blackjack`. `table` is the channel's newest, if it has one."""
    user = caller.player.id
    if request.amount is not None:
        betting.check_not_meant_for_match(s, caller)
    if table and request.is_empty and not table.lineup.bet_of(user):
        seat = table.seat_in_play(user)
        if seat and seat.away is Away.TIMED_OUT:
            # The player has come back and is looking for the board. That is no new bet.
            s.emit(events.BackAfterTimeout())
            return table
    return _place(s, caller, table, request)


def join(s: Session, caller: Caller, request: BetRequest, asked: Asked) -> Table:
    """Answers a button or a form on a board."""
    table, user = _table_to_join(s, caller, asked, request), caller.player.id
    if request.is_empty:
        bet, seat = table.lineup.bet_of(user), table.seat_in_play(user)
        if (bet and not bet.automatic) or (seat and not seat.away):
            raise AlreadyIn
    return _place(s, caller, table, request)


def open_form(s: Session, caller: Caller, asked: Asked) -> None:
    """Refuses now whatever `join` would refuse once an amount has been typed."""
    betting.delay_for_form(s, _table_to_join(s, caller, asked, BetRequest()), caller)


def deal(s: Session, caller: Caller, number: int, shown_for: float) -> Table:
    """`shown_for` is how many seconds the lobby has been on screen."""
    before, lobby = lobby_named(s, caller, number)
    if (bet := lobby.lineup.bet_of(caller.player.id)) is None:
        raise NotSeated
    lobby = replace(lobby, lineup=lobby.lineup.with_bet(replace(bet, automatic=False)))
    table = replace(before, phase=replace(lobby, last_call=True))
    last_call = stretched(LAST_CALL_SECONDS, table.settings.turn_seconds)
    if queue.missing(table) and shown_for < last_call:
        countdown = table.countdown.shortened_to(last_call)
    else:
        countdown = table.countdown.skipped()
    return transitions.advance(s, before, replace(table, countdown=countdown))


def lobby_named(s: Session, caller: Caller, number: int) -> tuple[Table, Lobby]:
    """Returns the lobby of the round that a button names, or refuses if it has closed."""
    table = storage.load(s, caller.channel)
    if table is None or not isinstance(table.mode, SharedMode) or table.number != number:
        raise Outdated(None, caller.player.id)
    if not isinstance(table.phase, Lobby):
        raise Outdated(table, caller.player.id)
    return table, table.phase


def channels_table(s: Session, caller: Caller) -> Table | None:
    """Returns the channel's own table, or refuses a caller who has a solo hand to finish."""
    table = storage.load_for(s, caller)
    if table and table.mode.owner:
        raise PlayingSolo
    return table


def _place(s: Session, caller: Caller, table: Table | None, request: BetRequest) -> Table:
    solo_preference.note_joined_others(s, caller)
    return betting.place(s, caller, table, SharedMode(), request)


def _table_to_join(s: Session, caller: Caller, asked: Asked, request: BetRequest) -> Table:
    """A board's buttons work until the round after it has ended, so none stakes by surprise."""
    table, user = channels_table(s, caller), caller.player.id
    if table is None:
        raise OldResult
    table.mode.check_may_join(table, user)
    # A kept seat is dealt again anyway, so a request to change it is never too late.
    if table.lineup.has_kept_seat(user):
        return table
    has_played = table.number > asked.after_round and any(
        p.player.id == user for p in table.last_round
    )
    if isinstance(table.phase, Paid) and has_played:
        raise OldResult
    is_next_round = asked.board_round == table.previous_number and isinstance(
        table.phase, Lobby | Playing
    )
    # An amount in a form is no surprise, even if a whole round has passed while it was typed.
    if not (asked.board_round == table.number or is_next_round or request.amount is not None):
        raise OldResult
    return table
