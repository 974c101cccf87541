"""How an action is run: in one transaction, with the time and the seeds passed in."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, TypeVar

from bot.casino.events import Event
from bot.game.shoe import SEED_BYTES
from bot.store import Database

P = ParamSpec("P")
T = TypeVar("T")

DAY = 86_400


def secret_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


@dataclass(frozen=True)
class Clock:
    now: Callable[[], float] = time.time
    sleep: Callable[[float], Awaitable[object]] = asyncio.sleep

    def steady(self) -> float:
        """Returns the time for timers, which does not jump when the host's date is changed.

        A simulation that brings its own `sleep` moves `now` with it, so `now` serves there.
        """
        return time.monotonic() if self.sleep is asyncio.sleep else self.now()


@dataclass(frozen=True, slots=True)
class Session:
    """What one action works with: its transaction, the time, and a source of seeds."""

    db: Connection
    now: float
    new_seed: Callable[[], bytes]
    events: list[Event] = field(default_factory=list)
    """What the action has emitted so far. Saving a table emits an event by itself."""

    def emit(self, event: Event) -> None:
        self.events.append(event)


@dataclass(frozen=True)
class Casino:
    database: Database
    clock: Clock = Clock()
    new_seed: Callable[[], bytes] = secret_seed

    async def run(
        self, action: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs an action as one transaction. An action that raises changes nothing.

        Actions run one at a time, and return in the order of their commits.
        """
        return await self.database.transact(lambda db: action(self._session(db), *args, **kwargs))

    async def run_in_thread(self, action: Callable[[Session], T]) -> T:
        """Like `run`, for an action whose time grows with a server's size or a player's past."""
        return await self.database.transact_in_thread(lambda db: action(self._session(db)))

    def _session(self, db: Connection) -> Session:
        return Session(db, self.clock.now(), self.new_seed)
