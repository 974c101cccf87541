"""The demo, played in a phone's browser as a newcomer plays it."""

import re
from itertools import groupby

import pytest
from playwright.sync_api import expect

from tests.support.browser import CHROMIUM, Tab, chromium, running_demo

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="needs a browser: no chromium on PATH"),
    pytest.mark.xdist_group(__name__),
]
STOPPABLE_CLOCK = """
import os, bot.demo.page
behind = bot.demo.page.seconds_behind
bot.demo.page.seconds_behind = lambda *args: 0 if os.path.exists("stopped") else behind(*args)
"""


@pytest.fixture(scope="module")
def launched():
    with chromium() as browser:
        yield browser


@pytest.fixture
def browser(launched):
    yield launched
    for context in launched.contexts:
        context.close()


@pytest.fixture
def url(tmp_path):
    with running_demo(tmp_path) as demo:
        yield demo.url


@pytest.fixture
def alice(browser, url):
    return Tab(browser, url)


def expect_buttons_in_view(tab, once_it_says):
    expect(tab.board).to_contain_text(once_it_says)
    tab.settle()
    expect(tab.board.locator(".message-components")).to_be_in_viewport(ratio=0.98)


def scroll(tab, pixels):
    """The page holds its view during a redraw and for a frame after, which would undo this."""
    once_at_rest = """async (view, by) => {
        for (let calm = 0; calm < 3; calm = simcordPreview.ready ? calm + 1 : 0) {
            await new Promise(requestAnimationFrame);
        }
        view.scrollBy(0, by);
    }"""
    tab.page.locator("#channel-timeline").evaluate(once_at_rest, pixels)


def test_alice_plays_with_a_friend_in_a_second_tab_and_one_who_plays_himself(tmp_path, browser):
    real = {"blackjack.db": b"the host's chips", ".env": b"BLACKJACK_DB=blackjack.db"}
    for name, content in real.items():
        (tmp_path / name).write_bytes(content)

    with running_demo(tmp_path) as demo:
        alice, carol = Tab(browser, demo.url), Tab(browser, demo.url)
        carol.play_as("Carol")
        for move in ("Split", "Stand", "Double"):
            alice.press(move)
        expect(carol.board).to_contain_text(
            re.compile("Bob doubled.*Carol, your turn: soft 16", re.S)
        )
        carol.press("Stand")
        for tab in (alice, carol):
            expect_buttons_in_view(tab, re.compile("Alice.*→.*Bob.*→.*Carol.*→", re.S))
        expect(alice.board.locator("img.embed-image")).to_be_visible()

        alice.press("Play again")
        alice.change_bet("70")
        expect_buttons_in_view(carol, re.compile("round 2.*Alice bet 70.*Bob bet 100", re.S))
        # Deal gives Carol a last call, so it is a timer that brings these cards.
        alice.press("Deal")
        expect(alice.board).to_contain_text("Last call for Carol")
        alice.skip()
        expect_buttons_in_view(alice, re.compile("round 2.*Dealer.*Alice.*Bob", re.S))
        expect(alice.board).not_to_contain_text("Carol")

        alice.end_demo()
        assert demo.ending() == (0, "")

    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == real


def test_the_buttons_stay_in_view_as_the_board_grows(browser, url):
    alice, bob = Tab(browser, url, height=560), Tab(browser, url, height=560)
    bob.play_as("Bob")
    expect_buttons_in_view(alice, "Alice, your turn: 16")
    alice.press("Split")
    for tab in (alice, bob):
        expect_buttons_in_view(tab, "Alice split")

    alice.press("Hint")
    expect(alice.messages.last).to_contain_text("Only you")
    expect(alice.messages.last).to_be_in_viewport(ratio=0.98)

    # With a long reply below the board, the end of the channel is no longer where the buttons are.
    bob.command("/help")
    bob.board.evaluate("board => board.scrollIntoView({block: 'end'})")
    for move in ("Stand", "Double"):
        alice.press(move)
    expect_buttons_in_view(bob, "Alice doubled")


def test_a_reader_who_has_scrolled_away_is_left_there(browser, url):
    alice, bob = Tab(browser, url), Tab(browser, url, height=400)
    bob.play_as("Bob")
    scroll(bob, -10_000)
    alice.press("Split")
    alice.say("good luck")
    expect(bob.messages.last).to_contain_text("good luck")
    bob.settle()
    expect(bob.board.locator(".embed-title")).to_be_in_viewport()

    bob.command("/chips")
    expect(bob.messages.last).to_be_in_viewport(ratio=0.98)


def test_a_command_typed_in_full_is_run(alice):
    for typed, reply in [
        ("/chips", "950"),
        ("/stats player:@Bob", "Bob"),
        ("/leaderboard period:all time by:skill", "skill · all time"),
        ("/casino grant player:Carol amount:1234", "1,234"),
        ("/casino settings decks:2 blackjack_pays:6:5 surrender:false", "6:5"),
        ("/casino close", "called"),
    ]:
        alice.command(typed)
        expect(alice.messages.last).to_contain_text(reply)
        expect(alice.composer).to_be_empty()

    alice.composer.fill("/blackjack bet:60 luck:four leaf: clover")
    alice.send()
    expect(alice.board).to_contain_text("Alice bet 60 · luck “four leaf: clover”")
    alice.command("/leave")
    alice.command("/blackjack solo:True bet: 40")
    expect(alice.board).to_contain_text("solo")


