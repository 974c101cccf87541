"""The text of managers' actions, and the page of a server's settings."""

import math
from collections.abc import Mapping
from typing import Any

from bot.casino.admin.managing import Moved
from bot.casino.admin.server_history import Act
from bot.casino.players import Player
from bot.casino.settings import AUTOMATIC, Settings
from bot.language import NP_, Language, catalogues
from bot.render import words
from bot.render.page import Page

SERVERS_OWN = NP_("choice", "the server's own language")


def act(
    tr: Language, what: Act, manager: Player, player: Player, chips: int, detail: Mapping[str, Any]
) -> str:
    who = {"manager": words.bold(tr, manager), "name": words.bold(tr, player)}
    match what:
        case Act.SETTINGS if "channel" in detail:
            return changed_channel(tr, manager, detail["channel"], detail["changed"])
        case Act.SETTINGS:
            return changed_settings(tr, manager, detail)
        case Act.GRANT:
            return tr.plural(
                "{manager} gave {name} {n} chip.", "{manager} gave {name} {n} chips.", chips, **who
            )
        case Act.TAKE:
            return tr.plural(
                "{manager} took {n} chip from {name}.",
                "{manager} took {n} chips from {name}.",
                chips,
                **who,
            )
        case Act.BAN if "days" in detail:
            return tr.plural(
                "{manager} banned {name} for {n} day.",
                "{manager} banned {name} for {n} days.",
                detail["days"],
                **who,
            )
        case Act.BAN:
            return tr("{manager} banned {name}.", **who)
        case Act.UNBAN:
            return tr("{manager} lifted the ban on {name}.", **who)
        case Act.CLOSE:
            channel = f"<#{detail['channel']}>"
            return tr("{manager} called off play in {channel}.", channel=channel, **who)
        case Act.TOURNAMENT:
            channel = f"<#{detail['channel']}>"
            started = tr("{manager} started a tournament in {channel}.", channel=channel, **who)
            return f"{started} {options_given(detail)}"
        case Act.TOURNAMENT_STOP:
            channel = f"<#{detail['channel']}>"
            return tr("{manager} stopped the tournament in {channel}.", channel=channel, **who)
        case Act.RESET:
            return tr("{manager} started season {season}.", season=detail["season"], **who)


def options_given(detail: Mapping[str, Any]) -> str:
    """Lists the options of a command as they are typed, except for the channel that it was in."""
    given = {name: each for name, each in detail.items() if name != "channel"}
    return " ".join(f"`{name}:{each}`" for name, each in given.items())


def moved_chips(tr: Language, what: Act, manager: Player, player: Player, moved: Moved) -> str:
    # Translators: After chips were given or taken: what that player has now.
    now = tr("They now have {balance}.", balance=moved.balance)
    return f"{act(tr, what, manager, player, moved.amount, {})} {now}"


def changed_settings(tr: Language, manager: Player, changed: Mapping[str, Any]) -> str:
    return tr(
        "{manager} changed the settings: {changes}",
        manager=words.bold(tr, manager),
        changes=_changes(tr, changed),
    )


def changed_channel(tr: Language, manager: Player, channel: int, changed: Mapping[str, Any]) -> str:
    return tr(
        "{manager} changed the settings of {channel}: {changes}",
        manager=words.bold(tr, manager),
        channel=f"<#{channel}>",
        changes=_changes(tr, changed),
    )


def _changes(tr: Language, changed: Mapping[str, Any]) -> str:
    return words.dotted(
        f"`{name}` {value(tr, old)} → {value(tr, new)}" for name, (old, new) in changed.items()
    )


def banned(tr: Language, player: Player, until: float) -> str:
    name = words.bold(tr, player)
    if until == math.inf:
        ban = tr(
            "{name} is banned from blackjack and its rankings here, until `/casino unban`.",
            name=name,
        )
    else:
        ban = tr(
            "{name} is banned from blackjack and its rankings here, until {date}.",
            name=name,
            date=words.date(until),
        )
    terms = tr("They can finish a hand that was dealt, and forfeit any match. Only you are told.")
    return f"{ban} {terms}"


def unbanned(tr: Language, player: Player) -> str:
    return tr("{name} is no longer banned.", name=words.bold(tr, player))


def settings_page(tr: Language, options: Mapping[str, Any], given: set[str]) -> Page:
    # Translators: Marks a setting that the manager has just given.
    mark = f" ← {tr('set')}"
    lines = [
        f"`{name}` {value(tr, now)}{mark if name in given else ''}" for name, now in options.items()
    ]
    if not Settings.from_options(dict(options)).top_up:
        warning = tr(
            "⚠️ `min_bet` is above `starting_chips`, so newcomers can't afford a seat, and nobody "
            "is topped up. Lower the one, or raise the other."
        )
        lines += ["", warning]
    if given:
        footer = tr(
            "A dealt round or a match keeps the settings it began with, but hints and the language "
            "change at once."
        )
    else:
        footer = tr("To change one, give it as an option: /casino settings decks:2")
    return Page(tr("Casino settings"), "\n".join(lines), footer=footer)


def value(tr: Language, setting: bool | int | str | None) -> str:
    if setting is None:
        # Translators: In place of a number, for a setting in which a channel follows its server.
        return tr("as in the server")
    if isinstance(setting, bool):
        # Translators: A setting is on, or off.
        return tr("on") if setting else tr("off")
    if isinstance(setting, int):
        return tr.number(setting)
    if language := catalogues.languages().get(setting):
        return own_name(language)
    return tr.context("choice", SERVERS_OWN) if setting == AUTOMATIC else setting


def own_name(tr: Language) -> str:
    # Translators: The name of your language, in your language.
    return tr("English")
