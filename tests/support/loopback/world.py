"""Guilds, channels and threads, and what the bot may do in them."""

import asyncio
from collections import deque
from time import perf_counter

from . import permissions as may
from .errors import ApiError
from .identity import BOT_ID, BOT_USER, LONG_AGO, OWNER, member_json, snowflake
from .players import Player

TEXT, VOICE, PUBLIC_THREAD, PRIVATE_THREAD = 0, 2, 11, 12


class Guild:
    """Set `upload_error` to a code, such as 400001, to refuse every call that has a file."""

    def __init__(self, discord, guild_id, name, has_bot):
        self.discord = discord
        self.id = guild_id
        self.name = name
        self.has_bot = has_bot
        self.available = True
        self.upload_error = None
        self.channels = []
        self.everyone = may.EVERYONE
        self.commands = []
        """The application's commands for this guild alone."""

    @property
    def shard(self):
        return (self.id >> 22) % self.discord.shards

    def add_channel(self, name="table", *, voice=False):
        return self.register(Channel(self, name, VOICE if voice else TEXT))

    def add_player(self, name, *, nick=None, username=None, admin=False, user_id=None):
        """A member. Pass another player's `user_id` for the same person in a second guild."""
        return Player(user_id or snowflake(), name, nick, username or name.lower(), admin)

    def remove_bot(self):
        self.announce("GUILD_DELETE", {"id": str(self.id)})
        self.has_bot = False

    def begin_outage(self):
        """The guild turns unavailable, and its channel routes answer 503."""
        self.announce("GUILD_DELETE", {"id": str(self.id), "unavailable": True})
        self.available = False

    def end_outage(self):
        self.available = True
        self.announce("GUILD_CREATE", self.to_json() | {"unavailable": False})

    def register(self, channel):
        self.channels.append(channel)
        self.discord.channels[channel.id] = channel
        channel.announce("CREATE")
        return channel

    def announce(self, event, data):
        if self.has_bot and self.available:
            self.discord.gateway.dispatch(self.shard, event, data)

    def to_json(self):
        threads = [
            c for c in self.channels if isinstance(c, Thread) and c.visible and not c.archived
        ]
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": OWNER["id"],
            "member_count": 2,
            "roles": [{"id": str(self.id), "name": "@everyone", "permissions": str(self.everyone)}],
            "members": [member_json(BOT_USER)],
            "channels": [c.to_json() for c in self.channels if not isinstance(c, Thread)],
            "threads": [thread.to_json() for thread in threads],
        }


