"""The `timezone` option of `/casino settings`."""

import discord
from discord.app_commands import Choice

from bot.chat.transport.reply import Declined
from bot.language import Language, zone_names

MOST_CHOICES = 25
MOST_IN_A_REFUSAL = 5


async def suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    names = zone_names.nearest(typed, MOST_CHOICES) if typed.strip() else zone_names.COMMON_ZONES
    return [Choice(name=name, value=name) for name in names]


def read(tr: Language, typed: str) -> str:
    """Returns the zone's IANA name, or refuses. A refusal never repeats what was typed."""
    if zone := zone_names.find(typed):
        return zone
    lines = [tr("I can't tell which time zone you mean. Type a big city in yours, such as Berlin.")]
    if nearest := zone_names.nearest(typed, MOST_IN_A_REFUSAL):
        lines.append(tr("The nearest names: {zones}", zones=", ".join(f"`{z}`" for z in nearest)))
    raise Declined("\n".join(lines))
