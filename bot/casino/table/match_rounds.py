"""How a match and the table of one of its rounds change each other. `flow` says when."""

from dataclasses import replace

from bot.casino.accounts import stats
from bot.casino.players import Away, Player, Sitter
from bot.casino.session import Session
from bot.casino.settings import settings_of
from bot.casino.table import opening, timing
from bot.casino.table.model import Closed, Lobby, Podium, Result, Table, Timer
from bot.game import Round
from bot.match import Match, Played
from bot.store import accounts


def start(s: Session, sign_up: Table) -> Table:
    """The settings of this moment hold for the whole match."""
    table = opening.with_settings(s, sign_up, settings_of(s, sign_up.guild))
    timer = Timer(table.version + 1, timing.MATCH_BET_SECONDS)
    return replace(table, phase=Lobby(), timers=(timer,))


def yet_to_bet(table: Table, match: Match[Player]) -> tuple[Player, ...]:
    awake = [match.entrants[n].player for n in match.playing if not match.entrants[n].asleep]
    return tuple(player for player in awake if not table.placed(player.id))


def seat_everyone(lobby: Table, match: Match[Player]) -> Table:
    seats = [
        lobby.placed(e.player.id)
        or Sitter(e.player, e.silent_bet, away=Away.ASLEEP if e.asleep else None)
        for e in (match.entrants[n] for n in match.playing)
    ]
    return replace(lobby, seats=tuple(seats))


def acted(table: Table, user: int) -> Table:
    """Someone who was asleep gets their hand back, if its turn is still to come."""
    match, n = table.match, table.entrant(user)
    if match is None or n is None:
        return table
    if (sitter := table.dealt_to(user)) and sitter.away is Away.ASLEEP:
        seat = table.seats.index(sitter)
        if table.round and table.round.coming_moves(seat):
            table = table.with_seat(seat, sitter._replace(away=None))
    return replace(table, match=match.acted(n))


def timed_out(table: Table, user: int) -> Table:
    if table.match is None or (n := table.entrant(user)) is None:
        return table
    return replace(table, match=table.match.timed_out(n))


def after_round(table: Table, match: Match[Player], round_: Round) -> Match[Player]:
    entrants = {entrant.player.id: n for n, entrant in enumerate(match.entrants)}
    return match.after(
        [
            Played(entrants[sitter.player.id], seat.bet, round_.payout(n) - seat.staked)
            for n, (sitter, seat) in enumerate(zip(table.seats, round_.seats, strict=True))
        ]
    )


def open_next(s: Session, last: Table, match: Match[Player]) -> Table:
    """The next round's lobby, or the podium. It has yet to be saved, by `flow.advance`."""
    assert isinstance(last.phase, Result)
    shoe = last.phase.next_shoe
    table = opening.new_table(s, last.guild, last.channel, None, last.settings, shoe)
    if match.over:
        stats.count_match(s, last.guild, match)
        note_end(s, last.guild, match)
        return replace(table, match=match, phase=Podium(s.now, shoe, closed=Closed.DECIDED))
    timer = Timer(0, timing.MATCH_BET_SECONDS)
    return replace(table, match=match, seats=last.waiting, timers=(timer,))


def note_end(s: Session, guild: int, match: Match[Player]) -> None:
    """Records the match's end for players who didn't forfeit, so their late bets are refused."""
    for entrant in match.entrants:
        if not entrant.forfeited:
            accounts.set_match_ended(s.db, guild, entrant.player.id, s.now)
