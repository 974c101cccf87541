"""The server that ties the parts together."""

import asyncio
import json
import random
import socket
from collections import Counter
from time import perf_counter

from aiohttp import web

from . import routes
from .calls import Call
from .errors import ApiError, Violation
from .faults import Dropped, Faults
from .gateway import Gateway
from .identity import guild_ids
from .interactions import DEADLINE
from .limits import REQUEST_BYTES
from .rate_limits import RateLimits
from .world import Guild

HOST = "127.0.0.1"
CALL_SECONDS = (0.08, 0.3)

# Until it learns of a bucket, discord.py sends one call at a time, which would hide reordering.
ROOMY_BUCKET = {
    "X-RateLimit-Limit": "5",
    "X-RateLimit-Remaining": "4",
    "X-RateLimit-Reset-After": "1",
}


class LoopbackDiscord:
    """Use with `async with`. For a long run, pass `log_calls=False, history=10`.

    history       keep only so many messages and interactions a channel; older messages are
                  unknown to the channel routes, and older tokens count as expired
    keep_uploads  keep the bytes of uploaded files, and not only their size
    realistic     each call takes 80 to 300 ms, and the limits of rate_limits.py hold; this can be
                  switched at any time
    tls           an `ssl.SSLContext` to serve with

    application   fields that the bot's application has in place of the usual ones
    peers         the address that each connection came from
    calls         the bot's REST calls, in order of arrival
    counts        how many went to each route, even with the log off
    rate_limited  how many were answered with 429, even with the log off
    violations    each request that broke a limit or went to no known route
    commands      the commands as last registered; `syncs` counts the registrations
    """

    def __init__(
        self,
        *,
        shards=1,
        token="loopback.test.token",
        interactions_endpoint_url=None,
        log_calls=True,
        history=None,
        keep_uploads=False,
        realistic=False,
        tls=None,
    ):
        self.shards = shards
        self.token = token
        self.interactions_endpoint_url = interactions_endpoint_url
        self.log_calls = log_calls
        self.history = history
        self.keep_uploads = keep_uploads
        self.realistic = realistic
        self.tls = tls
        self.application = {}
        self.peers = set()
        self.gateway = Gateway(self)
        self.faults = Faults()
        self.guilds = []
        self.channels = {}
        self.interactions = {}
        self.calls = []
        self.counts = Counter()
        self.rate_limited = 0
        self.violations = []
        self.commands = []
        self.syncs = 0
        self.logins_left = 1000
        self.port = 0
        self._guild_ids = guild_ids()
        self._rate_limits = RateLimits()
        self._chance = random.Random(0)
        self._handlers = set()
        self._listener = None

    async def __aenter__(self):
        self._http = web.Server(self._handle, access_log=None)
        self._reserve_port()
        await self.start_listening()
        return self

    async def __aexit__(self, *exception):
        await self.stop_listening()
        self._socket.close()
        for handler in self._handlers:
            handler.cancel()
        await asyncio.gather(*self._handlers, return_exceptions=True)
        await self._http.shutdown(1)

    @property
    def gateway_url(self):
        return f"{'wss' if self.tls else 'ws'}://{HOST}:{self.port}/ws"

    def add_guild(self, name="Friends", *, has_bot=True):
        """With `has_bot=False`, the app has its commands there but no member."""
        guild = Guild(self, next(self._guild_ids), name, has_bot)
        self.guilds.append(guild)
        guild.announce("GUILD_CREATE", guild.to_json())
        return guild

    def expire_tokens(self, channel=None):
        for interaction in channel.interactions if channel else self.interactions.values():
            interaction.expire()

    async def until(self, predicate, timeout=10):
        """The predicate's first true value. This polls; `Channel.until` is cheaper."""
        async with asyncio.timeout(timeout):
            while not (value := predicate()):
                await asyncio.sleep(0.005)
        return value

    async def start_listening(self):
        loop = asyncio.get_running_loop()
        self._listener = await loop.create_server(
            self._http, sock=self._socket, backlog=1024, ssl=self.tls
        )

    async def stop_listening(self):
        """Cut every connection and refuse new ones. The world and the port are kept."""
        if self._listener is None:
            return
        self._listener.close()
        self._listener = None
        self._reserve_port()
        self.gateway.drop()
        for connection in self._http.connections:
            if connection.transport:
                connection.transport.abort()
        await asyncio.sleep(0)

    def remember(self, interaction):
        self.interactions[interaction.token] = interaction
        recent = interaction.channel.interactions
        recent.append(interaction)
        while self.history and len(recent) > self.history and recent[0].age > DEADLINE:
            del self.interactions[recent.popleft().token]

    def _reserve_port(self):
        # Bound even while not listening, so that the port isn't handed to another program.
        self._socket = socket.socket()
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._socket.bind((HOST, self.port))
        self.port = self._socket.getsockname()[1]

    async def _handle(self, request):
        handler = asyncio.current_task()
        self._handlers.add(handler)
        if self.log_calls and request.transport:
            self.peers.add(request.transport.get_extra_info("peername"))
        try:
            if request.path == "/ws":
                return await self.gateway.serve(request)
            return await self._rest(request)
        except (Dropped, ConnectionError):
            if request.transport:
                request.transport.abort()
            return web.Response()
        finally:
            self._handlers.discard(handler)

    async def _rest(self, request):
        call = Call(request.method, request.path.removeprefix("/api/v10"))
        raw = await request.content.read()
        call.read(request.headers.get("Content-Type", ""), raw, self.keep_uploads)
        route = routes.resolve(self, call)
        self.counts[call.route] += 1
        if call.channel:
            call.channel.call_count += 1
        if self.log_calls:
            self.calls.append(call)
        try:
            return await self._answer_in_time(request, route, call)
        finally:
            call.ended_at = perf_counter()

    async def _answer_in_time(self, request, route, call):
        if not self.realistic:
            return await self._answer(request, route, call, {})
        half = self._chance.uniform(*CALL_SECONDS) / 2
        try:
            bucket = self._rate_limits.admit(route, call, perf_counter()) if route else {}
        except ApiError as error:
            await asyncio.sleep(2 * half)
            return self._refuse(call, error, {})
        await asyncio.sleep(half)
        reply = await self._answer(request, route, call, bucket)
        await asyncio.sleep(half)
        return reply

    async def _answer(self, request, route, call, bucket):
        faults = self.faults.claiming(call)
        try:
            await _strike(faults, after=False)
            try:
                result = self._apply(route, call, request.headers.get("Authorization"))
            finally:
                # A refusal can be slow or lost as well.
                await _strike(faults, after=True)
        except ApiError as error:
            return self._refuse(call, error, bucket)
        call.status = 204 if result is None else 200
        if route.needs_bot_token and not bucket:
            bucket = ROOMY_BUCKET | {"X-RateLimit-Bucket": route.name}
        return _reply(call.status, result, bucket)

    def _refuse(self, call, error, bucket):
        call.status, call.code = error.status, error.code
        self.rate_limited += error.status == 429
        return _reply(error.status, error.body, bucket | error.headers)

    def _apply(self, route, call, authorization):
        try:
            if route is None:
                raise Violation(0, "the loopback Discord has no such route", status=404)
            if route.needs_bot_token and authorization != f"Bot {self.token}":
                raise ApiError(0, "Unauthorized", status=401)
            if call.size > REQUEST_BYTES:
                raise Violation(40005)
            result = route.handle(self, call)
        except Violation as violation:
            self.violations.append(f"{call.method} {call.path}: {violation}")
            raise
        call.applied, call.applied_at = True, perf_counter()
        return result


async def _strike(faults, after):
    for fault in faults:
        if fault.effect.after == after:
            await fault.strike()


def _reply(status, data, headers):
    if data is None:
        return web.Response(status=status, headers=headers)
    if isinstance(data, str):
        return web.Response(status=status, text=data, headers=headers, content_type="text/html")
    # Bytes, because text would add a charset, and discord.py compares the type exactly.
    body = json.dumps(data).encode()
    return web.Response(status=status, body=body, headers=headers, content_type="application/json")
