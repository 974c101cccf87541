"""Which rules `/help` and `/chart` should teach in a channel."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from bot.casino.players import Caller
from bot.casino.session import Session
from bot.casino.settings import Settings, settings_in
from bot.casino.table import storage
from bot.casino.table.phases import SignUp


class RulesOf(Enum):
    """Whose rules apply to a caller."""

    CHANNEL = auto()
    MATCH = auto()
    TOURNAMENT = auto()


class ChannelRules(NamedTuple):
    settings: Settings
    rules_of: RulesOf


def find(s: Session, caller: Caller) -> ChannelRules:
    """Returns the channel's settings, with the rules and turn time of a match that is running.

    A match fixes its rules when it starts, so the channel's apply during its sign-up. They also
    apply to a caller who is in the middle of a solo round beside the match.

    A caller who has hands left in the tournament, and is at no other table here, gets its rules.
    """
    settings, table = settings_in(s, caller.guild, caller.channel), storage.load_for(s, caller)
    is_seated = (
        table is not None and table.active and table.mode.has_player(table, caller.player.id)
    )
    if not is_seated and (own := storage.load_unfinished_entry(s, caller)):
        return ChannelRules(replace(settings, rules=own.settings.rules), RulesOf.TOURNAMENT)
    is_running = table is not None and table.active and not isinstance(table.phase, SignUp)
    if table and is_running and (fixed := table.mode.fixed_settings(table)):
        of_match = replace(settings, rules=fixed.rules, turn_seconds=fixed.turn_seconds)
        return ChannelRules(of_match, RulesOf.MATCH)
    return ChannelRules(settings, RulesOf.CHANNEL)
