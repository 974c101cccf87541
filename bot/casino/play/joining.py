"""Sitting down at a channel's shared table, and asking for the deal."""

from dataclasses import replace

from bot.casino import events
from bot.casino.bets import Wanted
from bot.casino.matches import entry, secret_bets
from bot.casino.play import betting, solo
from bot.casino.play.betting import Request
from bot.casino.play.leaving import named_lobby
from bot.casino.players import Away, Visit
from bot.casino.refusals import AlreadyIn, InMatch, NotSeated, OldResult
from bot.casino.session import Session
from bot.casino.table import queue, storage, timing, transitions
from bot.casino.table.model import Lobby, Table, Wait
from bot.casino.table.transitions import Change


def sit(
    s: Session,
    visit: Visit,
    bet: Wanted | None = None,
    luck: str | None = None,
    alone: bool = False,
) -> Change:
    """Take a seat or a place in line, or change the bet that holds it."""
    ask, table = Request(bet, luck), storage.load_for(s, visit)
    if alone or (table and table.owner):
        return solo.sit(s, visit, ask)
    if bet is not None and not (table and table.entrant(visit.player.id) is not None):
        secret_bets.check_not_just_ended(s, visit)
    if table and table.running_match:
        return secret_bets.sit(s, visit, table, ask)
    sitter = table and table.dealt_to(visit.player.id)
    timed_out = sitter and sitter.away is Away.TIMED_OUT
    if table and timed_out and ask == Request() and not table.placed(visit.player.id):
        # Back, and looking for the board: that is no new bet.
        return Change((table,), asides=(events.TimedOut(),))
    return betting.place(s, visit, table, None, ask)


def join(
    s: Session, visit: Visit, after: int, bet: Wanted | None = None, keep: bool = False
) -> Change:
    """A button's or a form's request for one seat, in the first round after round `after`."""
    table, user = _joinable(s, visit, after), visit.player.id
    placed = table and table.placed(user)
    is_in = (placed and not placed.automatic) or (table and table.is_playing(user))
    if is_in and bet is None and not keep:
        raise AlreadyIn
    return betting.place(s, visit, table, None, Request(bet, keep=keep))


def open_form(s: Session, visit: Visit, after: int) -> Change:
    """Refuses now what `join` would refuse once an amount has been typed."""
    table = _joinable(s, visit, after)
    return betting.hold_for_form(s, table, visit) if table else Change(())


def deal(s: Session, visit: Visit, number: int, shown_for: float) -> Change:
    """`shown_for` is how many seconds the lobby has been on screen."""
    before = named_lobby(s, visit, number)
    placed = before.placed(visit.player.id)
    if placed is None:
        raise NotSeated
    there = placed._replace(automatic=False)
    table = before.with_undealt(there if other is placed else other for other in before.undealt)
    timers = [timer for timer in table.timers if timer.waits_for is Wait.FORM]
    if queue.missing(table) and shown_for < timing.GRACE_SECONDS:
        lobby_timers = [timer for timer in table.timers if timer not in timers]
        timers += [timer._replace(seconds=timing.GRACE_SECONDS) for timer in lobby_timers]
    phase = Lobby(table.regulars, last_call=True)
    return transitions.advance(s, before, replace(table, phase=phase, timers=tuple(timers)))


def _joinable(s: Session, visit: Visit, after: int) -> Table | None:
    table, user = entry.shared_table(s, visit), visit.player.id
    if table and table.running_match:
        raise entry.left_out(table, user) if table.entrant(user) is None else InMatch
    played_since = (
        table and not table.match and table.number > after and table.seat_of(user) is not None
    )
    # A kept seat is dealt again anyway, so a request that changes it is never too late.
    kept = table and any(keeper.player.id == user for keeper in table.keepers)
    if table and table.finished and played_since and not kept:
        raise OldResult
    return table
