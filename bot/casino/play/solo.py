"""A table of one's own, beside the channel's shared one. A bet there is dealt at once."""

from dataclasses import replace

from bot.casino import events
from bot.casino.bets import Wanted
from bot.casino.play import betting, leaving
from bot.casino.play.betting import Request
from bot.casino.players import Visit
from bot.casino.refusals import (
    AlreadyIn,
    InMatch,
    NotInLine,
    NotYourTable,
    OldResult,
    PlayingShared,
)
from bot.casino.session import Session
from bot.casino.table import storage
from bot.casino.table.model import Table
from bot.casino.table.transitions import Change


def sit(s: Session, visit: Visit, ask: Request) -> Change:
    """With no bet given, one that was placed at the shared table comes along."""
    shared = storage.load(s, visit.channel)
    if ask.bet is None and shared and (placed := shared.placed(visit.player.id)):
        ask = ask._replace(bet=placed.bet)
    return _deal(s, visit, ask)


def from_the_line(s: Session, visit: Visit, bet: int) -> Change:
    """`bet` is the one that the pressed message names, which may be long out of date."""
    shared = storage.load(s, visit.channel)
    placed = shared.placed(visit.player.id) if shared else None
    if placed is None or placed.bet != bet:
        raise NotInLine
    return _deal(s, visit, Request(bet))


def again(s: Session, visit: Visit, number: int, bet: Wanted | None = None) -> Change:
    """The round after round `number`, whose result was pressed."""
    if check_result(s, visit, number).live_round and bet is None:
        raise AlreadyIn
    return _deal(s, visit, Request(bet))


def check_result(s: Session, visit: Visit, number: int) -> Table:
    pressed, own = (
        storage.load_by_number(s, visit.channel, number),
        storage.load(s, visit.channel, visit.player.id),
    )
    if pressed and pressed.owner != visit.player.id:
        raise NotYourTable
    if own is None or (own.finished and own.number != number):
        raise OldResult
    return own


def _deal(s: Session, visit: Visit, ask: Request) -> Change:
    """A player has cards at one table a channel, so this gives up their place at the shared one."""
    user, shared, left = visit.player.id, storage.load(s, visit.channel), Change(())
    if shared and shared.entrant(user) is not None:
        raise InMatch
    if shared and shared.dealt_to(user):
        raise PlayingShared
    if shared and any(sitter.player.id == user for sitter in shared.coming):
        left = replace(leaving.withdraw(s, shared, user), asides=(events.WentSolo(),))
    elif shared and any(player.id == user for player in shared.regulars):
        left = replace(leaving.withdraw(s, shared, user), asides=())
    return betting.place(s, visit, storage.load(s, visit.channel, user), user, ask) + left
