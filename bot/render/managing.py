"""What a manager has done, and a server's settings."""

import math
from collections.abc import Mapping
from typing import Any

from bot.casino.managing import Moved
from bot.casino.people import Player
from bot.casino.records import Act
from bot.casino.settings import Settings
from bot.render import words
from bot.render.page import Page


def act(what: Act, manager: Player, player: Player, chips: int, detail: Mapping[str, Any]) -> str:
    by, whom = words.bold(manager), words.bold(player)
    match what:
        case Act.SETTINGS:
            return changed_settings(manager, detail)
        case Act.GRANT:
            return f"{by} gave {whom} {words.chips(chips)}."
        case Act.TAKE:
            return f"{by} took {words.chips(chips)} from {whom}."
        case Act.BAN if "days" in detail:
            return f"{by} banned {whom} for {words.count(detail['days'], 'day')}."
        case Act.BAN:
            return f"{by} banned {whom}."
        case Act.UNBAN:
            return f"{by} lifted the ban on {whom}."
        case Act.CLOSE:
            return f"{by} called off play in <#{detail['channel']}>."
        case Act.RESET:
            return f"{by} started season {detail['season']}."


def moved_chips(what: Act, manager: Player, player: Player, moved: Moved) -> str:
    return f"{act(what, manager, player, moved.amount, {})} That leaves them {moved.balance:,}."


def changed_settings(manager: Player, changed: Mapping[str, Any]) -> str:
    each = [f"`{name}` {_value(old)} → {_value(new)}" for name, (old, new) in changed.items()]
    return f"{words.bold(manager)} changed the settings: {words.dotted(each)}"


def banned(player: Player, until: float) -> str:
    ends = "`/casino unban`" if until == math.inf else words.date(until)
    return (
        f"{words.bold(player)} is banned from blackjack and its rankings here, until {ends}. "
        "They can finish a hand that was dealt, and forfeit any match. Only you are told."
    )


def unbanned(player: Player) -> str:
    return f"{words.bold(player)} is no longer banned."


def settings_page(settings: Settings, changed: set[str]) -> Page:
    lines = [
        f"`{name}` {_value(value)}" + (" ← set" if name in changed else "")
        for name, value in settings.options().items()
    ]
    footer = (
        "A dealt round or a match keeps the settings it began with, but hints change at once."
        if changed
        else "To change one, give it as an option: /casino settings decks:2"
    )
    return Page("Casino settings", "\n".join(lines), footer=footer)


def _value(value: bool | int | str) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:,}" if isinstance(value, int) else value
