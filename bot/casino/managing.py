"""What a server's managers do with `/casino`."""

from dataclasses import replace
from typing import Any

from bot.casino import chips, flow, opening, saving, stats
from bot.casino.flow import Change
from bot.casino.people import Player, Visit
from bot.casino.refusals import NoRound, SeasonOver
from bot.casino.session import Session
from bot.casino.settings import Settings, settings_of
from bot.casino.table import Closed
from bot.store import accounts, rounds, servers, totals
from bot.store.accounts import Reason


def configure(s: Session, guild: int, changes: dict[str, Any]) -> tuple[Settings, list[Change]]:
    """The settings, and the tables that took them up.

    A dealt round or a match keeps its own, all but `hints`.
    """
    options = servers.options(s.db, guild) | changes
    settings = Settings.from_options(options)
    if not changes:
        return settings, []
    servers.set_options(s.db, guild, options)
    tables = []
    for table in saving.load_active(s, guild):
        if table.in_lobby and not table.match:
            notices = dict.fromkeys(table.notices + opening.changed_rules(table.settings, settings))
            changed = replace(opening.with_settings(s, table, settings), notices=tuple(notices))
        elif table.settings.hints != settings.hints:
            changed = replace(table, settings=replace(table.settings, hints=settings.hints))
        else:
            continue
        tables.append(flow.advance(s, table, changed))
    return settings, tables


def grant(s: Session, guild: int, player: Player, amount: int) -> int:
    chips.open_account(s, guild, player, settings_of(s, guild))
    return chips.give(s, guild, player.id, Reason.GRANT, amount)


def close(s: Session, visit: Visit) -> Change:
    """Call off every round in the channel, solo ones included."""
    here = [table for table in saving.load_open(s, visit.guild) if table.channel == visit.channel]
    if not here:
        raise NoRound
    return sum((flow.close(s, table, Closed.VOIDED) for table in here), Change(()))


def season(s: Session, guild: int) -> int:
    return servers.season(s.db, guild)


def check_season(s: Session, guild: int, number: int) -> None:
    if season(s, guild) != number:
        raise SeasonOver


def reset(s: Session, guild: int, ending: int) -> tuple[stats.Season, list[Change]]:
    """End season `ending`, and give the tables that it called off. Rounds stay, to be verified."""
    check_season(s, guild, ending)
    ended = stats.crown(s, guild, ending)
    voided = [flow.close(s, table, Closed.VOIDED) for table in saving.load_open(s, guild)]
    start = settings_of(s, guild).starting_chips
    for user, balance in accounts.balances(s.db, guild).items():
        chips.give(s, guild, user, Reason.SEASON, start - balance)
    accounts.clear_last_bets(s.db, guild)
    totals.delete_guild(s.db, guild)
    rounds.skip_grading(s.db, guild)
    servers.next_season(s.db, guild)
    return ended, voided
