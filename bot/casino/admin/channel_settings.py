"""A manager gives a channel and its threads some settings of their own."""

from typing import Any, NamedTuple

from bot.casino.admin import managing
from bot.casino.players import Caller
from bot.casino.session import Session
from bot.casino.settings import CHANNEL_OPTIONS, Settings, settings_of
from bot.casino.table import storage, transitions
from bot.store import channels
from bot.store.acts import Act


class ChannelConfigured(NamedTuple):
    server: Settings
    own: dict[str, int]
    changed: dict[str, tuple[int | None, int | None]]
    """The old and the new value of each option that changed. None stands for the server's."""


def configure(
    s: Session, caller: Caller, channel: int, options: dict[str, Any], *, clear: bool = False
) -> ChannelConfigured:
    """With `clear`, the channel keeps none of its own settings but those in `options`."""
    server, old = settings_of(s, caller.guild), channels.options(s.db, channel)
    own = options if clear else old | options
    server.in_channel(own)  # refuses limits that cross
    values = {name: (old.get(name), own.get(name)) for name in CHANNEL_OPTIONS}
    changed = {name: (was, now) for name, (was, now) in values.items() if was != now}
    if changed:
        channels.set_options(s.db, caller.guild, channel, own)
        managing.record(s, caller, Act.SETTINGS, detail={"channel": channel, "changed": changed})
        for table in storage.load_active(s, caller.guild):
            if (after := managing.with_present_settings(s, table)) != table:
                transitions.advance(s, table, after)
    return ChannelConfigured(server, own, changed)
