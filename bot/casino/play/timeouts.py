"""What happens when time runs out, when a board can't be shown, or when a channel is gone."""

from collections.abc import Container
from dataclasses import replace

from bot.casino.events import CallOffReason
from bot.casino.session import Session
from bot.casino.table import moves, storage, transitions
from bot.casino.table.countdown import Timer
from bot.casino.table.dealt_round import DealtRound
from bot.casino.table.model import Table
from bot.casino.table.seats import Away, Lineup
from bot.game import Move, Phase
from bot.store import tables


def time_out(s: Session, table_id: int, timer: Timer) -> Table | None:
    """Acts on a timer that has run out. Returns None if a move came first, or the table is gone."""
    table = storage.load_by_id(s, table_id)
    if table is None or timer not in table.countdown.timers:
        return None
    if (dealt := table.in_play) is None:
        after = replace(table, countdown=table.countdown.without(timer))
    elif dealt.round.phase is Phase.INSURANCE:
        after = _decline_insurance(table, dealt)
    else:
        after = _mark_timed_out(table, dealt)
    return transitions.advance(s, table, after)


def give_up(s: Session, table_id: int, version: int, deal_shown: bool) -> Table | None:
    """Ends a table that has waited too long for a board to show this version."""
    table = storage.load_by_id(s, table_id)
    if table is None or table.version != version or not table.active:
        return None
    return _end_without_board(s, table, deal_shown)


def channel_gone(s: Session, channel: int, never_shown: Container[int] = ()) -> None:
    """`never_shown` has the ids of the tables whose deal no board is known to have shown."""
    for table in storage.load_active_in_channel(s, channel):
        _end_without_board(s, table, deal_shown=table.id not in never_shown)
    tables.delete_channel(s.db, channel)


def _decline_insurance(table: Table, dealt: DealtRound) -> Table:
    for n in dealt.round.to_act:
        dealt = dealt.with_move(n, Move.NO_INSURANCE, moves.FORCED)
    return table.with_dealt(dealt)


def _mark_timed_out(table: Table, dealt: DealtRound) -> Table:
    """`moves.play_on` then stands on each of the player's hands, as for anyone who is away."""
    seat = dealt.seats[dealt.round.to_act[0]]
    table = table.with_seat(replace(seat, away=Away.TIMED_OUT))
    return table.mode.after_timeout(table, seat.player.id)


def _end_without_board(s: Session, table: Table, deal_shown: bool) -> Table:
    """Outside a contest, hands that were shown stand and are paid. All other stakes go back."""
    dealt = table.in_play
    if table.mode.is_contest or dealt is None or not (deal_shown or dealt.seats_that_moved):
        return transitions.call_off(s, table, CallOffReason.NOT_SHOWN)
    for bet in table.lineup.bets:
        table.bank.refund(s, bet.player.id, bet.chips)
    return transitions.stand_everyone(s, table.with_lineup(Lineup()))
