"""The demo as its own process, and its page in headless Chromium."""

import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.support.simcord_driver import READING_SECONDS

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE = 60
ROOT = Path(__file__).parents[2]
# A resize observer runs after a frame's scripts and layout, so it sees what is about to be painted.
FILM = """() => {
    const frames = window.frames_painted = [];
    const probe = document.body.appendChild(document.createElement("div"));
    Object.assign(probe.style, { position: "fixed", height: "1px" });
    new ResizeObserver(() => {
        const board = [...document.querySelectorAll(".channel-message:has(.embed-card)")].at(-1);
        const picture = board.querySelector("img.embed-image");
        frames.push({
            picture: picture?.complete && picture.naturalWidth ? picture.src : null,
            buttons_end: board.querySelector(".message-components").getBoundingClientRect().bottom,
            enabled: board.querySelectorAll(".message-components button:enabled").length,
        });
    }).observe(probe);
    const next = () => {
        probe.style.width = `${1 + frames.length % 2}px`;
        requestAnimationFrame(next);
    };
    next();
}"""

expect.set_options(timeout=PATIENCE * 1000)


class Demo:
    def __init__(self, process):
        self.process = process
        welcome = ""
        for line in process.stdout:
            welcome += line
            if line.endswith("Press Ctrl-C to stop.\n"):
                break
        address = re.search(r"http://127\.0\.0\.1:\S+", welcome)
        assert address, welcome
        self.url = address[0]

    def ending(self):
        """The exit code, and all that was printed after the welcome."""
        return self.process.wait(PATIENCE), self.process.stdout.read()


@contextmanager
def running_demo(folder, setup="", **environment):
    """Runs in `folder`, keeps its temporary files there, and has no desktop to open a browser.

    `setup` is Python code to run first.
    """
    desktop = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    inherited = {name: value for name, value in os.environ.items() if name not in desktop}
    with subprocess.Popen(
        [sys.executable, "-c", f"{setup}\nimport bot.__main__", "demo"],
        cwd=folder,
        env=inherited | {"PYTHONPATH": str(ROOT), "TMPDIR": str(folder)} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        # Reading from a pipe has no timeout of its own.
        watchdog = threading.Timer(5 * PATIENCE, process.kill)
        watchdog.start()
        try:
            yield Demo(process)
        finally:
            watchdog.cancel()
            process.kill()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


class Tab:
    """A tab of a phone's size."""

    def __init__(self, browser, url, *, width=390, height=700, scale=1, now=None):
        self.page = browser.new_page(
            viewport={"width": width, "height": height}, device_scale_factor=scale
        )
        self.page.set_default_timeout(PATIENCE * 1000)
        if now:  # Countdowns are read off the browser's clock.
            self.page.clock.set_fixed_time(now)
        self.messages = self.page.locator(".channel-message")
        self.board = self.messages.filter(
            has=self.page.locator(".message-components button"),
            has_not=self.page.locator(".message-ephemeral-note"),
        ).last
        self.viewer = self.page.get_by_label("Viewing as")
        self.composer = self.page.locator("#channel-composer-input")
        # The page is drawn at SimCord's own size first, and then fitted to the window.
        with self._acting("configure_presentation"):
            self.page.goto(url)

    def settle(self):
        self.page.wait_for_function("() => simcordPreview.ready && !simcordPreview.pendingAction")

    def reload(self):
        with self._acting("configure_presentation"):
            self.page.reload()

    def close(self):
        """Leaving the page, unlike closing it from outside, tells the server that it has gone."""
        self.page.goto("about:blank")
        self.page.close()

    def play_as(self, name):
        with self._acting("viewer"):
            self.viewer.select_option(label=name)

    def button(self, label):
        return self.board.get_by_role("button", name=label, exact=True)

    def press(self, label):
        """Looks at the screen first, as a player does, so that the press counts."""
        self.read()
        self.tap(label)

    def read(self):
        self.page.wait_for_timeout(READING_SECONDS * 1000)

    def tap(self, label):
        with self._acting("click"):
            self.button(label).click()

    def change_bet(self, text):
        self.press("Change bet")
        form = self.page.get_by_role("dialog")
        form.get_by_role("textbox").fill(text)
        with self._acting("modal_submit"):
            form.get_by_role("button", name="Submit").click()

    def enter(self, text):
        self.composer.clear()
        self.composer.press_sequentially(text)
        self.composer.press("Enter")

    def command(self, text):
        """Types it in full, as in `/blackjack bet:60`."""
        with self._acting("run_command"):
            self.enter(text)

    def say(self, text):
        with self._acting("send_message"):
            self.enter(text)

    def pick(self, name, **options):
        """Chooses a command and its options from the lists, and leaves it unsent."""
        self.composer.fill(f"/{name}")
        listed = self.page.locator("#command-picker-listbox").get_by_role("option")
        listed.filter(has_text=re.compile(rf"/\s*{name}")).first.click()
        for option, value in options.items():
            self.page.get_by_role("option").filter(has_text=option).click()
            self.option(option).fill(value)

    def option(self, name):
        return self.page.locator(f'.command-option-input[data-option="{name}"]')

    def send(self):
        with self._acting("run_command"):
            self.page.get_by_role("button", name="Send").click()

    def skip(self):
        with self._acting("refresh"):
            self.page.get_by_role("button", name="Skip the wait").click()

    @contextmanager
    def filming(self):
        """Yields a list, which afterwards describes the board in each frame that was painted."""
        frames = []
        self.page.evaluate(FILM)
        yield frames
        frames += self.page.evaluate("() => window.frames_painted")

    def end_demo(self):
        self.page.locator(".session-menu summary").click()
        self.page.get_by_role("button", name="End preview session").click()

    @contextmanager
    def _acting(self, kind):
        """Fails if SimCord refused the action, and waits until the page shows its outcome."""

        def answers(response):
            request = response.request
            return request.url.endswith("/api/action") and request.post_data_json["kind"] == kind

        with self.page.expect_response(answers) as answer:
            yield
        receipt = answer.value.json()
        assert receipt.get("settlement") == "settled", receipt
        self.settle()
