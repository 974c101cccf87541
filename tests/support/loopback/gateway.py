"""The gateway: one session a shard, with resumes, and ways to lose it."""

import asyncio
import contextlib
import json
from collections import deque

from aiohttp import WSMsgType, web

from .identity import BOT_ID, BOT_USER, snowflake

HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 1, 2, 6, 9, 10, 11
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15
GUILD_MESSAGES = 1 << 9
REPLAYABLE_EVENTS = 5000


class Link:
    """A connection. Frames are queued, so that sending needs no await and keeps its order."""

    def __init__(self, socket, transport):
        self.socket = socket
        self.transport = transport
        self.outbox = asyncio.Queue()
        self.flowing = asyncio.Event()
        self.flowing.set()

    def send(self, op, data=None):
        self.outbox.put_nowait(json.dumps({"op": op, "d": data}))

    async def pump(self):
        with contextlib.suppress(ConnectionError):
            while True:
                frame = await self.outbox.get()
                await self.flowing.wait()
                await self.socket.send_str(frame)


class Session:
    def __init__(self, link, intents):
        self.id = str(snowflake())
        self.link = link
        self.intents = intents
        self.resumes_silent = False
        self.sequence = 0
        self.recent = deque(maxlen=REPLAYABLE_EVENTS)

    def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": 0, "t": event, "s": self.sequence, "d": data})
        self.recent.append(frame)
        if self.link:
            self.link.outbox.put_nowait(frame)


class Gateway:
    """Set `refusing` to turn new connections away. `identifies` and `resumes` count logins."""

    def __init__(self, discord):
        self.discord = discord
        self.refusing = False
        self.identifies = self.resumes = 0
        self._sessions = {}

    @property
    def connected(self):
        """The shards that have a connection now."""
        return {shard for shard, session in self._sessions.items() if session.link}

    def drop(self, shard=None, *, resumable=True):
        """Cut one shard's connection, or all. A resume replays what was missed meanwhile."""
        for session in self._sessions_of(shard):
            session.resumes_silent = False
        for link in self._detach(shard):
            link.transport.abort()
        if not resumable:
            self._sessions = {n: s for n, s in self._sessions.items() if shard not in (None, n)}

    def silence(self, shard=None):
        """The connection stays open, but delivers nothing and answers no heartbeat.

        So does one that the bot opens in its place. The events are kept, for `restore` or for the
        resume that follows a `drop`.
        """
        for session in self._sessions_of(shard):
            session.resumes_silent = True
            if session.link:
                session.link.flowing.clear()

    def lose_packets(self):
        """The connection is silent, and doesn't even answer a close. A new one works."""
        for session in self._sessions.values():
            session.link.flowing.clear()
            session.link.transport.pause_reading()

    def cut_off(self, shard=None):
        """Cut the connection, and leave the bot's resume unanswered until `restore`."""
        self.drop(shard)
        self.silence(shard)

    def restore(self, shard=None):
        """Deliver all that was held back, on the connection that is open."""
        for session in self._sessions_of(shard):
            session.resumes_silent = False
            if session.link:
                session.link.flowing.set()

    async def close(self, code, shard=None):
        for link in self._detach(shard):
            await link.socket.close(code=code)

    def wants_messages(self, shard):
        """Whether the shard has identified with the guild_messages intent."""
        return shard in self._sessions and bool(self._sessions[shard].intents & GUILD_MESSAGES)

    def dispatch(self, shard, event, data):
        if session := self._sessions.get(shard):
            session.dispatch(event, data)

    def _sessions_of(self, shard):
        return [session for number, session in self._sessions.items() if shard in (None, number)]

    def _detach(self, shard):
        links = []
        for session in self._sessions_of(shard):
            if session.link:
                links.append(session.link)
                session.link = None
        return links

    async def serve(self, request):
        if self.refusing:
            return web.Response(status=503)
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        link = Link(socket, request.transport)
        pump = asyncio.create_task(link.pump())
        link.send(HELLO, {"heartbeat_interval": 41250})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(link, frame.json())
        finally:
            pump.cancel()
            for session in self._sessions.values():
                if session.link is link:
                    session.link = None
        return socket

    async def _receive(self, link, frame):
        op, data = frame["op"], frame["d"]
        if op == HEARTBEAT and link.flowing.is_set():
            link.send(HEARTBEAT_ACK)
        elif op in (IDENTIFY, RESUME) and data["token"] != self.discord.token:
            await link.socket.close(code=4004)
        elif op == IDENTIFY:
            await self._identify(link, data)
        elif op == RESUME:
            self._resume(link, data)

    async def _identify(self, link, data):
        self.identifies += 1
        shard, count = data.get("shard", (0, 1))
        if count != self.discord.shards:
            await link.socket.close(code=4010 if "shard" in data else 4011)
            return
        if data.get("intents", 0) & PRIVILEGED_INTENTS:
            await link.socket.close(code=4014)
            return
        session = self._sessions[shard] = Session(link, data.get("intents", 0))
        guilds = [g for g in self.discord.guilds if g.has_bot and g.shard == shard]
        ready = {
            "v": 10,
            "user": BOT_USER,
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.discord.gateway_url,
            "shard": [shard, count],
            "application": {"id": str(BOT_ID), "flags": 0},
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            guild.announce("GUILD_CREATE", guild.to_json() | {"unavailable": False})

    def _resume(self, link, data):
        session = next((s for s in self._sessions.values() if s.id == data["session_id"]), None)
        if session is None or session.sequence - data["seq"] > len(session.recent):
            link.send(INVALID_SESSION, False)
            return
        self.resumes += 1
        session.link = link
        if session.resumes_silent:
            link.flowing.clear()
        for back in range(session.sequence - data["seq"], 0, -1):
            link.outbox.put_nowait(session.recent[-back])
        session.dispatch("RESUMED", {})
