"""The `timezone` option of `/casino settings`."""

from zoneinfo import available_timezones

import discord
from discord.app_commands import Choice

from bot.chat.transport.reply import Declined
from bot.language import Language

MOST_CHOICES = 25


async def suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    found = sorted(name for name in available_timezones() if typed.casefold() in name.casefold())
    return [Choice(name=name, value=name) for name in found[:MOST_CHOICES]]


def read(tr: Language, typed: str) -> str:
    """Returns the zone's IANA name, or refuses."""
    if typed not in available_timezones():
        raise Declined(tr("I don't know that time zone."))
    return typed
