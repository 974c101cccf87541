"""Tells the casino which channel a thread belongs to, because a thread has its settings."""

from collections.abc import Callable
from typing import TypeVar

import discord

from bot.casino import Session
from bot.store import channels

T = TypeVar("T")


def noting_parent(
    interaction: discord.Interaction, action: Callable[[Session], T]
) -> Callable[[Session], T]:
    """Returns an action that first stores the parent, if the interaction came from a thread."""
    thread = interaction.channel
    if not isinstance(thread, discord.Thread):
        return action

    def noted(s: Session) -> T:
        channels.add_thread(s.db, thread.guild.id, thread.id, thread.parent_id)
        return action(s)

    return noted
