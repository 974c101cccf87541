"""Deleting data: a player's on request, and a server's once the bot has been gone a while."""

from collections.abc import Set
from dataclasses import replace

from bot.casino import deadlines, flow, saving, stats
from bot.casino.flow import Change
from bot.casino.refusals import ChipsStaked
from bot.casino.session import DAY, Session
from bot.casino.table import Player
from bot.store import accounts, rounds, servers, tables, totals

KEEP_SECONDS = 30 * DAY
ROUNDS_AT_ONCE = 500
NOBODY = Player(0, "Someone", "someone")


def check_free(s: Session, guild: int, user: int) -> None:
    account = accounts.find(s.db, guild, user)
    if account and account.staked:
        raise ChipsStaked


def forget(s: Session, guild: int, user: int) -> list[Change]:
    """The rounds stay whole for the others. Gives the lobbies that were expecting the player."""
    check_free(s, guild, user)
    accounts.delete(s.db, guild, user)
    totals.delete_user(s.db, guild, user)
    rounds.unseat(s.db, guild, user)
    lobbies = []
    for table in saving.load_guild(s, guild):
        scrubbed = replace(table, regulars=tuple(p for p in table.regulars if p.id != user))
        if (seat := table.seat_of(user)) is not None:
            nobody = table.seats[seat]._replace(player=NOBODY, balance=None)
            scrubbed = scrubbed.with_seat(seat, nobody)
        if scrubbed != table and table.in_lobby:
            lobbies.append(flow.carry_on(s, table, scrubbed))
        elif scrubbed != table:
            saving.save(s, scrubbed)
    return lobbies


def server_left(s: Session, guild: int) -> None:
    for channel in {table.channel for table in saving.load_guild(s, guild)}:
        deadlines.abandon(s, channel)
    servers.set_removed(s.db, guild, s.now)


def server_joined(s: Session, guild: int) -> None:
    servers.set_removed(s.db, guild, None)


def roll_call(s: Session, present: Set[int]) -> None:
    """Catch up on removals and returns. `present` includes servers that are in an outage."""
    for guild, removed_at in servers.removals(s.db).items():
        if guild in present and removed_at is not None:
            server_joined(s, guild)
        elif guild not in present and removed_at is None:
            server_left(s, guild)


def sweep(s: Session) -> bool:
    """Delete a little of what has expired, so that moves get in between. True if more is due."""
    guild = servers.removed_before(s.db, s.now - KEEP_SECONDS)
    if guild is None:
        tables.delete_ended(s.db, s.now - KEEP_SECONDS)
        totals.delete_weeks(s.db, stats.week_of(s.now))
        return False
    if (user := accounts.anyone(s.db, guild)) is not None:
        forget(s, guild, user)
    elif not rounds.delete_some(s.db, guild, ROUNDS_AT_ONCE):
        servers.delete(s.db, guild)
    return True
