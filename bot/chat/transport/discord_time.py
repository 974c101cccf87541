"""Estimates Discord's clock from the timestamps in its ids. The host's clock may be far off."""

import time

from discord import Message
from discord.utils import utcnow

DISCORD_EPOCH = 1_420_070_400_000
"""The start of 2015 in Unix milliseconds. Discord's ids count their time from there."""


def timestamp_of(snowflake: int) -> int:
    """Returns when an id was made, in Unix milliseconds."""
    return (snowflake >> 22) + DISCORD_EPOCH


def last_changed(message: Message) -> int:
    """Returns when a message was last edited or else posted, in Unix milliseconds."""
    return (
        int(message.edited_at.timestamp() * 1000) if message.edited_at else timestamp_of(message.id)
    )


class DiscordTime:
    """Follows the interaction that arrived fastest, so it runs slightly behind Discord's clock."""

    def __init__(self) -> None:
        self._ahead_of_host = 0.0
        self.reconnected()

    def now(self) -> float:
        return time.monotonic() + self._offset

    def note_arrival(self, snowflake: int) -> float:
        """Updates the estimate from a new interaction, and returns its age in seconds."""
        age = self.now() - timestamp_of(snowflake) / 1000
        if age < 0:
            self._offset -= age
        self._ahead_of_host = self.now() - utcnow().timestamp()
        return max(age, 0)

    def correct(self, snowflake: int) -> None:
        """Resets the estimate from an interaction that seemed late, but could still be answered."""
        self._offset = timestamp_of(snowflake) / 1000 - time.monotonic()
        self._ahead_of_host = self.now() - utcnow().timestamp()

    def reconnected(self) -> None:
        """Resets the estimate from the host's date.

        The host may have been suspended, and the monotonic clock does not count that time.
        """
        self._offset = utcnow().timestamp() + self._ahead_of_host - time.monotonic()
