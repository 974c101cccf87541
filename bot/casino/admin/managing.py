"""What a server's managers do with `/casino`. Each act is recorded, with who did it."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

from bot.casino.accounts import access, chips, stats
from bot.casino.play import leaving, playing
from bot.casino.players import Player, Visit
from bot.casino.refusals import NoRound, NotBanned, NothingToTake, SeasonOver
from bot.casino.session import DAY, Session
from bot.casino.settings import Settings, all_options, settings_of
from bot.casino.table import opening, storage, transitions
from bot.casino.table.model import Closed
from bot.casino.table.transitions import Change
from bot.store import accounts, acts, restrictions, rounds, servers, totals
from bot.store.accounts import Reason
from bot.store.acts import Act
from bot.store.restrictions import Kind


class Configured(NamedTuple):
    options: dict[str, Any]
    changed: dict[str, tuple[Any, Any]]
    """Each from its old value to its new one."""
    tables: list[Change]


class Moved(NamedTuple):
    """Chips that a manager has given or taken."""

    amount: int
    balance: int
    tables: list[Change]


def configure(s: Session, visit: Visit, options: dict[str, Any]) -> Configured:
    """A dealt round or a match keeps its own settings, all but `hints` and the language."""
    guild, stored = visit.guild, servers.options(s.db, visit.guild)
    old, settings = all_options(stored), Settings.from_options(stored | options)
    changed = {name: (old[name], new) for name, new in options.items() if new != old[name]}
    if not changed:
        return Configured(old, {}, [])
    servers.set_options(s.db, guild, stored | options)
    _record(s, visit, Act.SETTINGS, detail=changed)
    tables = []
    for table in storage.load_active(s, guild):
        if table.in_lobby and not table.match:
            notices = dict.fromkeys(table.notices + opening.changed_rules(table.settings, settings))
            after = replace(opening.with_settings(s, table, settings), notices=tuple(notices))
        elif table.settings.hints != settings.hints or "language" in changed:
            after = replace(table, settings=replace(table.settings, hints=settings.hints))
        else:
            continue
        tables.append(transitions.advance(s, table, after))
    return Configured(old | options, changed, tables)


def grant(s: Session, visit: Visit, player: Player, amount: int) -> Moved:
    chips.open_account(s, visit.guild, player, settings_of(s, visit.guild))
    return _move(s, visit, Act.GRANT, Reason.GRANT, player, amount)


def take(s: Session, visit: Visit, player: Player, most: int) -> Moved:
    """From the balance alone, as far as it goes."""
    account = chips.rename(s, visit.guild, player)
    if not (account and (amount := min(most, account.balance))):
        raise NothingToTake
    return _move(s, visit, Act.TAKE, Reason.TAKE, player, -amount)


def _move(
    s: Session, visit: Visit, what: Act, reason: Reason, player: Player, change: int
) -> Moved:
    act = _record(s, visit, what, player, change)
    balance = chips.give(s, visit.guild, player.id, reason, change, act)
    return Moved(abs(change), balance, playing.chips_changed(s, visit.guild, player.id))


def ban(s: Session, visit: Visit, player: Player, days: int | None) -> tuple[float, list[Change]]:
    """In place of any earlier ban."""
    until = math.inf if days is None else s.now + days * DAY
    _record(s, visit, Act.BAN, player, detail={"days": days} if days else {})
    restrictions.put(s.db, visit.guild, player.id, Kind.BAN, until)
    return until, leaving.leave_every_table(s, visit.guild, player.id)


def unban(s: Session, visit: Visit, player: Player) -> None:
    if not access.ends(s, visit.guild, player.id, Kind.BAN):
        raise NotBanned
    _record(s, visit, Act.UNBAN, player)
    restrictions.lift(s.db, visit.guild, player.id, Kind.BAN)


def close(s: Session, visit: Visit) -> Change:
    """Call off every round in the channel, solo ones included."""
    here = [table for table in storage.load_open(s, visit.guild) if table.channel == visit.channel]
    if not here:
        raise NoRound
    _record(s, visit, Act.CLOSE, detail={"channel": visit.channel})
    return sum((transitions.close(s, table, Closed.VOIDED) for table in here), Change(()))


def season(s: Session, guild: int) -> int:
    return servers.season(s.db, guild)


def check_season(s: Session, guild: int, number: int) -> None:
    if season(s, guild) != number:
        raise SeasonOver


def reset(s: Session, visit: Visit, ending: int) -> tuple[stats.Season, list[Change]]:
    """End season `ending`, and give the tables that it called off. Rounds stay, to be verified."""
    guild = visit.guild
    check_season(s, guild, ending)
    act = _record(s, visit, Act.RESET, detail={"season": ending + 1})
    ended = stats.crown(s, guild, ending)
    voided = [transitions.close(s, table, Closed.VOIDED) for table in storage.load_open(s, guild)]
    restrictions.lift_all(s.db, guild, Kind.FORGOT)
    rounds.skip_grading(s.db, guild)
    servers.next_season(s.db, guild, s.now)
    accounts.reset_all(s.db, guild, settings_of(s, guild).starting_chips, s.now, act)
    totals.delete_all(s.db, guild)
    return ended, voided


def _record(
    s: Session,
    visit: Visit,
    what: Act,
    player: Player | None = None,
    amount: int | None = None,
    detail: dict[str, Any] | None = None,
) -> int:
    servers.ensure(s.db, visit.guild)
    return acts.add(s.db, visit.guild, s.now, what, visit.player, player, amount, detail or {})
