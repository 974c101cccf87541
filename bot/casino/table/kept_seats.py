"""Kept seats: who is dealt in again without asking, and when that stops."""

from dataclasses import replace

from bot.casino.events import KeptSeatLapsed, LapseReason
from bot.casino.session import Session
from bot.casino.settings import Settings, settings_in
from bot.casino.table.dealt_round import DealtRound, Decided
from bot.casino.table.model import Table
from bot.casino.table.seats import KeptSeat


def after_round(dealt: DealtRound) -> tuple[KeptSeat, ...]:
    """A player who ran out of time loses their kept seat, even if that was only for insurance."""
    moves = zip(dealt.round.actions, dealt.move_info, strict=True)
    last_move = {action.seat: info.how for action, info in moves}
    return tuple(
        KeptSeat(seat.player, seat.next_bet or seat.bet.chips, seat.bet.rounds_played + 1)
        for n, seat in enumerate(dealt.seats)
        if seat.bet.keep_seat and not seat.away and last_move.get(n) is not Decided.FORCED
    )


def drop_lapsed(s: Session, table: Table) -> Table:
    """Drops each kept seat that can't go on at the bet that its player expects, with an event."""
    lineup = table.lineup
    if not lineup.kept_seats:
        return table
    settings = settings_in(s, table.guild, table.channel)
    reasons = {seat: _why_it_lapses(s, table, seat, settings) for seat in lineup.kept_seats}
    staying = tuple(seat for seat, reason in reasons.items() if reason is None)
    lapsed = [KeptSeatLapsed(seat.player, reason) for seat, reason in reasons.items() if reason]
    table = table.with_lineup(replace(lineup, kept_seats=staying))
    return replace(table, events=(*table.events, *lapsed))


def _why_it_lapses(
    s: Session, table: Table, seat: KeptSeat, settings: Settings
) -> LapseReason | None:
    if {player.id for player in (*table.lineup.players, *table.lineup.expected)} == {
        seat.player.id
    }:
        return LapseReason.NO_COMPANY
    if not settings.min_bet <= seat.chips <= settings.max_bet:
        return LapseReason.OUTSIDE_LIMITS
    if seat.chips > table.bank.balance(s, seat.player.id):
        return LapseReason.TOO_FEW_CHIPS
    return None
