"""The demo's friends, on its own simulated server with no page."""

import pytest

from bot.casino.table.dealt_round import Decided
from bot.casino.table.phases import Podium
from bot.coach import decisions, grade
from bot.demo.friends import THINKING_SECONDS, Friends
from bot.demo.server import open_server
from tests.support.simcord_driver import Friend, SimCordDriver


@pytest.fixture
async def demo(tmp_path):
    """A driver for the demo's own server, with the friends that the demo plays for."""
    async with open_server(tmp_path / "demo.db") as server:
        driver = SimCordDriver(tmp_path / "demo.db")
        driver.env, driver.bot, driver.channel = server.env, server.bot, server.channel
        driver.alice, driver.bob, _ = (Friend(driver, m, server.channel) for m in server.friends)
        driver.computer_players = Friends(server)
        yield driver


async def let_friends_play(demo, seconds, *people):
    """Returns the table after that time. `people` are the friends whom a browser tab shows."""
    for _ in range(int(seconds * 2)):
        await demo.wait(0.5)
        await demo.computer_players.act({person.id for person in people})
    return await demo.table()


async def test_friends_play_as_the_coach_would_and_follow_a_person_into_the_next_round(demo):
    assert (await let_friends_play(demo, 10, demo.alice)).dealt.step == 0
    await demo.alice.click("Stand")
    assert (await let_friends_play(demo, THINKING_SECONDS[0] - 0.5, demo.alice)).dealt.step == 1
    table = await let_friends_play(demo, 40, demo.alice)
    assert (table.number, table.dealt.round.over) == (1, True)
    assert {info.how for info in table.dealt.move_info} == {Decided.UNAIDED}
    theirs = [(action.move, faced) for action, faced in decisions(table.dealt.round) if action.seat]
    assert theirs and all(grade(faced, move, True).best is move for move, faced in theirs)

    await demo.alice.click("Play again")
    table = await let_friends_play(demo, 5, demo.alice)
    assert (table.number, len(table.dealt.round.seats)) == (2, 3)


async def test_nobody_plays_for_a_friend_whom_a_tab_shows_or_with_no_tab_open(demo):
    await demo.alice.click("Stand")
    assert (await let_friends_play(demo, 10, demo.alice, demo.bob)).dealt.step == 1
    assert (await let_friends_play(demo, 10)).dealt.step == 1


async def test_friends_join_a_match_and_play_it_to_its_podium(demo):
    await demo.alice.click("Stand")
    await let_friends_play(demo, 40, demo.alice)
    await demo.alice.slash("match", rounds=3)
    assert len((await let_friends_play(demo, 5, demo.alice)).mode.match.entrants) == 3
    await demo.alice.click("Start")
    await demo.alice.slash("leave")
    while (table := await let_friends_play(demo, 5, demo.alice)).active:
        pass
    assert isinstance(table.phase, Podium) and table.mode.match.played
