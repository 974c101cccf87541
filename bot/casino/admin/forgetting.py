"""Deleting a player's data, on request."""

from dataclasses import replace

from bot.casino.players import NOBODY
from bot.casino.refusals import AlreadyForgotten, ChipsStaked, InMatch
from bot.casino.session import DAY, Session
from bot.casino.table import storage, transitions
from bot.casino.table.model import Table
from bot.casino.table.transitions import Change
from bot.store import accounts, acts, deletions, learners, restrictions, servers
from bot.store.restrictions import Kind


def check_free(s: Session, guild: int, user: int) -> None:
    if any(table.entrant(user) is not None for table in storage.load_active(s, guild)):
        raise InMatch
    if channel := storage.channel_of_stake(s, guild, user):
        raise ChipsStaked(channel)


def account_stamp(s: Session, guild: int, user: int) -> int:
    """Tells this player's data from what came after it was deleted. 0 if there is none."""
    learner = learners.find(s.db, guild, user)
    starts = accounts.opened_at(s.db, guild, user), learner and learner.started_at
    return int(min(filter(None, starts), default=0) * 1000)


def check_account(s: Session, guild: int, user: int, stamp: int) -> None:
    if stamp not in (0, account_stamp(s, guild, user)):
        raise AlreadyForgotten


def forget(s: Session, guild: int, user: int) -> list[Change]:
    """The rounds stay whole for the others. Gives the tables that named the player."""
    check_free(s, guild, user)
    servers.ensure(s.db, guild)
    # Without this day off, deleting one's data would be a free way back to the starting chips.
    restrictions.put(s.db, guild, user, Kind.FORGOT, s.now + DAY)
    restrictions.unname(s.db, guild, user)
    acts.unname(s.db, guild, user, NOBODY)
    deletions.delete_user(s.db, guild, user)
    return [
        transitions.advance(s, table, scrubbed)
        for table in storage.load_mentioning(s, guild, user)
        if (scrubbed := _without(table, user)) != table
    ]


def _without(table: Table, user: int) -> Table:
    table = table.without_regular(user).without_keeper(user).released_by(user)
    if (seat := table.seat_of(user)) is not None:
        nobody = table.seats[seat]._replace(player=NOBODY, balance=None)
        table = table.with_seat(seat, nobody)
    if table.match and user in table.stacks:
        n = [entrant.player.id for entrant in table.match.entrants].index(user)
        table = replace(table, match=table.match.with_entrant(n, player=NOBODY))
    return replace(
        table,
        previous=tuple(past for past in table.previous if past.player.id != user),
        hold=NOBODY if table.hold and table.hold.id == user else table.hold,
        notices=tuple(n for n in table.notices if not n.player or n.player.id != user),
    )
