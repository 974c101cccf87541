"""Tells a channel what a manager has done.

The change is already saved, so a failed message is retried.
"""

import logging
import secrets
from functools import partial

import discord

from bot.chat.background import Background
from bot.chat.transport import failures
from bot.chat.transport.limiter import Limiter, Priority
from bot.chat.transport.reply import Content, Reply, message_of

log = logging.getLogger(__name__)


class Announcer:
    def __init__(self, client: discord.Client, limiter: Limiter, background: Background) -> None:
        self._client, self._limiter, self._background = client, limiter, background

    async def announce(self, reply: Reply, news: Content) -> None:
        try:
            await reply.say(news, public=True)
        except failures.CALL_ERRORS as error:
            failures.report(log, "An announcement failed, and will go through the channel", error)
            self._post_later(reply.caller.channel, news, secrets.token_hex(12), failed_tries=0)

    def _post_later(self, channel: int, news: Content, nonce: str, failed_tries: int) -> None:
        post = partial(self._post, channel, news, nonce, failed_tries)
        self._background.call_later(nonce, failures.RETRY_SECONDS[failed_tries], post)

    async def _post(self, channel: int, news: Content, nonce: str, failed_tries: int) -> None:
        """Posts to the channel. Discord takes each nonce once, so a retry can't post twice."""
        await self._limiter.wait(Priority.PING)
        try:
            await self._client.get_partial_messageable(channel).send(
                **message_of(news), nonce=nonce
            )
        except failures.CALL_ERRORS as error:
            failures.report(log, "An announcement didn't get through", error)
            if failures.is_transient(error) and failed_tries + 1 < len(failures.RETRY_SECONDS):
                self._post_later(channel, news, nonce, failed_tries + 1)
