"""Ways for a REST call to go wrong.

An effect strikes before the call is applied or, with `after=True`, between that and the reply.
"""

import asyncio
import math
import random
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from .errors import ApiError
from .routes import ROUTES


class Dropped(Exception):
    """The connection is to be cut, with no reply."""


@dataclass
class Delay:
    """Wait `seconds`, or a random time from there `up_to` another."""

    seconds: float
    up_to: float | None = None
    after: bool = False

    async def strike(self, chance):
        await asyncio.sleep(chance.uniform(self.seconds, self.up_to or self.seconds))


@dataclass
class Hang:
    """Hold the call until its fault is released."""

    after: bool = False
    released: asyncio.Event = field(default_factory=asyncio.Event, init=False)

    async def strike(self, chance):
        await self.released.wait()


@dataclass
class Drop:
    """Cut the connection. aiohttp by itself repeats a cut GET, PUT or DELETE once."""

    after: bool = False

    async def strike(self, chance):
        raise Dropped


@dataclass
class Fail:
    status: int = 500
    code: int = 0
    after: bool = False

    async def strike(self, chance):
        raise ApiError(self.code, status=self.status)


@dataclass
class RateLimit:
    """A 429. Without `via`, discord.py takes it for a Cloudflare ban and doesn't retry."""

    retry_after: float = 0.1
    is_global: bool = False
    code: int = 0
    via: bool = True
    after = False

    async def strike(self, chance):
        raise ApiError(
            self.code,
            status=429,
            headers={"Retry-After": str(math.ceil(self.retry_after))}
            | ({"Via": "1.1 google"} if self.via else {}),
            extra={"retry_after": self.retry_after, "global": self.is_global},
        )


@dataclass
class Page:
    """A web page in place of Discord's answer. With status 429, the address is blocked."""

    status: int = 429
    retry_after: int | None = None
    after = False

    async def strike(self, chance):
        headers = {} if self.retry_after is None else {"Retry-After": str(self.retry_after)}
        error = ApiError(status=self.status, headers=headers)
        error.body = "<!DOCTYPE html>\n<title>Access denied</title>\n<p>Error 1015</p>"
        raise error


class Fault:
    """An effect in force. `hits` counts the calls that it has struck."""

    def __init__(self, effect, matches, times, probability, seed):
        self.effect = effect
        self.hits = 0
        self._matches = matches
        self._times = times
        self._probability = probability
        self._chance = random.Random(seed)

    def release(self):
        """End the fault, and let go of any call that it holds."""
        self._times = self.hits
        if isinstance(self.effect, Hang):
            self.effect.released.set()

    def claims(self, call):
        if self.hits == self._times or not self._matches(call):
            return False
        struck = self._chance.random() < self._probability
        self.hits += struck
        return struck

    async def strike(self):
        await self.effect.strike(self._chance)


class Faults:
    def __init__(self):
        self._faults = []

    def add(
        self,
        effect,
        *,
        route=None,
        method=None,
        path="*",
        channel=None,
        times=...,
        chance=1,
        seed=0,
    ):
        """Strike the calls that match all that is given.

        route    a name from routes.py, or several in a tuple
        path     a glob, such as "/channels/*/messages"
        channel  also matches the calls made with the tokens of that channel's interactions
        times    how often at most, None for no end; once by default, unless `chance` is given
        """
        routes = {route} if isinstance(route, str) else set(route or ())
        if unknown := routes - {known.name for known in ROUTES}:
            raise ValueError(f"No such route: {unknown}")
        if times is ...:
            times = 1 if chance == 1 else None

        def matches(call):
            return (
                (not routes or call.route in routes)
                and method in (None, call.method)
                and channel in (None, call.channel)
                and fnmatchcase(call.path, path)
            )

        self._faults.append(Fault(effect, matches, times, chance, seed))
        return self._faults[-1]

    def clear(self):
        while self._faults:
            self._faults.pop().release()

    def claiming(self, call):
        return [fault for fault in self._faults if fault.claims(call)]
