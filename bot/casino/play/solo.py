"""Playing at a table of one's own, beside the channel's table."""

from bot.casino import events
from bot.casino.bets import BetRequest
from bot.casino.play import betting, leaving
from bot.casino.players import Caller
from bot.casino.refusals import (
    AlreadyIn,
    NotInQueue,
    NotYourTable,
    OldResult,
    PlayingShared,
)
from bot.casino.session import Session
from bot.casino.table import storage
from bot.casino.table.model import Table
from bot.casino.table.modes import SoloMode
from bot.casino.table.seats import Bet


def sit(s: Session, caller: Caller, request: BetRequest) -> Table:
    """If the request names no amount, a bet at the shared table moves to the solo table."""
    if request.amount is None and (bet := _bet_at_shared_table(s, caller)):
        request = request._replace(amount=bet.chips)
    return _deal(s, caller, request)


def sit_from_queue(s: Session, caller: Caller, chips: int) -> Table:
    """`chips` is the bet that the pressed message names, which may be long out of date."""
    bet = _bet_at_shared_table(s, caller)
    if bet is None or bet.chips != chips:
        raise NotInQueue
    return _deal(s, caller, BetRequest(chips))


def play_again(s: Session, caller: Caller, request: BetRequest, number: int) -> Table:
    """Answers a button on the result of round `number`."""
    if check_result(s, caller, number).in_play and request.is_empty:
        raise AlreadyIn
    return _deal(s, caller, request)


def check_result(s: Session, caller: Caller, number: int) -> Table:
    """Refuses a press on an old result or on someone else's. Returns the caller's solo table."""
    pressed = storage.load_by_number(s, caller.channel, number)
    if pressed and pressed.mode.owner != caller.player.id:
        raise NotYourTable
    own = storage.load(s, caller.channel, caller.player.id)
    if own is None or (not own.active and own.number != number):
        raise OldResult
    return own


def _bet_at_shared_table(s: Session, caller: Caller) -> Bet | None:
    shared = storage.load(s, caller.channel)
    return shared.lineup.bet_of(caller.player.id) if shared else None


def _deal(s: Session, caller: Caller, request: BetRequest) -> Table:
    """A player has cards at only one table of a channel, so this leaves the shared table."""
    user, shared = caller.player.id, storage.load(s, caller.channel)
    if shared:
        shared.mode.check_may_step_away(shared, user)
        if shared.seat_in_play(user):
            raise PlayingShared
        if shared.lineup.includes(user):
            leaving.remove_player(s, shared, user, stand=False)
    own = storage.load(s, caller.channel, user)
    table = betting.place(s, caller, own, SoloMode(user, preferred=True), request)
    if shared and any(player.id == user for player in shared.lineup.players):
        s.emit(events.WentSolo())
    return table
