"""A tournament's standings and its private board fit the 640 px that a phone shows."""

import pytest

from bot.language import catalogues
from tests.demo.test_heights import phone, pytestmark  # noqa: F401
from tests.support.tournaments import REFRESH, Entrant, start

NAMES = ["Alexandra", "Bob", "Carol", "Dave", "Erin", "Frank", "Grace", "Heidi", "Ivan", "Judy"]


def height(tab):
    return tab.messages.last.bounding_box()["height"]


@pytest.mark.parametrize("code", catalogues.languages())
async def test_they_fit_a_phone(sim, phone, code):  # noqa: F811
    await sim.manager.slash("casino settings", language=code)
    await start(sim, hands=10, prize=10_000, repeat="daily")
    for name in NAMES:
        await Entrant.of(sim.friend(name))
    await sim.wait(REFRESH)
    heights = [await phone.look(sim.alice, height)]
    player = await Entrant.of(sim.friend("Kim", locale=code))
    heights.append(await phone.look(player.friend, height))
    await player.deal(250, "5 6", draws="9")
    heights.append(await phone.look(player.friend, height))
    await player.click(catalogues.find(code).button("Double"))
    heights.append(await phone.look(player.friend, height))
    print(code, heights)  # the figures of docs/performance.md
    assert all(200 < each <= 640 for each in heights), heights
