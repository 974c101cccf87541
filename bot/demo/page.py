"""SimCord's page, made live: by itself it is a still of a world where no time passes.

SimCord has no hooks for this, so this one file leans on its internals, and on its exact pin.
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
        """Keep the bot's clock with the wall's, until told to stop or the page's end button."""
        env, self._keeps_time = self.preview.env, True
        while not (until.is_set() or self.preview._closed):
            async with self._turn:
                await env.advance_time(seconds_behind(env))
                await friends.act(self._people())
                self.preview.capture_time = env.now()
                await self._show_changes()
            await asyncio.sleep(TICK_SECONDS)

    def _people(self) -> set[int]:
        """Whom the open tabs are viewing as."""
        pages = self.preview._pages.values()
        return {page.viewer.id for page in pages if page is not self.preview._python}

    async def _late_action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """SimCord would refuse a click from a tab that has yet to see a friend's move."""
        if isinstance(body, Mapping) and "published_revision" in body:
            body = {**body, "published_revision": self.preview._get_page(context_id).revision}
        return await self._strict_action(context_id, body)

    async def _action(self, request: web.Request) -> web.Response:
        async with self._turn:
            if self._keeps_time:  # a press is judged by its time, which a tick gives too roughly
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
