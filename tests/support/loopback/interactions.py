"""One interaction: the event that goes to the bot, and all that the bot does with its token."""

import asyncio
import contextlib
from enum import IntEnum
from time import perf_counter

from . import limits
from .errors import ApiError
from .identity import BOT_ID, snowflake
from .messages import Message

COMMAND, CLICK, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
DEADLINE = 3
TOKEN_LIFETIME = 15 * 60


class Response(IntEnum):
    MESSAGE = 4
    DEFERRED_MESSAGE = 5
    DEFERRED_UPDATE = 6
    UPDATE = 7
    CHOICES = 8
    MODAL = 9


class Unanswered(AssertionError):
    """The player saw "This interaction failed"."""


class Interaction:
    """Await it for the bot's first response; it gives itself back, or raises `Unanswered`.

    type       the `Response`, or None so far
    payload    that response's data, as sent
    latency    seconds from sending the event to having the whole callback
    message    the message that the response made or updated; it follows later edits
    followups  the messages sent after it
    """

    def __init__(self, kind, player, channel, data, source=None, wait=0):
        """It is made and sent after `wait` seconds. Until then it has no id."""
        self.kind = kind
        self.player = player
        self.channel = channel
        self.source = source
        self.type = self.payload = self.latency = self.message = None
        self.followups = []
        self._expired = False
        self._answered = asyncio.Event()
        self._data, self._sent = data, asyncio.Event()
        if wait > 0:
            asyncio.get_running_loop().call_later(wait, self._make)
        else:
            self._make()

    def _make(self):
        self.id = snowflake()
        self.token = f"token-{self.id}"
        self._event = self._to_json(self._data)
        self.repeat()
        self.sent_at = perf_counter()
        self.channel.guild.discord.remember(self)
        self._sent.set()

    async def sent(self):
        await self._sent.wait()
        return self

    def __repr__(self):
        data = self._data
        return f"<{self.player.name}'s {data.get('name') or data['custom_id']}: {self.type!r}>"

    def __await__(self):
        if not (yield from self.answered().__await__()):
            raise Unanswered(f"No response to {self!r} within {DEADLINE} s")
        return self

    async def answered(self):
        """Whether a response comes by the deadline."""
        await self.sent()
        if self.type is None:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(DEADLINE - self.age):
                    await self._answered.wait()
        return self.type is not None

    def repeat(self):
        """Deliver the very same event again."""
        guild = self.channel.guild
        if not guild.discord.interactions_endpoint_url:
            guild.discord.gateway.dispatch(guild.shard, "INTERACTION_CREATE", self._event)

    def expire(self):
        """Make the token fail with 50027, as it does after 15 minutes."""
        self._expired = True

    @property
    def age(self):
        return perf_counter() - self.sent_at

    @property
    def private(self):
        return self.message is not None and self.message.private

    @property
    def text(self):
        return self.message.text if self.message else ""

    @property
    def modal(self):
        return self.payload if self.type is Response.MODAL else None

    @property
    def choices(self):
        return self.payload["choices"] if self.type is Response.CHOICES else None

    # The bot's side.

    def respond(self, body, uploads):
        age = self.age
        if self.type is not None:
            raise ApiError(40060)
        if age > DEADLINE:
            raise ApiError(10062)
        limits.require(body["type"] in self._responses(), f"type {body['type']} for {self!r}")
        response, data = Response(body["type"]), body.get("data") or {}
        match response:
            case Response.MESSAGE:
                self.message = self._send(data, uploads)
            case Response.DEFERRED_MESSAGE:
                self.message = self._send(data, uploads, loading=True)
            case Response.DEFERRED_UPDATE:
                self.message = self.source.live
            case Response.UPDATE:
                self.message = self.edit(self.source.live, data, uploads)
            case Response.CHOICES:
                limits.check_choices(data["choices"])
            case Response.MODAL:
                limits.check_modal(data)
        self.type, self.payload, self.latency = response, data, age
        self._answered.set()
        self.channel.notify()
        return self._receipt()

    def follow_up(self, body, uploads):
        self._check_token()
        if self.message is not None and self.message.loading:
            return self.edit(self.message, body, uploads)
        self.followups.append(self._send(body, uploads))
        return self.followups[-1]

    def find(self, message_id):
        self._check_token()
        if message_id == "@original":
            message_id = self.message and str(self.message.id)
        for message in (self.message, *self.followups):
            if message is not None and str(message.id) == message_id:
                self._check_exists(message)
                return message
        raise ApiError(10008)

    def edit(self, message, body, uploads):
        self._check_exists(message)
        if not message.private:
            self.channel.check_open(sending=False)
        message.write(body, uploads)
        return message

    def _send(self, body, uploads, loading=False):
        message = Message(self.channel, body.get("flags", 0))
        self._check_exists(message)
        message.loading = loading
        if not loading:
            message.write(body, uploads)
        if not message.private:
            self.channel.check_open(sending=True)
            self.channel.post(message)
        return message

    def _check_token(self):
        if self.type is None:
            raise ApiError(10015)
        if self._expired or self.age > TOKEN_LIFETIME:
            raise ApiError(50027)

    def _check_exists(self, message):
        if self.channel.deleted:
            raise ApiError(10003)
        if message.deleted:
            raise ApiError(10008)

    def _responses(self):
        if self.kind == AUTOCOMPLETE:
            return [Response.CHOICES]
        allowed = [Response.MESSAGE, Response.DEFERRED_MESSAGE]
        if self.source is not None:
            allowed += [Response.DEFERRED_UPDATE, Response.UPDATE]
        return allowed if self.kind == SUBMIT else [*allowed, Response.MODAL]

    def _receipt(self):
        interaction = {"id": str(self.id), "type": self.kind}
        resource = {"type": self.type}
        if self.message is not None:
            interaction["response_message_id"] = str(self.message.id)
            interaction["response_message_loading"] = self.message.loading
            interaction["response_message_ephemeral"] = self.message.private
        if self.type in (Response.MESSAGE, Response.UPDATE):
            resource["message"] = self.message.to_json()
        return {"interaction": interaction, "resource": resource}

    def _to_json(self, data):
        guild_id = str(self.channel.guild.id)
        event = {
            "id": str(self.id),
            "application_id": str(BOT_ID),
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "data": data,
            "guild_id": guild_id,
            "guild": {"id": guild_id, "locale": "en-US", "features": []},
            "channel_id": str(self.channel.id),
            "channel": self.channel.to_json(),
            "member": self.player.to_json(),
            "app_permissions": str(self.channel.permissions),
            "attachment_size_limit": limits.FILE_BYTES,
            "authorizing_integration_owners": {"0": guild_id},
            "context": 0,
            "locale": "en-US",
            "guild_locale": "en-US",
            "entitlements": [],
        }
        if self.source is not None:
            event["message"] = self.source.to_json()
        return event
