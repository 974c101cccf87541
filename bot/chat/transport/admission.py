"""Drops an interaction that is a repeat, or that Discord has already shown as failed."""

import logging
from collections import deque
from collections.abc import Callable

import discord

from bot.chat.transport import failures
from bot.chat.transport.discord_time import DiscordTime
from bot.chat.transport.reply import defer

log = logging.getLogger(__name__)

REMEMBERED_EVENTS = 10_000
# An older interaction is deferred at once. A newer one can take `DEFER_AFTER` seconds more and
# still be inside Discord's limit of `ANSWER_SECONDS`.
LATE_SECONDS = 1.25
ANSWER_SECONDS = 3


class Admission:
    def __init__(
        self, time: DiscordTime, is_connected: Callable[[int], bool], missed: Callable[[int], None]
    ) -> None:
        """`missed` is called with the channel of each interaction that came too late."""
        self._time, self._is_connected, self._missed = time, is_connected, missed
        self._recent: deque[int] = deque()
        self._recent_ids: set[int] = set()

    async def admit(self, interaction: discord.Interaction) -> bool:
        if self._is_repeat(interaction.id):
            return False
        age, channel = self._time.note_arrival(interaction.id), interaction.channel_id or 0
        late = age > LATE_SECONDS
        replayed = interaction.guild_id is not None and not self._is_connected(interaction.guild_id)
        if not (late or replayed):
            return True
        if interaction.type is discord.InteractionType.autocomplete:
            return True  # it changes nothing
        if age > ANSWER_SECONDS:
            self._missed(channel)  # before deferring, as a turn's timer may be about to run out
        # No local clock can tell for sure whether the interaction has expired. Deferring it does:
        # Discord refuses the call if it has.
        try:
            await defer(interaction)
        except failures.CALL_ERRORS as error:
            failures.report(log, "A command or press came too late, and was dropped", error)
            self._missed(channel)
            return False
        if late:
            self._time.correct(interaction.id)
        return True

    def _is_repeat(self, interaction_id: int) -> bool:
        if interaction_id in self._recent_ids:
            return True
        if len(self._recent) == REMEMBERED_EVENTS:
            self._recent_ids.remove(self._recent.popleft())
        self._recent.append(interaction_id)
        self._recent_ids.add(interaction_id)
        return False
