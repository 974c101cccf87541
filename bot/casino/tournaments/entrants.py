"""Entering a tournament, coming back to it, and betting in it. Moves are in `play/playing.py`."""

from dataclasses import replace
from typing import NamedTuple

from bot.casino import bets
from bot.casino.accounts import access, chips
from bot.casino.bets import BetRequest, Budget
from bot.casino.players import Caller
from bot.casino.refusals import (
    EntryForgotten,
    NotOpenYet,
    NoTournament,
    TournamentOver,
    TournamentTakesButtons,
)
from bot.casino.session import Session
from bot.casino.settings import MOST_CHIPS, settings_of
from bot.casino.table import entrants_tables, storage, transitions
from bot.casino.table.model import Table
from bot.casino.table.modes import EntrantMode
from bot.casino.table.refusals import Outdated
from bot.casino.table.seats import Bet
from bot.casino.table.storage import TableSaved
from bot.casino.tournaments import standings
from bot.match.match import MIN_BET
from bot.store import entries


class TournamentHand(NamedTuple):
    """The hand that a bet's button or form is for."""

    tournament: int
    played: int
    """How many hands the entrant had played when it was shown."""


def enter(s: Session, caller: Caller) -> Table:
    """Returns the caller's table in the channel's tournament, and opens one if they have none."""
    guild, channel, player = caller
    if (found := standings.find(s, channel)) is None:
        raise NoTournament
    if not found.is_open(s.now):
        raise TournamentOver if found.mode.has_opened else NotOpenYet(found.mode.window.opens_at)
    table = entrants_tables.load(s, found.key, player.id)
    if not (table and table.in_play):  # a banned player may still finish a hand that was dealt
        access.check_may_play(s, guild, player.id)
    chips.open_account(s, guild, player)
    if table:
        return table
    if entries.was_forgotten(s.db, found.key, player.id):
        raise EntryForgotten
    mode = EntrantMode(
        player.id, found.table.number, found.mode.terms.hands, found.mode.window.closes_at
    )
    return transitions.open_lobby(s, guild, channel, mode, found.table)


def bet(s: Session, caller: Caller, request: BetRequest, hand: TournamentHand) -> Table:
    table, mode = _table_taking_a_bet(s, caller, hand)
    _, stack, limits = _budget(table, mode)
    assert request.amount is not None
    placed = Bet(caller.player, bets.amount_of(request.amount, stack, limits))
    if not table.active:
        table = transitions.open_lobby(s, caller.guild, caller.channel, mode, table)
    return transitions.advance(s, table, table.with_lineup(table.lineup.with_bet(placed)))


def budget(s: Session, caller: Caller, hand: TournamentHand) -> Budget:
    """Returns what the caller may bet, or refuses whatever `bet` would refuse."""
    return _budget(*_table_taking_a_bet(s, caller, hand))


def check_not_meant_for_tournament(s: Session, caller: Caller) -> None:
    """Refuses a player who has hands left in the tournament, where no move can be typed."""
    if storage.load_unfinished_entry(s, caller):
        raise TournamentTakesButtons


def as_shown(s: Session, table: Table) -> TableSaved:
    """Adds what may have changed since the table was saved: the rank, and whether hints are on."""
    hints = settings_of(s, table.guild).hints
    table = replace(table, settings=replace(table.settings, hints=hints))
    if isinstance(table.mode, EntrantMode) and not table.in_play:
        table = replace(table, mode=table.mode.with_position(s, table.guild))
    return TableSaved.of(s, table)


def _budget(table: Table, mode: EntrantMode) -> Budget:
    limits = replace(table.settings, min_bet=MIN_BET, max_bet=min(mode.stack, MOST_CHIPS))
    return Budget(None, mode.stack, limits)


def _table_taking_a_bet(
    s: Session, caller: Caller, hand: TournamentHand
) -> tuple[Table, EntrantMode]:
    found, user = standings.find(s, caller.channel), caller.player.id
    if found is None or found.table.number != hand.tournament or not found.is_open(s.now):
        raise TournamentOver
    access.check_may_play(s, caller.guild, user)
    if (table := entrants_tables.load(s, found.key, user)) is None:
        raise EntryForgotten if entries.was_forgotten(s.db, found.key, user) else TournamentOver
    mode = table.mode
    assert isinstance(mode, EntrantMode)
    if table.in_play or mode.played != hand.played or not mode.hands_left:
        raise Outdated(table, user)
    return table, mode
