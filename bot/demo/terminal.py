"""The demo as a command: what it prints, the browser that it opens, and how it stops."""

import asyncio
import os
import signal
import sys
import threading
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.demo.friends import Friends
from bot.demo.page import LivePage
from bot.demo.server import open_server

WELCOME = """\
The demo is at {url}

You are Alice, and it's your turn: press a button under the cards, or type /help.
Bob and Carol play by themselves, unless a tab picks them under "Viewing as" at the top.
Alice never does. Type plain text to chat, or /match after a round to take them on.
"Skip the wait" moves the clock: after five rounds together, that brings the evening's recap.
Nothing is kept, and nothing goes to Discord. Press Ctrl-C to stop."""


def main() -> int:
    with TemporaryDirectory(prefix="blackjack-demo-") as folder:
        asyncio.run(_serve(Path(folder) / "demo.db"))
    return 0


async def _serve(database: Path) -> None:
    stop = _stop_on_signals()
    async with open_server(database) as server:
        page = LivePage(
            server.env.preview(server.channel, viewers=server.friends, layout="channel")
        )
        async with page.preview:
            print(WELCOME.format(url=page.preview.url), flush=True)
            _open_browser(page.preview.url)
            await page.keep_time(Friends(server), until=stop)


def _stop_on_signals() -> asyncio.Event:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def handle(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    # Windows has neither SIGHUP nor the event loop's own signal handlers.
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), handle)
    return stop


def _open_browser(url: str) -> None:
    # With no desktop, Python would pick a text browser, which takes over the terminal.
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ):
        return
    # Some browsers don't return until they are closed.
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
