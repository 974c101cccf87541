"""Makes SimCord's preview page live. By itself, the page is a snapshot in which no time passes.

SimCord has no hooks for this, so this file uses its internals and depends on its pinned version.
"""

import asyncio
from collections.abc import Mapping
from typing import Any

from aiohttp import web
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

from bot.demo.friends import Friends
from bot.demo.server import seconds_behind
from bot.demo.touches import APPENDED

TICK_SECONDS = 0.25


class LivePage(PreviewServer):
    def __init__(self, preview: Preview) -> None:
        super().__init__(preview)
        preview._server = self
        # SimCord refuses a click that overlaps a tick, so the two take turns.
        self._turn = asyncio.Lock()
        self._keeps_time = False
        self._calls_shown = len(preview.env.http_requests)
        self._strict_action = preview._action
        preview._action = self._late_action  # type: ignore[method-assign]

    async def keep_time(self, friends: Friends, until: asyncio.Event) -> None:
        """Advances the bot's clock in real time, until `until` is set or the page ends the demo."""
        env, self._keeps_time = self.preview.env, True
        while not (until.is_set() or self.preview._closed):
            async with self._turn:
                await env.advance_time(seconds_behind(env))
                await friends.act(self._people())
                self.preview.capture_time = env.now()
                await self._show_changes()
            await asyncio.sleep(TICK_SECONDS)

    def _people(self) -> set[int]:
        """Returns the ids of the users that the open tabs are viewing as."""
        pages = self.preview._pages.values()
        return {page.viewer.id for page in pages if page is not self.preview._python}

    async def _late_action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """Accepts a click from a tab that hasn't shown the latest move. SimCord would refuse it."""
        if isinstance(body, Mapping) and "published_revision" in body:
            body = {**body, "published_revision": self.preview._get_page(context_id).revision}
        return await self._strict_action(context_id, body)

    async def _action(self, request: web.Request) -> web.Response:
        async with self._turn:
            # Set the clock first: the bot judges a press by its time, and ticks are too far apart.
            if self._keeps_time:
                await self.preview.env.advance_time(seconds_behind(self.preview.env))
            response: web.Response = await super()._action(request)
            await self._show_changes()
        return response

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if touch := APPENDED.get(request.path):
            response.text = f"{response.text}{touch}"
        return response

    async def _show_changes(self) -> None:
        calls = len(self.preview.env.http_requests)
        if calls != self._calls_shown and not self.preview._closed:
            self._calls_shown = calls
            await self.preview.refresh()
