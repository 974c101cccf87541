"""The time at Discord, which the host's clock can be far from. Every id carries it."""

import time

from discord import Message
from discord.utils import utcnow

DISCORD_EPOCH = 1_420_070_400_000
"""The start of 2015 in Unix milliseconds. Discord's ids count their time from there."""


def stamp_of(snowflake: int) -> int:
    """When an id was made, in Unix milliseconds."""
    return (snowflake >> 22) + DISCORD_EPOCH


def last_changed(message: Message) -> int:
    """When a message was last edited or else posted, in Unix milliseconds."""
    return int(message.edited_at.timestamp() * 1000) if message.edited_at else stamp_of(message.id)


class DiscordTime:
    """Counts on from the interaction that arrived quickest, so it is a little behind, not ahead."""

    def __init__(self) -> None:
        self._ahead_of_host = 0.0
        self.reconnected()

    def now(self) -> float:
        return time.monotonic() + self._offset

    def note_arrival(self, snowflake: int) -> float:
        """Gives the age, in seconds, of an interaction that has just arrived."""
        age = self.now() - stamp_of(snowflake) / 1000
        if age < 0:
            self._offset -= age
        self._ahead_of_host = self.now() - utcnow().timestamp()
        return max(age, 0)

    def correct(self, snowflake: int) -> None:
        """Discord has just taken an answer to this interaction, so it can't be old."""
        self._offset = stamp_of(snowflake) / 1000 - time.monotonic()
        self._ahead_of_host = self.now() - utcnow().timestamp()

    def reconnected(self) -> None:
        """The host may have slept, which its date has counted and its monotonic clock has not."""
        self._offset = utcnow().timestamp() + self._ahead_of_host - time.monotonic()
