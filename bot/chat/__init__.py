"""discord.py: the client, commands, buttons, and keeping each board up to date."""

from bot.chat.client import BlackjackBot
from bot.chat.transport.permissions import invite_url

__all__ = ["BlackjackBot", "invite_url"]
