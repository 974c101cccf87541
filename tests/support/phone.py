"""A phone's view of a simulated server's channel, to measure and photograph its board."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from typing import NamedTuple

from bot.demo.page import LivePage
from tests.support.browser import Tab, chromium


class Size(NamedTuple):
    """In CSS pixels."""

    height: float
    """Of the whole message: its author's line, the embed with its picture, and the buttons."""
    text_width: float
    picture_height: float


class Phone:
    def __init__(self, thread, browser):
        self._thread, self._browser = thread, browser

    async def measure(self, friend):
        """The size of the last board in the friend's channel."""
        return await self.look(friend, size_of_board)

    async def look(self, friend, inspect, **window):
        """What `inspect(tab)` returns, on a tab that shows the channel as the friend sees it."""
        env = friend.sim.env
        preview = LivePage(
            env.preview(friend.channel, viewers=[friend.member], layout="channel")
        ).preview

        def caller():
            with closing(Tab(self._browser, preview.url, now=env.now(), **window)) as tab:
                return inspect(tab)

        async with preview:
            return await asyncio.wrap_future(self._thread.submit(caller))


def size_of_board(tab):
    pictures = tab.board.locator("img.embed-image").all()
    return Size(
        tab.board.bounding_box()["height"],
        tab.board.locator(".embed-description").bounding_box()["width"],
        sum(picture.bounding_box()["height"] for picture in pictures),
    )


@contextmanager
def open_phone():
    """The browser has a thread to itself, since the test's event loop has to serve its page."""
    with ThreadPoolExecutor(1) as thread:
        stack = ExitStack()
        try:
            yield Phone(thread, thread.submit(stack.enter_context, chromium()).result())
        finally:
            thread.submit(stack.close).result()
