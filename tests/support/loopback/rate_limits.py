"""Discord's rate limits, as windows that open with their first call.

Only the 50 calls a second are documented. A channel's figures are common reports, and those for
an interaction's token are an assumption.
"""

import math
import time
from dataclasses import dataclass
from typing import NamedTuple

from .errors import ApiError


class Limit(NamedTuple):
    name: str
    calls: int
    seconds: float


GLOBAL = Limit("global", 50, 1)
PER_TOKEN = Limit("token", 5, 2)
PER_CHANNEL = {
    "send": Limit("send", 5, 5),
    "edit": Limit("edit", 5, 5),
    "delete": Limit("delete", 5, 1),
}


@dataclass
class Window:
    limit: Limit
    ends: float
    used: int = 0

    @property
    def exceeded(self):
        return self.used > self.limit.calls

    def reset_after(self, now):
        # Rounded up, so that whoever waits this long is never early.
        return math.ceil((self.ends - now) * 1000) / 1000

    def headers(self, now):
        return {
            "X-RateLimit-Bucket": self.limit.name,
            "X-RateLimit-Limit": str(self.limit.calls),
            "X-RateLimit-Remaining": str(max(0, self.limit.calls - self.used)),
            "X-RateLimit-Reset": f"{time.time() + self.reset_after(now):.3f}",
            "X-RateLimit-Reset-After": f"{self.reset_after(now):.3f}",
        }


class RateLimits:
    def __init__(self):
        self._windows = {}

    def admit(self, route, call, now):
        """Count the call. Gives its bucket's headers, if it has a bucket, or raises a 429."""
        if route.needs_bot_token:
            window = self._count(GLOBAL, None, now)
            if window.exceeded:
                headers = {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
                raise _too_many(window, now, headers)
        limit, owner = _bucket(route, call)
        if limit is None:
            return {}
        window = self._count(limit, owner, now)
        if window.exceeded:
            raise _too_many(window, now, window.headers(now) | {"X-RateLimit-Scope": "user"})
        return window.headers(now)

    def _count(self, limit, owner, now):
        window = self._windows.get((limit, owner))
        if window is None or now >= window.ends:
            window = self._windows[limit, owner] = Window(limit, now + limit.seconds)
        window.used += 1
        return window


def _bucket(route, call):
    if route.needs_bot_token:
        return PER_CHANNEL.get(route.name), call.channel
    if route.name == "callback" or call.interaction is None:
        return None, None
    return PER_TOKEN, call.interaction.token


def _too_many(window, now, headers):
    wait = window.reset_after(now)
    return ApiError(
        status=429,
        headers=headers | {"Via": "1.1 google", "Retry-After": str(math.ceil(wait))},
        extra={"retry_after": wait, "global": window.limit is GLOBAL},
    )
