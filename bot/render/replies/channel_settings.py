"""The page of one channel's settings, and the refusals of options that don't go with a channel."""

from collections.abc import Iterable

from bot.casino.admin.channel_settings import ChannelConfigured
from bot.casino.settings import CHANNEL_OPTIONS
from bot.language import N_, Language
from bot.render.page import Page

CLEAR_NEEDS_CHANNEL = N_("Nothing changed: `clear` needs a `channel`.")


def page(tr: Language, channel: int, configured: ChannelConfigured) -> Page:
    settings = configured.server.in_channel(configured.own)
    lines = [tr("In {channel} and its threads:", channel=f"<#{channel}>")]
    for name in CHANNEL_OPTIONS:
        now = getattr(settings, name)
        lines.append(f"`{name}` {tr.number(now)}{_origin(tr, configured, name, now)}")
    if "min_bet" in configured.own and settings.min_bet > max(
        settings.starting_chips, settings.top_up
    ):
        warning = tr("⚠️ `min_bet` is above `starting_chips`, so newcomers can't play there.")
        lines += ["", warning]
    footer = tr(
        "Everything else follows the server's settings, and so does the top-up. "
        "To remove the channel's own, add clear:True."
    )
    return Page(tr("Casino settings"), "\n".join(lines), footer=footer)


def not_for_a_channel(tr: Language, names: Iterable[str]) -> str:
    return tr(
        "Nothing changed. Only the whole server can set {given}. A channel can set {allowed}.",
        given=_listed(names),
        allowed=_listed(CHANNEL_OPTIONS),
    )


def _origin(tr: Language, configured: ChannelConfigured, name: str, now: int) -> str:
    """Returns a mark for a value that doesn't simply follow the server's."""
    of_server = getattr(configured.server, name)
    if name in configured.own:
        # Translators: After the value of a setting. {value} is a number.
        return " ← " + tr("this channel's own (server: {value})", value=of_server)
    if now != of_server:
        return " ← " + tr("moved to meet the other limit (server: {value})", value=of_server)
    return ""


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
