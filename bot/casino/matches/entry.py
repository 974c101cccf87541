"""Calling a match, signing up for it, and starting it."""

from dataclasses import replace

from bot.casino import events
from bot.casino.accounts import access, chips
from bot.casino.events import CallOffReason
from bot.casino.play import joining, leaving, solo_preference
from bot.casino.players import Caller, Player
from bot.casino.refusals import (
    BetsDown,
    MatchFull,
    NoMatch,
    NotSignedUp,
    NotYourMatch,
    RoundInPlay,
    SignedUp,
    TooFewPlayers,
)
from bot.casino.session import Session
from bot.casino.table import transitions
from bot.casino.table.model import Table
from bot.casino.table.modes.match import MatchMode, with_match
from bot.casino.table.phases import SignUp
from bot.casino.table.refusals import Outdated, for_outsider
from bot.match import Entrant, Match
from bot.match.match import FEWEST_PLAYERS, MOST_PLAYERS, USUAL_ROUNDS


def call(s: Session, caller: Caller, rounds: int | None = None) -> Table:
    """Answers `/match`: opens a sign-up, or joins the one that is open."""
    last = joining.channels_table(s, caller)
    if last and last.active and isinstance(mode := last.mode, MatchMode):
        table = enter(s, caller, last, mode)
        if rounds not in (None, mode.match.rounds):
            s.emit(events.MatchLength(mode.match.rounds))
        return table
    if last and (last.active or last.lineup.kept_seats):
        _check_may_take_over(last, caller.player.id)
        last = transitions.call_off(s, last, CallOffReason.FOR_A_MATCH)

    def new_match(number: int) -> MatchMode:
        return MatchMode(Match(number, rounds or USUAL_ROUNDS))

    table = transitions.open_sign_up(s, caller.guild, caller.channel, new_match, last)
    return enter(s, caller, table, new_match(table.number))


def rematch(s: Session, caller: Caller, rounds: int) -> Table:
    """Like `call`, but refuses a second press, which would otherwise show the player nothing."""
    table = joining.channels_table(s, caller)
    if table and entrant_at(table, caller.player.id):
        raise SignedUp
    return call(s, caller, rounds)


def enter(s: Session, caller: Caller, table: Table, mode: MatchMode) -> Table:
    """Signs the caller up. For someone who is in the match already, it changes nothing."""
    user = caller.player.id
    if mode.has_player(table, user) or table.has_open_hand(user):
        return table
    access.check_may_play(s, caller.guild, user)
    if not isinstance(table.phase, SignUp):
        raise for_outsider(table, user)
    if len(mode.match.entrants) == MOST_PLAYERS:
        raise MatchFull
    chips.open_account(s, caller.guild, caller.player)
    solo_preference.note_joined_others(s, caller)
    return transitions.advance(s, table, with_match(table, mode.match.joined_by(caller.player)))


def join(s: Session, caller: Caller, number: int) -> Table:
    """Answers the sign-up's button, which never opens a match or enters a later one."""
    table, mode = running_match(s, caller)
    if mode.match.number != number:
        raise NoMatch
    if mode.has_player(table, caller.player.id):
        raise SignedUp
    return enter(s, caller, table, mode)


def start(s: Session, caller: Caller, number: int, *, is_manager: bool) -> Table:
    """If whoever called the match has left its sign-up, the next to have joined may start it."""
    table, mode = _sign_up_named(s, caller, number)
    first = mode.match.entrants[0].player
    if first.id != caller.player.id and not is_manager:
        raise NotYourMatch(first) if mode.has_player(table, caller.player.id) else NotSignedUp
    if len(mode.match.entrants) < FEWEST_PLAYERS:
        raise TooFewPlayers
    return transitions.advance(s, table, replace(table, countdown=table.countdown.skipped()))


def leave_sign_up(s: Session, caller: Caller, number: int) -> Table:
    """Answers the sign-up's button, which may be pressed late and so never forfeits."""
    table, mode = _sign_up_named(s, caller, number)
    if not mode.has_player(table, caller.player.id):
        raise NotSignedUp
    table, _ = leaving.remove_player(s, table, caller.player.id, stand=False)
    return table


def running_match(s: Session, caller: Caller) -> tuple[Table, MatchMode]:
    table = joining.channels_table(s, caller)
    if table is None or not table.active or not isinstance(table.mode, MatchMode):
        raise NoMatch
    return table, table.mode


def entrant_at(table: Table, user: int) -> Entrant[Player] | None:
    """Returns the user's entry in the table's match, while they have rounds left to play."""
    mode = table.mode
    if table.active and isinstance(mode, MatchMode) and (n := mode.index_of(user)) is not None:
        return mode.match.entrants[n]
    return None


def _sign_up_named(s: Session, caller: Caller, number: int) -> tuple[Table, MatchMode]:
    table, mode = running_match(s, caller)
    if not isinstance(table.phase, SignUp) or table.number != number:
        raise Outdated(table if table.number == number else None, caller.player.id)
    return table, mode


def _check_may_take_over(table: Table, user: int) -> None:
    """Only a player at the table may call its next round off to make way for a match."""
    if table.in_play:
        raise RoundInPlay
    played_last = table.dealt is not None and table.dealt.seat_of(user) is not None
    if table.active and not (played_last or table.lineup.includes(user)):
        raise BetsDown
