"""What a server's managers do with `/casino`. Each act is recorded, with who did it."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

from bot.casino.accounts import access, chips, stats
from bot.casino.events import CallOffReason
from bot.casino.play import leaving, playing
from bot.casino.players import Caller, Player
from bot.casino.refusals import NoRound, NotBanned, NothingToTake, OnlyTournament, SeasonOver
from bot.casino.session import DAY, Session
from bot.casino.settings import all_options, settings_in, settings_of
from bot.casino.table import storage, transitions
from bot.casino.table.model import Table
from bot.casino.table.phases import Lobby
from bot.casino.tournaments import standings
from bot.store import accounts, acts, evenings, restrictions, rounds, servers, totals
from bot.store.accounts import LedgerReason
from bot.store.acts import Act
from bot.store.restrictions import Restriction


class Configured(NamedTuple):
    options: dict[str, Any]
    changed: dict[str, tuple[Any, Any]]
    """The old and the new value of each option that changed."""


class Moved(NamedTuple):
    """The chips that a manager has given or taken, and the player's balance afterwards."""

    amount: int
    balance: int


def configure(s: Session, caller: Caller, options: dict[str, Any]) -> Configured:
    """A dealt round or a match keeps its own settings, except for `hints` and the language."""
    guild, stored = caller.guild, servers.options(s.db, caller.guild)
    old, new = all_options(stored), all_options(stored | options)
    changed = {name: (old[name], new[name]) for name in options if new[name] != old[name]}
    if not changed:
        return Configured(old, {})
    servers.set_options(s.db, guild, stored | options)
    record(s, caller, Act.SETTINGS, detail=changed)
    for table in storage.load_active(s, guild):
        after = with_present_settings(s, table)
        if after != table or "language" in changed:
            transitions.advance(s, table, after)
    return Configured(new, changed)


def with_present_settings(s: Session, table: Table) -> Table:
    """An open lobby takes all of its channel's settings, and any other table only `hints`."""
    settings = settings_in(s, table.guild, table.channel)
    if isinstance(table.phase, Lobby) and not table.mode.fixed_settings(table):
        return transitions.with_settings(s, table, table.phase, settings)
    return replace(table, settings=replace(table.settings, hints=settings.hints))


def grant(s: Session, caller: Caller, player: Player, amount: int) -> Moved:
    chips.open_account(s, caller.guild, player)
    return _move_chips(s, caller, Act.GRANT, LedgerReason.GRANT, player, amount)


def take(s: Session, caller: Caller, player: Player, most: int) -> Moved:
    """Takes up to `most` from the player's balance, and never from their stakes."""
    account = chips.rename(s, caller.guild, player)
    if not (account and (amount := min(most, account.balance))):
        raise NothingToTake
    return _move_chips(s, caller, Act.TAKE, LedgerReason.TAKE, player, -amount)


def ban(s: Session, caller: Caller, player: Player, days: int | None) -> float:
    """Replaces any earlier ban, and returns when this one ends."""
    until = math.inf if days is None else s.now + days * DAY
    record(s, caller, Act.BAN, player, detail={"days": days} if days else {})
    restrictions.put(s.db, caller.guild, player.id, Restriction.BAN, until)
    leaving.leave_every_table(s, caller.guild, player.id)
    standings.refresh_server(s, caller.guild)
    return until


def unban(s: Session, caller: Caller, player: Player) -> None:
    if not access.restricted_until(s, caller.guild, player.id, Restriction.BAN):
        raise NotBanned
    record(s, caller, Act.UNBAN, player)
    restrictions.lift(s.db, caller.guild, player.id, Restriction.BAN)
    standings.refresh_server(s, caller.guild)


def close(s: Session, caller: Caller) -> Table:
    """Calls off every round in the channel, solo ones included, and returns the first table.

    A tournament goes on, since stopping one has a command of its own, which asks first.
    """
    unfinished = storage.load_unfinished(s, caller.guild)
    here = [t for t in unfinished if t.channel == caller.channel and not standings.at_table(t)]
    if not here:
        raise OnlyTournament if standings.find(s, caller.channel) else NoRound
    record(s, caller, Act.CLOSE, detail={"channel": caller.channel})
    called_off = [transitions.call_off(s, table, CallOffReason.MANAGER) for table in here]
    return called_off[0]


def season(s: Session, guild: int) -> int:
    return servers.season(s.db, guild)


def check_season(s: Session, guild: int, number: int) -> None:
    if season(s, guild) != number:
        raise SeasonOver


def reset(s: Session, caller: Caller, ending: int) -> stats.Season:
    """Ends season `ending`, and returns its champions. Its rounds stay, for `/verify`."""
    guild = caller.guild
    check_season(s, guild, ending)
    act = record(s, caller, Act.RESET, detail={"season": ending + 1})
    ended = stats.save_champions(s, guild, ending)
    for table in storage.load_unfinished(s, guild):
        transitions.call_off(s, table, CallOffReason.NEW_SEASON)
    evenings.delete_server(s.db, guild)
    restrictions.lift_all(s.db, guild, Restriction.FORGOT)
    rounds.skip_grading(s.db, guild)
    servers.next_season(s.db, guild, s.now)
    accounts.reset_all(s.db, guild, settings_of(s, guild).starting_chips, s.now, act)
    totals.delete_all(s.db, guild)
    return ended


def _move_chips(
    s: Session, caller: Caller, what: Act, reason: LedgerReason, player: Player, change: int
) -> Moved:
    act = record(s, caller, what, player, change)
    with playing.updating_buttons(s, caller.guild, player.id):
        balance = chips.give(s, caller.guild, player.id, reason, change, act)
    return Moved(abs(change), balance)


def record(
    s: Session,
    caller: Caller,
    what: Act,
    player: Player | None = None,
    amount: int | None = None,
    detail: dict[str, Any] | None = None,
) -> int:
    servers.ensure(s.db, caller.guild)
    return acts.add(s.db, caller.guild, s.now, what, caller.player, player, amount, detail or {})
