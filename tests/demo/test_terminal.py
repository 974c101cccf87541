"""The demo as a command. These need no browser."""

import signal
import subprocess
import sys

import pytest

from tests.support.browser import ROOT, running_demo

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_stops_it_cleanly_and_leaves_nothing(tmp_path, name):
    with running_demo(tmp_path) as demo:
        assert list(tmp_path.glob("*/demo.db"))
        demo.process.send_signal(getattr(signal, name))
        assert demo.ending() == (0, "")
    assert not list(tmp_path.iterdir())


@posix
def test_it_opens_the_browser_at_its_address(tmp_path):
    with running_demo(tmp_path, BROWSER="echo browsing %s") as demo:
        assert any(line.endswith(f"browsing {demo.url}\n") for line in demo.process.stdout)


def test_a_missing_extra_shows_at_import():
    script = "import sys; sys.modules['linkify_it'] = None; import bot.demo"
    result = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True)
    assert b"ModuleNotFoundError" in result.stderr
