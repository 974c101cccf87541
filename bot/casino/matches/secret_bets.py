"""A match's bets, which nobody else sees until the deal."""

from dataclasses import replace
from typing import NamedTuple

from bot.casino import bets, events
from bot.casino.bets import BetRequest, Budget, Wanted
from bot.casino.matches import entry
from bot.casino.play import betting
from bot.casino.players import Caller, Player
from bot.casino.refusals import BetsClosed, MatchDecided, NoMatch, NotStarted, OldBet
from bot.casino.session import Session
from bot.casino.settings import MOST_CHIPS
from bot.casino.table import storage, transitions
from bot.casino.table.model import Table
from bot.casino.table.modes import MatchMode
from bot.casino.table.phases import SignUp
from bot.casino.table.refusals import for_outsider
from bot.casino.table.seats import Bet
from bot.match import Entrant, Match
from bot.match.match import MIN_BET


class MatchRound(NamedTuple):
    """The round that a bet's button or form is for."""

    table_number: int
    """The number of the table that had the button, which identifies its match."""
    round: int
    """Counted from the start of the match."""


def sit(s: Session, caller: Caller, table: Table, mode: MatchMode, request: BetRequest) -> Table:
    """Answers `/blackjack` in a channel that has a match."""
    if not (request.is_empty or isinstance(table.phase, SignUp)):
        return bet(s, caller, request)
    table = entry.enter(s, caller, table, mode)
    if not request.is_empty:
        s.emit(events.BetTooEarly())
    return table


def bet(s: Session, caller: Caller, request: BetRequest, meant: MatchRound | None = None) -> Table:
    """Places a typed bet. A form names the round that it is `meant` for, and a command doesn't."""
    table, entrant = _table_taking_bets(s, caller, meant)
    new = _make_bet(table, entrant, request)
    table = _place(s, table, new)
    s.emit(events.SecretBet(new.chips, is_dealt=_is_dealt(s, table, entrant)))
    return table


def bet_by_button(s: Session, caller: Caller, wanted: Wanted, meant: MatchRound) -> Table:
    """A tick on the board confirms a first bet, so only a change is confirmed in private."""
    table, entrant = _table_taking_bets(s, caller, meant)
    old, new = table.lineup.bet_of(caller.player.id), _make_bet(table, entrant, BetRequest(wanted))
    table = _place(s, table, new)
    if old and old.chips != new.chips:
        s.emit(events.SecretBet(new.chips, is_dealt=_is_dealt(s, table, entrant)))
    return table


def open_form(s: Session, caller: Caller, meant: MatchRound) -> None:
    table, _ = _table_taking_bets(s, caller, meant)
    betting.delay_for_form(s, table, caller)


def budget(table: Table, entrant: Entrant[Player]) -> Budget:
    limits = replace(table.settings, min_bet=MIN_BET, max_bet=min(entrant.stack, MOST_CHIPS))
    return Budget(entrant.default_bet, entrant.stack, limits)


def undecided_match(s: Session, caller: Caller) -> tuple[Table, Match[Player], int]:
    """Returns the table and the match that the caller is playing, and their index in the match."""
    table, mode = entry.running_match(s, caller)
    if isinstance(table.phase, SignUp):
        raise NotStarted
    if mode.match.over:
        raise MatchDecided
    if (n := mode.index_of(caller.player.id)) is None:
        raise for_outsider(table, caller.player.id)
    return table, mode.match, n


def _table_taking_bets(
    s: Session, caller: Caller, meant: MatchRound | None
) -> tuple[Table, Entrant[Player]]:
    table, match, n = undecided_match(s, caller)
    if meant and meant.table_number < match.number:
        raise NoMatch
    if table.in_play:
        raise BetsClosed
    if meant and meant.round != match.played + 1:
        raise OldBet
    return table, match.entrants[n]


def _make_bet(table: Table, entrant: Entrant[Player], request: BetRequest) -> Bet:
    new = table.lineup.bet_of(entrant.player.id) or Bet(entrant.player, entrant.default_bet)
    if request.amount is not None:
        _, stack, limits = budget(table, entrant)
        new = replace(new, chips=bets.amount_of(request.amount, stack, limits))
    if request.luck is not None:
        new = replace(new, luck=bets.parse_luck(request.luck))
    return new


def _place(s: Session, before: Table, new: Bet) -> Table:
    table = before.with_lineup(before.lineup.with_bet(new)).with_form_closed(new.player.id)
    return transitions.advance(s, before, table.mode.after_action(table, new.player.id))


def _is_dealt(s: Session, table: Table, entrant: Entrant[Player]) -> bool:
    """True if the entrant's bet has left the lineup. It may have passed on to a new table first."""
    newest = storage.load(s, table.channel) or table
    return newest.lineup.bet_of(entrant.player.id) is None
