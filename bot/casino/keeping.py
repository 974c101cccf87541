"""Kept seats: who is dealt in again without asking, and when that stops."""

from dataclasses import replace

from bot.casino.session import Session
from bot.casino.settings import Settings
from bot.casino.table import Away, Decided, News, Notice, Sitter, Table


def review(s: Session, result: Table, settings: Settings) -> Table:
    """Give up each kept seat that can't go on at the bet that its player expects, and say so."""
    company = {player.id for player in result.regulars} | {w.player.id for w in result.waiting}
    for n, seat in enumerate(result.seats):
        if not seat.kept or result.placed(seat.player.id):
            continue
        news = _trouble(s, result, seat, settings)
        if news or seat.away or len(company) < 2:
            notices = (*result.notices, Notice(news, seat.player)) if news else result.notices
            result = replace(result.with_seat(n, seat._replace(kept=False)), notices=notices)
    return result


def next_seat(seat: Sitter) -> Sitter:
    bet = seat.next_bet or seat.bet
    return Sitter(seat.player, bet, kept=True, automatic=True, rounds=seat.rounds)


def anyone_there(result: Table) -> bool:
    """Whether the round gave any sign of life. Without one, kept seats open no other."""
    if any(info.how is not Decided.FORCED for info in result.move_info):
        return True
    timed_out = any(seat.away is Away.TIMED_OUT for seat in result.seats)
    return not timed_out and not all(seat.automatic for seat in result.seats)


def _trouble(s: Session, result: Table, seat: Sitter, settings: Settings) -> News | None:
    bet = seat.next_bet or seat.bet
    if seat.away:
        return None
    if not settings.min_bet <= bet <= settings.max_bet:
        return News.OUTSIDE_LIMITS
    return News.CANT_COVER if bet > result.bank.balance(s, seat.player.id) else None
