"""What happens when time runs out, when the bot comes back, or when a channel is gone."""

from dataclasses import replace

from bot.casino import chips, flow, saving
from bot.casino.flow import Change
from bot.casino.session import Session
from bot.casino.table import Away, BoardId, Table
from bot.game import Move, Phase
from bot.store import tables


def tick(s: Session, channel: int) -> Change | Table | None:
    """A `Change` if the deadline has passed; the table alone if its board stays as it is."""
    table = saving.load(s, channel)
    if table is None or table.deadline is None:
        return None
    if s.now >= table.deadline:
        return flow.carry_on(s, table, _time_out(table))
    if table.ping_at is not None and s.now >= table.ping_at:
        return saving.save(s, replace(table, slow=True, ping_at=None))
    return table


def give_full_turn(s: Session, channel: int) -> Change | None:
    """Nobody loses time that passed while the bot was down or couldn't save a move."""
    table = saving.load(s, channel)
    if table is None or table.finished:
        return None
    return Change((saving.save(s, flow.restart_clock(s, table)),))


def unsettled(s: Session) -> list[BoardId]:
    """The boards that a restart must look at."""
    return [BoardId(*key) for key in tables.busy(s.db)]


def abandon(s: Session, channel: int) -> None:
    """The channel is gone: dealt hands stand and are paid, and other stakes come back."""
    table = saving.load(s, channel)
    if table and not table.finished:
        for sitter in table.undealt:
            chips.hold(s, table, sitter.player.id, -sitter.bet)
        seats = tuple(seat._replace(away=Away.LEFT) for seat in table.seats)
        flow.carry_on(s, table, replace(table, seats=seats).with_undealt(()))
    tables.delete(s.db, channel)


def _time_out(table: Table) -> Table:
    round_ = table.round
    if round_ is None:
        return table
    if round_.phase is Phase.PLAY:
        (seat,) = round_.to_act
        return table.with_seat(seat, table.seats[seat]._replace(away=Away.TIMED_OUT))
    for seat in round_.to_act:
        round_ = round_.play(seat, Move.NO_INSURANCE)
        table = table.with_seat(seat, table.seats[seat]._replace(hinted=False))
        table = flow.apply(table, round_, flow.FORCED)
    return table
