"""Kept seats: who is dealt in again without asking, and when that stops."""

from dataclasses import replace

from bot.casino.players import Away, Past, Sitter
from bot.casino.session import Session
from bot.casino.settings import Settings
from bot.casino.table.model import Decided, News, Notice, Playing, Table


def next_seats(seats: tuple[Sitter, ...], played: Playing) -> tuple[Sitter, ...]:
    """Whoever let the offer of insurance lapse is gone too, unless they have moved since."""
    last_move = {a.seat: i.how for a, i in zip(played.round.actions, played.move_info, strict=True)}
    return tuple(
        Sitter(
            seat.player, seat.next_bet or seat.bet, kept=True, automatic=True, rounds=seat.rounds
        )
        for n, seat in enumerate(seats)
        if seat.kept and not seat.away and last_move.get(n) is not Decided.FORCED
    )


def drop_lapsed_seats(s: Session, result: Table, settings: Settings) -> Table:
    """Give up each kept seat that can't go on at the bet that its player expects, and say so."""
    company = {*(p.id for p in result.regulars), *(sitter.player.id for sitter in result.coming)}
    for keeper in result.keepers:
        if news := _trouble(s, result, keeper, settings) if len(company) > 1 else News.NO_COMPANY:
            result = replace(result, notices=(*result.notices, Notice(news, keeper.player)))
            result = result.without_keeper(keeper.player.id)
    return result


def anyone_there(result: Table, previous: tuple[Past, ...]) -> bool:
    """Whether the players gave any sign of life. Without one, kept seats open no other round.

    A round that ended at the deal asked nothing of them, so the round before it counts too.
    """
    if result.seats_that_moved or not all(sitter.automatic for sitter in result.waiting):
        return True
    if not result.step and any(past.acted for past in previous):
        return True
    timed_out = any(seat.away is Away.TIMED_OUT for seat in result.seats)
    return not timed_out and not all(seat.automatic for seat in result.seats)


def _trouble(s: Session, result: Table, keeper: Sitter, settings: Settings) -> News | None:
    if not settings.min_bet <= keeper.bet <= settings.max_bet:
        return News.OUTSIDE_LIMITS
    return News.CANT_COVER if keeper.bet > result.bank.balance(s, keeper.player.id) else None
