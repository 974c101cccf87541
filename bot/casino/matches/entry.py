"""Calling a match, signing up for it, starting it, and leaving it."""

from dataclasses import replace

from bot.casino import events
from bot.casino.accounts import access, chips
from bot.casino.players import Away, Player, Visit
from bot.casino.refusals import (
    BetsDown,
    MatchFull,
    MatchOn,
    NoMatch,
    NotSeated,
    NotSignedUp,
    PlayingSolo,
    Refusal,
    RoundInPlay,
    SignedUp,
    TooFewPlayers,
)
from bot.casino.session import Session
from bot.casino.settings import settings_of
from bot.casino.table import opening, storage, timing, transitions
from bot.casino.table.model import Closed, SignUp, Table, Timer
from bot.casino.table.refusals import Outdated
from bot.casino.table.transitions import Change
from bot.match import Match
from bot.match.match import FEWEST_PLAYERS, MOST_PLAYERS, USUAL_ROUNDS


def call(s: Session, visit: Visit, rounds: int | None = None) -> Change:
    """Open a sign-up, or join the one that is open."""
    last = shared_table(s, visit)
    if last and (match := last.running_match):
        change = enter(s, visit, last)
        other_length = rounds not in (None, match.rounds)
        return replace(change, asides=(events.MatchLength(match.rounds),) * other_length)
    made_way = Change(())
    if last and (last.active or last.stopped):
        _check_may_take_over(last, visit.player)
        last = transitions.call_off(s, last, Closed.FOR_A_MATCH)
        made_way = Change((last,))
    lobby = opening.open_lobby(s, visit.guild, visit.channel, None, last)
    table = replace(
        lobby,
        phase=SignUp(),
        match=Match(lobby.number, rounds or USUAL_ROUNDS),
        timers=(Timer(0, timing.SIGN_UP_SECONDS),),
        previous=(),
        notices=(),
    )
    return replace(enter(s, visit, table), opened=(table.id,)) + made_way


def rematch(s: Session, visit: Visit, rounds: int) -> Change:
    """A button can't bring the board to the bottom, so a second press has to be answered."""
    table = shared_table(s, visit)
    if table and table.entrant(visit.player.id) is not None:
        raise SignedUp
    return call(s, visit, rounds)


def enter(s: Session, visit: Visit, table: Table) -> Change:
    """Sign up, or else only look for the board of a match that one is in."""
    match = table.match
    assert match
    if table.entrant(visit.player.id) is not None or table.has_open_hand(visit.player.id):
        return Change((table,))
    access.check_may_play(s, visit.guild, visit.player.id)
    if not table.signing_up:
        raise left_out(table, visit.player.id)
    if len(match.entrants) == MOST_PLAYERS:
        raise MatchFull
    chips.open_account(s, visit.guild, visit.player, settings_of(s, visit.guild))
    return transitions.advance(s, table, replace(table, match=match.joined_by(visit.player)))


def join(s: Session, visit: Visit, number: int) -> Change:
    """The sign-up's button, which never opens a match or enters a later one."""
    table, match = running(s, visit)
    if match.number != number:
        raise NoMatch
    if table.entrant(visit.player.id) is not None:
        raise SignedUp
    return enter(s, visit, table)


def start(s: Session, visit: Visit, number: int) -> Change:
    table, match, _ = _signed_up(s, visit, number)
    if len(match.entrants) < FEWEST_PLAYERS:
        raise TooFewPlayers
    return transitions.advance(s, table, replace(table, timers=()))


def leave_sign_up(s: Session, visit: Visit, number: int) -> Change:
    """For the sign-up's button, whose press may come late: it never forfeits."""
    table, match, n = _signed_up(s, visit, number)
    return transitions.advance(s, table, replace(table, match=match.without(n)))


def leave(s: Session, before: Table, user: int, *, stand: bool = True) -> Change:
    match, n = before.match, before.entrant(user)
    if match is None or n is None:
        raise left_out(before, user)
    match = match.without(n) if before.signing_up else match.forfeited_by(n)
    table = replace(before, match=match).released_by(user)
    table = table.with_undealt(other for other in table.undealt if other.player.id != user)
    if (dealt := table.dealt_to(user)) and stand:
        table = table.with_seat(table.seats.index(dealt), dealt._replace(away=Away.LEFT))
    forfeited = not before.signing_up and match.entrants[n].forfeited
    said = events.Forfeited() if forfeited else events.Left(0, stood=dealt is not None)
    return replace(transitions.advance(s, before, table), asides=(said,))


def shared_table(s: Session, visit: Visit) -> Table | None:
    table = storage.load_for(s, visit)
    if table and table.owner:
        raise PlayingSolo
    return table


def running(s: Session, visit: Visit) -> tuple[Table, Match[Player]]:
    table = shared_table(s, visit)
    if table is None or (match := table.running_match) is None:
        raise NoMatch
    return table, match


def left_out(table: Table, user: int) -> Refusal:
    """For someone who has no place at a table."""
    if not table.running_match:
        return NotSeated()
    return NotSignedUp() if table.signing_up else MatchOn(was_in=user in table.stacks)


def _signed_up(s: Session, visit: Visit, number: int) -> tuple[Table, Match[Player], int]:
    table, match = running(s, visit)
    if not table.signing_up or table.number != number:
        raise Outdated(table if table.number == number else None, visit.player.id)
    if (n := table.entrant(visit.player.id)) is None:
        raise NotSignedUp
    return table, match, n


def _check_may_take_over(table: Table, player: Player) -> None:
    """A passer-by can't sweep away the bets of those who are playing."""
    if table.live_round:
        raise RoundInPlay
    there = {p.id for p in table.regulars} | {s.player.id for s in table.coming + table.seats}
    if table.active and player.id not in there:
        raise BetsDown