class Channel:
    EVENTS = "CHANNEL"
    SEND = may.SEND
    visible = True

    def __init__(self, guild, name, channel_type):
        self.id = snowflake()
        self.guild = guild
        self.name = name
        self.type = channel_type
        self.deleted = False
        self.call_count = 0
        """How many of the bot's calls were about this channel, even with the log off."""
        self.interactions = deque()
        self.on_post = lambda message: None
        self._messages = {}
        self._allowed = self._denied = 0
        self._changed = asyncio.Event()
        self.changed_at = perf_counter()

    @property
    def messages(self):
        """The public messages that are here now, oldest first."""
        return list(self._messages.values())

    @property
    def last(self):
        return next(reversed(self._messages.values()), None)

    async def until(self, predicate, timeout=10):
        """The predicate's first true value, tried whenever something changes here."""
        try:
            async with asyncio.timeout(timeout):
                while not (value := predicate()):
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise TimeoutError(f"Not so after {timeout} s. Last message: {self.last}") from None
        return value

    def add_thread(self, name="thread", *, private=False):
        return self.guild.register((PrivateThread if private else Thread)(self, name))

    def deny(self, *names):
        """Take permissions from the bot, as in `deny("attach_files")`."""
        self._overwrite(self._allowed & ~may.bits(*names), self._denied | may.bits(*names))

    def allow(self, *names):
        self._overwrite(self._allowed | may.bits(*names), self._denied & ~may.bits(*names))

    def delete(self, *, announce=True):
        """With `announce=False` the bot finds out only from error 10003."""
        threads = [c for c in self.guild.channels if isinstance(c, Thread) and c.parent is self]
        for channel in (self, *threads):
            channel.deleted = True
            channel._messages.clear()
            self.guild.channels.remove(channel)
        if announce:
            self.announce("DELETE")

    @property
    def permissions(self):
        """The bot's permissions here, less those that a missing one voids."""
        if not self.guild.has_bot:
            return may.EMBED | may.ATTACH
        granted = self._granted()
        if not granted & may.VIEW:
            return 0
        return granted if granted & self.SEND else granted & ~(may.EMBED | may.ATTACH)

    def _granted(self):
        return self.guild.everyone & ~self._denied | self._allowed

    def _overwrite(self, allowed, denied):
        self._allowed, self._denied = allowed, denied
        self.announce("UPDATE")

    def check_access(self, needed=0):
        """The checks on a call made with the bot's own token."""
        if not self.guild.available:
            raise ApiError(status=503)
        access = may.VIEW | (may.CONNECT if self.type == VOICE else 0)
        if access & ~self.permissions:
            raise ApiError(50001)
        if needed & ~self.permissions:
            raise ApiError(50013)

    def check_open(self, *, sending):
        """Only a thread can be closed."""

    def find(self, message_id):
        if message_id not in self._messages:
            raise ApiError(10008)
        return self._messages[message_id]

    def post(self, message):
        self.on_post(message)
        self._messages[message.id] = message
        history = self.guild.discord.history
        if history and len(self._messages) > history:
            del self._messages[next(iter(self._messages))]
        self.announce_message("CREATE", message)
        self.notify()

    def forget(self, message):
        """Drop a message from the history, which the bot is not told of."""
        self._messages.pop(message.id, None)
        self.notify()

    def notify(self):
        self.changed_at = perf_counter()
        self._changed.set()

    def announce(self, change):
        self.guild.announce(f"{self.EVENTS}_{change}", self.to_json())

    def announce_message(self, change, message):
        """A bot with the intent is told of each public message that it can see, its own too."""
        guild = self.guild
        is_seen = self.visible and self.permissions & may.VIEW and not message.private
        if is_seen and guild.discord.gateway.wants_messages(guild.shard):
            ids = {"id": str(message.id), "channel_id": str(self.id), "guild_id": str(guild.id)}
            rest = {} if change == "DELETE" else message.to_event() | {"channel_type": self.type}
            guild.announce(f"MESSAGE_{change}", ids | rest)

    def to_json(self):
        bot = {"id": str(BOT_ID), "type": 1, "allow": str(self._allowed), "deny": str(self._denied)}
        return {
            "id": str(self.id),
            "guild_id": str(self.guild.id),
            "type": self.type,
            "name": self.name,
            "position": 0,
            "permission_overwrites": [bot] if self._allowed or self._denied else [],
            **({"bitrate": 64000, "user_limit": 0} if self.type == VOICE else {}),
        }


class Thread(Channel):
    """A public thread. Its permissions are its parent's."""

    EVENTS = "THREAD"
    SEND = may.SEND_IN_THREADS
    TYPE = PUBLIC_THREAD

    def __init__(self, parent, name):
        super().__init__(parent.guild, name, self.TYPE)
        self.parent = parent
        self.archived = self.locked = False

    def archive(self, *, locked=False):
        self.archived, self.locked = True, locked
        self.announce("UPDATE")

    def reopen(self):
        self.archived = self.locked = False
        self.announce("UPDATE")

    def deny(self, *names):
        self.parent.deny(*names)

    def allow(self, *names):
        self.parent.allow(*names)

    def _granted(self):
        return self.parent._granted()

    def check_open(self, *, sending):
        if self.locked and not self.permissions & may.MANAGE_THREADS:
            raise ApiError(160005)
        if self.archived and not sending:
            raise ApiError(50083)

    def post(self, message):
        if self.archived:
            self.archived = False
            self.announce("UPDATE")
        super().post(message)

    def to_json(self):
        return {
            "id": str(self.id),
            "guild_id": str(self.guild.id),
            "parent_id": str(self.parent.id),
            "owner_id": OWNER["id"],
            "type": self.type,
            "name": self.name,
            "message_count": len(self._messages),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": LONG_AGO,
            },
        }


class PrivateThread(Thread):
    """Until `add_bot`, the bot gets its interactions, but no other event and no access.

    An interaction's `app_permissions` are the parent's: Discord doesn't document them here.
    """

    TYPE = PRIVATE_THREAD
    visible = False

    def add_bot(self):
        """As a mention does."""
        self.visible = True
        self.announce("CREATE")

    def check_access(self, needed=0):
        super().check_access(needed)
        if not self.visible:
            raise ApiError(50001)

    def announce(self, change):
        if self.visible:
            super().announce(change)

    def to_json(self):
        member = {
            "id": str(self.id),
            "user_id": str(BOT_ID),
            "join_timestamp": LONG_AGO,
            "flags": 0,
        }
        return super().to_json() | ({"member": member} if self.visible else {})
