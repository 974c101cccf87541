"""The demo's friends, on its own simulated server with no page."""

import pytest

from bot.casino.table import storage
from bot.casino.table.model import Decided, Podium
from bot.coach import decisions, grade
from bot.demo.friends import THINKING_SECONDS, Friends
from bot.demo.server import open_server
from tests.support.simcord_driver import seconds_until_read


class Evening:
    def __init__(self, server):
        self.server, self.friends = server, Friends(server)
        self.alice, self.bob, self.carol = server.friends

    async def table(self):
        return await self.server.bot.casino.run(storage.load, self.server.channel.id)

    async def press(self, label):
        public = [m for m in self.server.channel.history() if not m.flags.ephemeral]
        await self.server.env.advance_time(seconds_until_read(self.server.env, self.server.channel))
        await self.alice.click(public[-1], label=label)

    async def wait(self, seconds, *people):
        for _ in range(int(seconds * 2)):
            await self.server.env.advance_time(0.5)
            await self.friends.act({person.id for person in people})
        return await self.table()


@pytest.fixture
async def evening(tmp_path):
    async with open_server(tmp_path / "demo.db") as server:
        yield Evening(server)


async def test_friends_play_as_the_coach_would_and_follow_a_person_into_the_next_round(evening):
    assert (await evening.wait(10, evening.alice)).step == 0
    await evening.press("Stand")
    assert (await evening.wait(THINKING_SECONDS[0] - 0.5, evening.alice)).step == 1
    table = await evening.wait(40, evening.alice)
    assert (table.number, table.finished) == (1, True)
    assert {info.how for info in table.move_info} == {Decided.ALONE}
    theirs = [(action.move, faced) for action, faced in decisions(table.round) if action.seat]
    assert theirs and all(grade(faced, move, True).best is move for move, faced in theirs)

    await evening.press("Play again")
    table = await evening.wait(5, evening.alice)
    assert (table.number, len(table.round.seats)) == (2, 3)


async def test_nobody_plays_for_a_friend_whom_a_tab_shows_or_with_no_tab_open(evening):
    await evening.press("Stand")
    assert (await evening.wait(10, evening.alice, evening.bob)).step == 1
    assert (await evening.wait(10)).step == 1


async def test_friends_join_a_match_and_play_it_to_its_podium(evening):
    await evening.press("Stand")
    await evening.wait(40, evening.alice)
    await evening.alice.slash(evening.server.channel, "match", rounds=3)
    assert len((await evening.wait(5, evening.alice)).match.entrants) == 3
    await evening.press("Start")
    await evening.alice.slash(evening.server.channel, "leave")
    while (table := await evening.wait(5, evening.alice)).active:
        pass
    assert isinstance(table.phase, Podium) and table.match.played
