"""Notices that Discord has blocked the host's address, and keeps further calls from going out."""

import asyncio
import math
from datetime import UTC, datetime, timedelta
from http import HTTPStatus

import aiohttp

from bot.chat.transport.failures import LONGEST_RATE_LIMIT

DEFAULT_WAIT_SECONDS = 600
"""How long to wait if Discord's answer doesn't say."""
LONGEST_SECONDS = 7 * 24 * 3600


class Blocked(aiohttp.ClientError):
    """The error of every call from a blocked address."""

    def __init__(self, stated_seconds: float | None) -> None:
        super().__init__(blocked_message(stated_seconds))
        self.retry_after = DEFAULT_WAIT_SECONDS if stated_seconds is None else stated_seconds


class BlockWatch(aiohttp.TraceConfig):
    """Watches one HTTP session. From the first sign of a block, all of its calls raise `Blocked`.

    Calls that go on during a block can prolong it.
    """

    def __init__(self) -> None:
        super().__init__()
        self.block: asyncio.Future[Blocked] = asyncio.get_running_loop().create_future()
        self.on_request_start.append(self._refuse_if_blocked)
        self.on_request_end.append(self._inspect)

    async def _refuse_if_blocked(self, *_: object) -> None:
        if self.block.done():
            raise self.block.result()

    async def _inspect(
        self, _session: object, _context: object, call: aiohttp.TraceRequestEndParams
    ) -> None:
        if _is_block(call.response):
            call.response.close()
            if not self.block.done():
                self.block.set_result(Blocked(_stated_seconds(call.response)))
            raise self.block.result()


def blocked_message(seconds: float | None) -> str:
    if seconds is None:
        how_long = "and doesn't say for how long (often an hour or a day)"
    else:
        end = datetime.now(UTC) + timedelta(seconds=seconds)
        how_long = f"for {duration(seconds)}, until {end:%Y-%m-%d %H:%M} UTC"
    return (
        f"Discord has blocked this host's address, {how_long}. On a shared host, another bot may "
        "be the cause. Wait, or ask your provider for another address. A restart won't help."
    )


def duration(seconds: float) -> str:
    if seconds <= 120:
        return f"{math.ceil(seconds)} s"
    hours, minutes = divmod(math.ceil(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def _is_block(response: aiohttp.ClientResponse) -> bool:
    """An ordinary rate limit is JSON, and is short or has the Via header of Discord's API."""
    if response.status != HTTPStatus.TOO_MANY_REQUESTS:
        return False
    is_long = (_stated_seconds(response) or 0) > LONGEST_RATE_LIMIT
    return response.content_type != "application/json" or (
        is_long and "Via" not in response.headers
    )


def _stated_seconds(response: aiohttp.ClientResponse) -> float | None:
    stated = response.headers.get("Retry-After", "")
    return min(int(stated), LONGEST_SECONDS) if stated.isdecimal() else None
