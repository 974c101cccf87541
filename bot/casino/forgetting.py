"""Deleting data: a player's on request, and a server's once the bot has been gone a while."""

from collections.abc import Container, Set
from dataclasses import replace

from bot.casino import deadlines, flow, long_work, saving, stats
from bot.casino.flow import Change
from bot.casino.people import NOBODY
from bot.casino.refusals import AlreadyForgotten, ChipsStaked, InMatch
from bot.casino.session import DAY, Session
from bot.casino.table import Table
from bot.store import accounts, acts, erasures, learners, restrictions, servers, tables
from bot.store.restrictions import Kind

KEEP_SECONDS = 30 * DAY


def check_free(s: Session, guild: int, user: int) -> None:
    account = accounts.find(s.db, guild, user)
    if account and account.staked:
        raise ChipsStaked
    for table in saving.load_active(s, guild):
        if table.entrant(user) is not None:
            raise InMatch
        if table.dealt_to(user):  # a match's hand that they have forfeited
            raise ChipsStaked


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
    if accounts.find(s.db, guild, user):
        restrictions.put(s.db, guild, user, Kind.FORGOT, s.now + DAY)
    restrictions.unname(s.db, guild, user)
    acts.unname(s.db, guild, user, NOBODY)
    erasures.begin(s.db, guild, user)
    long_work.step(s, guild)
    return [
        flow.advance(s, table, scrubbed)
        for table in saving.load_mentioning(s, guild, user)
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


def server_left(s: Session, guild: int, unshown: Container[int] = ()) -> None:
    for channel in tables.channels_in_play(s.db, guild):
        deadlines.abandon(s, channel, unshown)
    servers.set_removed(s.db, guild, s.now)


def server_joined(s: Session, guild: int) -> None:
    servers.set_removed(s.db, guild, None)


def roll_call(s: Session, present: Set[int]) -> list[int]:
    """Catch up on returns, and give the servers that the bot has left without hearing of it.

    `present` includes servers that are in an outage.
    """
    removals = servers.removals(s.db)
    for guild, removed_at in removals.items():
        if guild in present and removed_at is not None:
            server_joined(s, guild)
    return [guild for guild, at in removals.items() if at is None and guild not in present]


def sweep(s: Session) -> bool:
    """One step of unfinished long work, or of deleting what has expired. False if none was due."""
    before, expired = s.db.total_changes, s.now - KEEP_SECONDS
    if unfinished := long_work.servers(s):
        long_work.step(s, unfinished[0])
    elif (gone := servers.removed_before(s.db, expired)) is not None:
        long_work.repeat(s, lambda: erasures.purge(s.db, gone))
    else:
        tables.delete_ended(s.db, expired, long_work.ROWS_A_STEP)
        stats.drop_old_periods(s, long_work.ROWS_A_STEP)
        restrictions.delete_ended(s.db, s.now)
    return s.db.total_changes > before
