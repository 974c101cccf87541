"""What happens when one of a table's timers runs out."""

from dataclasses import replace

from bot.casino.session import Session
from bot.casino.table import moves, storage, transitions
from bot.casino.table.countdown import Timer
from bot.casino.table.dealt_round import DealtRound
from bot.casino.table.model import Table
from bot.casino.table.seats import Away
from bot.game import Move, Phase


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


def _decline_insurance(table: Table, dealt: DealtRound) -> Table:
    for n in dealt.round.to_act:
        dealt = dealt.with_move(n, Move.NO_INSURANCE, moves.FORCED)
    return table.with_dealt(dealt)


def _mark_timed_out(table: Table, dealt: DealtRound) -> Table:
    """`moves.play_on` then stands on each of the player's hands, as for anyone who is away."""
    seat = dealt.seats[dealt.round.to_act[0]]
    table = table.with_seat(replace(seat, away=Away.TIMED_OUT))
    return table.mode.after_timeout(table, seat.player.id)
