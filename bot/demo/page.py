"""Makes SimCord's preview page live. By itself, the page is a snapshot in which no time passes.

SimCord has no hooks for this, so this file uses its internals and depends on its pinned version.
"""

import asyncio
import math
from collections.abc import Mapping
from typing import Any

from aiohttp import web
from simcord import Env
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

from bot.chat import BlackjackBot
from bot.demo.friends import Friends
from bot.demo.server import seconds_behind
from bot.demo.touches import APPENDED

TICK_SECONDS = 0.25
LONGEST_SKIP = 3600
"""This reaches an evening's recap, or the close of a tournament of one hour."""


def seconds_to_skip(env: Env) -> int:
    """Returns how far the page's Skip button moves the clock: to the end of the next countdown."""
    assert isinstance(env.bot, BlackjackBot)
    waits = [alarm.at - env.now().timestamp() for board in env.bot.boards if (alarm := board.alarm)]
    return max(math.ceil(min([*waits, LONGEST_SKIP])), 1)


class LivePage(PreviewServer):
    def __init__(self, preview: Preview) -> None:
        super().__init__(preview)
        preview._server = self
        # SimCord refuses a click that overlaps a tick, so the two take turns.
        self._turn = asyncio.Lock()
        self._keeps_time = False
        self._skipped = 0
        self._events_shown = len(preview.env.backend.transcript)
        self._strict_action = preview._action
        preview._action = self._page_action  # type: ignore[method-assign]
        self._checked_asset = preview._prepare_asset
        preview._prepare_asset = self._plain_asset  # type: ignore[method-assign]

    async def keep_time(self, friends: Friends, until: asyncio.Event) -> None:
        """Advances the bot's clock in real time, until `until` is set or the page ends the demo."""
        env, self._keeps_time = self.preview.env, True
        while not (until.is_set() or self.preview._closed):
            async with self._turn:
                await self._set_clock()
                await friends.act(self._viewed())
                self.preview.capture_time = env.now()
                await self._show_changes()
            await asyncio.sleep(TICK_SECONDS)

    async def _set_clock(self) -> None:
        if self._keeps_time:
            await self.preview.env.advance_time(seconds_behind(self.preview.env, self._skipped))

    def _viewed(self) -> set[int]:
        """Returns the ids of the users that the open tabs are viewing as."""
        pages = self.preview._pages.values()
        return {page.viewer.id for page in pages if page is not self.preview._python}

    async def _page_action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """Handles the Skip button, and accepts a click from a tab that is a move behind."""
        if isinstance(body, Mapping) and "skip" in body:
            body = {name: value for name, value in body.items() if name != "skip"}
            self._skipped += seconds_to_skip(self.preview.env)
            await self._set_clock()
        if isinstance(body, Mapping) and "published_revision" in body:
            body = {**body, "published_revision": self.preview._get_page(context_id).revision}
        return await self._strict_action(context_id, body)

    async def _plain_asset(
        self, context_id: str | None, asset_id: str, **_: object
    ) -> tuple[str, bytes, str]:
        """Serves a picture as the bot made it. SimCord would encode it anew, in another process."""
        return await self._checked_asset(context_id, asset_id, download=True)

    async def _state(self, request: web.Request) -> web.Response:
        # Between an edit and the next refresh, SimCord would report the picture as unavailable.
        async with self._turn:
            await self._show_changes()
            response: web.Response = await super()._state(request)
        response.headers["X-Seconds-Skipped"] = str(self._skipped)
        return response

    async def _action(self, request: web.Request) -> web.Response:
        async with self._turn:
            # Set the clock first: the bot judges a press by its time, and ticks are too far apart.
            await self._set_clock()
            response: web.Response = await super()._action(request)
            await self._show_changes()
        return response

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if touch := APPENDED.get(request.path):
            response.text = f"{response.text}{touch}"
        return response

    async def _show_changes(self) -> None:
        events = len(self.preview.env.backend.transcript)
        if events != self._events_shown and not self.preview._closed:
            self._events_shown = events
            await self.preview.refresh()
