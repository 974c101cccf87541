"""The demo, played in a browser as a newcomer plays it."""

import re

import pytest
from playwright.sync_api import expect

from tests.demo.driving import CHROMIUM, Tab, chromium, running_demo

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs a browser: no chromium on PATH")


def play_out(tab):
    """Decline insurance and stand, as whoever the board is waiting for."""
    while not tab.button("Play again").count():
        tab.play_as(re.search(r"(Alice|Bob) to (act|answer)", tab.board.inner_text())[1])
        tab.press("No insurance" if tab.button("No insurance").count() else "Stand")


def test_two_friends_play_a_round_while_a_second_tab_watches(tmp_path):
    real = {"blackjack.db": b"the host's chips", ".env": b"BLACKJACK_DB=blackjack.db"}
    for name, content in real.items():
        (tmp_path / name).write_bytes(content)

    with running_demo(tmp_path) as demo, chromium() as browser:
        tab = Tab(browser, demo.url, height=700)
        expect(tab.board).to_contain_text("Alice to act")
        expect(tab.button("Split")).to_be_enabled()
        expect(tab.button("Split")).to_be_in_viewport()
        watcher = Tab(browser, demo.url)

        tab.command("casino close")
        tab.command("blackjack")
        expect(tab.board).to_contain_text("The cards come in 2 minutes")
        tab.play_as("Bob")
        tab.press("Join")
        tab.change_bet("70")
        expect(watcher.board).to_contain_text("bet 70")
        tab.press("Deal")
        play_out(tab)
        for board in (tab.board, watcher.board):
            expect(board).to_contain_text(re.compile(r"round 2.*Alice.*chips.*Bob.*chips", re.S))
        expect(tab.board.locator("img.embed-image")).to_be_visible()

        # Deal gives Alice and Bob a last call, so it is a timer that brings these cards.
        tab.play_as("Carol")
        tab.press("Play again")
        tab.press("Deal")
        expect(watcher.board).to_contain_text(re.compile(r"round 3.*Dealer.*Carol", re.S))

        tab.end_demo()
        assert demo.ending() == (0, "")

    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == real
