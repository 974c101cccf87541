"""How an action is run: in one transaction, with the time and the seeds passed in."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, TypeVar

from bot.game.shoe import SEED_BYTES
from bot.store import Database

P = ParamSpec("P")
T = TypeVar("T")

DAY = 86_400
LOBBY_SECONDS = 20


def secret_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


@dataclass(frozen=True)
class Clock:
    now: Callable[[], float] = time.time
    sleep: Callable[[float], Awaitable[object]] = asyncio.sleep

    def steady(self) -> float:
        """The time that `sleep` counts, for timers: unlike the date, the host can't step it.

        A simulation that brings its own `sleep` moves `now` with it.
        """
        return time.monotonic() if self.sleep is asyncio.sleep else self.now()


@dataclass(frozen=True, slots=True)
class Session:
    db: Connection
    now: float
    new_seed: Callable[[], bytes]
    lobby_seconds: float = LOBBY_SECONDS
    last_saved: dict[object, tuple[object, object]] = field(default_factory=dict)
    """The cache of tables that `saving` keeps."""


@dataclass(frozen=True)
class Casino:
    database: Database
    clock: Clock = Clock()
    new_seed: Callable[[], bytes] = secret_seed
    lobby_seconds: float = LOBBY_SECONDS
    _last_saved: dict[object, tuple[object, object]] = field(default_factory=dict, init=False)

    async def run(
        self, action: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Actions run one at a time, and return in the order of their commits.

        One that raises changes nothing.
        """
        return await self.database.transact(self._in_session(action, *args, **kwargs))

    async def run_in_thread(
        self, action: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Like `run`, for an action whose time grows with a server's size or a player's past."""
        return await self.database.transact_in_thread(self._in_session(action, *args, **kwargs))

    def _in_session(
        self, action: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> Callable[[Connection], T]:
        context = self.clock.now(), self.new_seed, self.lobby_seconds, self._last_saved
        return lambda db: action(Session(db, *context), *args, **kwargs)
