"""What happens when time runs out, when a board can't be shown, or when a channel is gone."""

from collections.abc import Container
from dataclasses import replace

from bot.casino.players import Away
from bot.casino.session import Session
from bot.casino.table import match_rounds, moves, storage, transitions
from bot.casino.table.model import Closed, Table, Timer
from bot.casino.table.transitions import Change
from bot.game import Move, Phase
from bot.store import tables


def time_out(s: Session, table_id: int, timer: Timer) -> Change | None:
    """The timer has run out. None if a move got in first, or the table is gone."""
    table = storage.load_by_id(s, table_id)
    if table is None or timer not in table.timers:
        return None
    return transitions.advance(s, table, _timed_out(table, timer))


def give_up(s: Session, table_id: int, version: int, deal_shown: bool) -> Change | None:
    """The table has waited too long for a board to show this version."""
    table = storage.load_by_id(s, table_id)
    if table is None or table.version != version or not table.active:
        return None
    return _wind_up(s, table, deal_shown)


def abandon(s: Session, channel: int, unshown: Container[int] = ()) -> None:
    """The channel is gone. `unshown` has the tables whose deal no board is known to have shown."""
    for table in storage.load_channel(s, channel):
        _wind_up(s, table, table.id not in unshown)
    tables.delete_channel(s.db, channel)


def _wind_up(s: Session, table: Table, deal_shown: bool) -> Change:
    """Outside a match, hands that were shown stand and are paid. All other stakes come back."""
    if table.match or table.live_round is None or not (deal_shown or table.seats_that_moved):
        return transitions.close(s, table, Closed.UNSHOWN)
    for sitter in table.waiting:
        table.bank.refund(s, sitter.player.id, sitter.bet)
    return transitions.stand_everyone(s, replace(table, waiting=()))


def _timed_out(table: Table, timer: Timer) -> Table:
    round_ = table.live_round
    if round_ is None:
        return replace(table, timers=tuple(other for other in table.timers if other != timer))
    if round_.phase is Phase.PLAY:
        (seat,) = round_.to_act
        table = match_rounds.timed_out(table, table.seats[seat].player.id)
        return table.with_seat(seat, table.seats[seat]._replace(away=Away.TIMED_OUT))
    for seat in round_.to_act:
        round_ = round_.play(seat, Move.NO_INSURANCE)
        table = table.with_seat(seat, table.seats[seat]._replace(hinted=False))
        table = table.with_move(round_, moves.FORCED)
    return table
