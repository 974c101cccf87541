"""A phone shows about 640 px of a channel, and the player needs the board and its buttons."""

import pytest

from tests.support import matches
from tests.support.browser import CHROMIUM
from tests.support.phone import open_phone

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="needs a browser: no chromium on PATH"),
    pytest.mark.xdist_group(__name__),
]

HANDS = ["AS 3H", "8S 9D", "KD 9S", "10H 7C", "QC JD", "AD 8C", "10S 6H"]


@pytest.fixture(scope="module")
def phone():
    with open_phone() as opened:
        yield opened


def seven(sim):
    return [sim.alice, sim.bob, sim.carol, *map(sim.friend, ["Dave", "Erin", "Frank", "Grace"])]


async def second_to_act(sim, seats):
    """A board in mid-round, with a move to tell of and a choice made early."""
    friends = seven(sim)[:seats]
    await sim.deal(dict(zip(friends, HANDS, strict=False)), dealer="9C 8H", draws="5D")
    await sim.carol.click("Stand")
    await sim.alice.click("Hit")
    await sim.alice.click("Stand")
    assert "**Bob**, your turn: 17 against a 9" in sim.text()
    return friends


async def assert_fits(phone, friend, most):
    size = await phone.measure(friend)
    print(size)  # the figures of docs/performance.md
    assert size.text_width == pytest.approx(270, abs=5)
    assert size.picture_height > 0
    assert size.height <= most, size


@pytest.mark.parametrize(("seats", "most"), [(3, 580), (7, 670)])
async def test_a_board_in_play_fits_a_phone(sim, phone, seats, most):
    await second_to_act(sim, seats)
    await assert_fits(phone, sim.bob, most)


async def test_the_result_of_seven_seats_fits_a_phone(sim, phone):
    _, bob, _, *others = await second_to_act(sim, 7)
    for friend in (bob, *others):
        await friend.click("Stand")
    assert "Play again" in sim.buttons()
    await assert_fits(phone, bob, 700)


async def test_seven_kept_seats_fit_a_phone_with_a_highlight(sim, phone):
    friends = seven(sim)
    await sim.alice.slash("blackjack", bet="100")
    await sim.stack(*HANDS, dealer="9C 8H", draws="5D")
    for friend in friends:
        await friend.click("Keep my seat")
    for friend in friends[:-1]:
        await friend.click("Stand")
    await friends[-1].click("Hit")
    assert "drew on 16, and made 21" in sim.text()
    assert "All are in" in sim.text()
    await assert_fits(phone, sim.bob, 700)


@pytest.mark.parametrize("seats", [3, 7])
async def test_a_board_keeps_its_height_through_the_dealers_turn(sim, phone, seats):
    friends = seven(sim)[:seats]
    await sim.deal(dict(zip(friends, HANDS, strict=False)), dealer="6C 8H", draws="2D KD")
    for friend in friends[:-1]:
        await friend.click("Stand")
    heights, sim.waits_for_results = [(await phone.measure(sim.bob)).height], False
    await friends[-1].click("Stand")
    while not any(sim.buttons().values()):
        heights.append((await phone.measure(sim.bob)).height)
        await sim.wait(1)
    assert len(heights) > 2
    assert heights == pytest.approx([heights[0]] * len(heights), abs=2)


async def test_the_last_round_of_a_match_of_seven_fits_a_phone(sim, phone):
    friends = seven(sim)
    await matches.begin(sim, *friends)
    for _ in range(2):
        await matches.play(sim, {f: (100 + 50 * n, "win") for n, f in enumerate(friends)})
    hands = {
        friend: (250, hand) for friend, hand in zip(friends, HANDS[5:] + HANDS[:5], strict=True)
    }
    await matches.deal(sim, hands, dealer="9C 8H", draws="5D")
    first, second, third, *others = friends[2:] + friends[:2]
    await third.click("Stand")
    await first.click("Hit")
    await first.click("Stand")
    await assert_fits(phone, second, 700)
    for friend in (second, *others):
        await friend.click("Stand")
    await assert_fits(phone, second, 700)


async def test_each_page_of_help_and_a_screen_of_practice_fit_a_phone(sim, phone):
    def height(tab):
        return tab.messages.last.bounding_box()["height"]

    await sim.manager.slash("casino settings", hits_soft_17=True)
    message = (await sim.alice.slash("help")).response
    heights = [await phone.look(sim.alice, height)]
    for tab in ("Moves", "Rules", "More"):
        message = (await sim.alice.click(tab, message)).response
        heights.append(await phone.look(sim.alice, height))
    await sim.alice.click("Stand", (await sim.alice.slash("practice")).response)
    heights.append(await phone.look(sim.alice, height))
    assert all(300 < each < 560 for each in heights), heights
