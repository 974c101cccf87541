"""What `/blackjack` does, which depends on the mode of the table that the caller is at."""

from bot.casino.bets import BetRequest, Budget
from bot.casino.events import StayedSolo
from bot.casino.matches import entry, secret_bets
from bot.casino.play import betting, joining, solo, solo_preference
from bot.casino.players import Caller
from bot.casino.refusals import BetOffer, OldResult, PlayingSolo
from bot.casino.session import Session
from bot.casino.table import storage
from bot.casino.table.model import Table
from bot.casino.table.modes import MatchMode
from bot.casino.table.phases import SignUp
from bot.store import rounds


def sit(s: Session, caller: Caller, request: BetRequest, is_solo: bool | None = None) -> Table:
    """Takes a seat or a place in the queue, or changes the bet that holds it.

    `is_solo` is the command's option. If it is None, the caller plays as they last did here.
    """
    table = storage.load_for(s, caller)
    has_solo_hand = table is not None and table.mode.owner is not None
    if has_solo_hand and is_solo is False:
        raise PlayingSolo
    if is_solo or has_solo_hand:
        return solo.sit(s, caller, request)
    if is_solo is None and solo_preference.prefers_solo(s, caller):
        return _stay_solo(s, caller, table, request)
    if table and table.active and isinstance(mode := table.mode, MatchMode):
        if request.amount is not None and mode.index_of(caller.player.id) is None:
            betting.check_not_meant_for_match(s, caller)
        return secret_bets.sit(s, caller, table, mode, request)
    return joining.sit(s, caller, table, request)


def take_offer(s: Session, caller: Caller, chips: int, offer: BetOffer) -> Table:
    """Places one of the bets that were offered to a player whose usual bet didn't fit."""
    if rounds.last_of(s.db, caller.guild, caller.player.id) != offer.last_round:
        raise OldResult
    if (table := joining.channels_table(s, caller)) and not offer.solo:
        table.mode.check_may_join(table, caller.player.id)  # so that it can't be a match's bet
    return sit(s, caller, BetRequest(chips, keep_seat=offer.keep_seat), offer.solo)


def budget(s: Session, caller: Caller) -> Budget:
    """Returns what `sit` would let the caller bet. It changes nothing."""
    table = storage.load_for(s, caller)
    if table and (entrant := entry.entrant_at(table, caller.player.id)):
        return secret_bets.budget(table, entrant)
    return betting.budget(s, caller, table)


def _stay_solo(s: Session, caller: Caller, shared: Table | None, request: BetRequest) -> Table:
    if request.amount is not None:
        betting.check_not_meant_for_match(s, caller)
    if shared and _takes_players(shared):
        s.emit(StayedSolo())
    return solo.sit(s, caller, request)


def _takes_players(table: Table) -> bool:
    """True if others are playing at the table, or have just been, and a newcomer could join."""
    if table.mode.has_own_chips:
        return isinstance(table.phase, SignUp)
    return table.active or bool(table.lineup.expected)