def test_a_mistyped_command_or_option_is_explained_and_kept_in_full_view(alice):
    for typed, notice in [
        ("/blackjak", "You have no such command. Type / to see yours."),
        ("/blackjack 60", "/blackjack takes bet: luck: solo:"),
        ("/blackjack solo:maybe", "solo takes True or False."),
        ("/hit me", "/hit takes no options"),
        ("/insurance", "/insurance needs take:"),
        ("/stats player:Zed", "player takes Alice or Bob or Carol."),
        ("/casino settings decks:9", "decks takes a whole number from 1 up to 8."),
    ]:
        alice.enter(typed)
        expect(alice.page.locator("#typed-command-error")).to_have_text(notice)
        expect(alice.composer).to_have_value(typed)
    expect(alice.messages.last).to_contain_text("Blackjack · round 1")

    alice.enter("/chi")
    expect(alice.page.get_by_label("Command /chips")).to_be_visible()

    alice.reload()
    alice.pick("casino settings", starting_chips="-1000000")
    box = alice.option("starting_chips")
    box.press("Enter")
    error = alice.page.get_by_text("Value is outside the allowed range.")
    expect(error).to_be_in_viewport(ratio=0.98)
    for value in ("5", "60", "1000000000"):
        box.fill(value)
        expect(box).to_be_in_viewport(ratio=0.98)
        assert box.evaluate("box => box.scrollWidth <= box.clientWidth")
    alice.send()
    expect(alice.messages.last).to_contain_text("1,000,000,000")


def test_a_phone_keeps_its_height_and_a_reload_keeps_each_tab_its_player(browser, url, alice):
    assert alice.page.locator("#channel-timeline").bounding_box()["y"] <= 48
    for part in (alice.viewer, alice.board, alice.composer):
        expect(part).to_be_in_viewport(ratio=0.98)

    carol = Tab(browser, url)
    carol.play_as("Carol")
    for tab, name in ((carol, "Carol"), (alice, "Alice")):
        tab.reload()
        expect(tab.viewer.locator("option:checked")).to_have_text(name)
        expect_buttons_in_view(tab, "Alice, your turn: 16")


def test_a_double_tap_plays_once(browser, tmp_path):
    """The demo's clock stands still for the two taps, as a busy machine can't tap quickly."""
    with running_demo(tmp_path, setup=STOPPABLE_CLOCK) as demo:
        alice = Tab(browser, demo.url)
        alice.press("Split")
        alice.read()
        alice.say("Hmm.")  # any action brings the demo's clock up to date
        (tmp_path / "stopped").touch()
        alice.tap("Stand")
        alice.tap("Stand")
        expect(alice.board).to_contain_text("▶ Alice")
        (tmp_path / "stopped").unlink()
        alice.press("Stand")
        expect(alice.board).not_to_contain_text("▶ Alice")


@pytest.mark.parametrize("height", [560, 844])
def test_no_frame_of_a_round_lacks_the_picture_or_moves_the_buttons(browser, url, height):
    alice = Tab(browser, url, height=height)
    with alice.filming() as frames:
        for move in ("Split", "Stand", "Double"):
            alice.press(move)
        expect(alice.button("Play again")).to_be_visible()
        alice.settle()
    pictures = [picture for picture, _ in groupby(frame["picture"] for frame in frames)]
    assert len(pictures) > 5 and None not in pictures
    assert any(not frame["enabled"] for frame in frames), "the dealer's turn was not shown"
    ends = [frame["buttons_end"] for frame in frames]
    assert max(ends) - min(ends) <= 1


def test_picking_a_friend_says_that_alice_waits(alice):
    note = alice.page.get_by_text("You play Bob now. Alice never plays by herself")
    alice.play_as("Bob")
    expect(note).to_be_in_viewport(ratio=0.98)
    alice.play_as("Alice")
    expect(alice.page.locator("#viewer-note")).to_be_hidden()


def test_chat_reaches_the_bot_whose_board_then_moves_below_it(alice):
    for text in ("hello", "two eights", "wish me luck"):
        alice.say(text)
        expect(alice.messages.last).to_contain_text(text)
    expect(alice.messages.filter(has_text="hello")).to_contain_text("Alice")
    alice.press("Stand")
    expect(alice.messages.last).to_contain_text("Blackjack · round 1")
    expect(alice.messages.filter(has_text="Blackjack · round 1")).to_have_count(1)
    expect(alice.button("Play again")).to_be_in_viewport(ratio=0.98)


def test_skipping_moves_the_bots_clock_and_the_countdown_and_time_then_goes_on(alice):
    expect(alice.page.get_by_role("button", name="Skip the wait")).to_be_in_viewport(ratio=0.98)
    alice.skip()
    alice.reload()
    expect(alice.board.locator("time.discord-timestamp")).to_have_text("in 4 minutes")
    expect(alice.board).to_contain_text("your turn!")
    alice.skip()
    expect(alice.button("Play again")).to_be_visible()
    expect(alice.board).to_contain_text("ran out of time")
