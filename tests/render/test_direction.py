"""A line of an embed runs the way of its first letter, so that must never be a name's."""

import unicodedata

from bot.casino.play.recaps import QUIET_SECONDS
from tests.support import matches, tournaments
from tests.support.simcord_driver import text_of

HEBREW, ARABIC = "שלום", "علي"


def runs_left_to_right(line):
    directions = map(unicodedata.bidirectional, line)
    return next((each for each in directions if each in ("L", "R", "AL")), "L") == "L"


def check(text, *, showing):
    assert showing in text and HEBREW in text
    assert [line for line in text.splitlines() if not runs_left_to_right(line)] == []


def two_friends(sim):
    return sim.friend("shalom", nick=HEBREW), sim.friend("ali", nick=ARABIC)


async def test_a_round_and_all_that_tells_of_it_run_left_to_right(sim):
    shalom, ali = two_friends(sim)
    await sim.deal({shalom: "K Q", ali: "K 7"}, dealer="10 9", bet="all")
    await shalom.click("Stand")
    check(sim.text(), showing="stands")
    await ali.click("Stand")
    check(sim.text(), showing="was all in")
    for _ in range(4):
        await sim.deal({shalom: "A K", sim.bob: "A K"}, dealer="10 9")
    await sim.wait(QUIET_SECONDS + 1)
    check(text_of(sim.messages()[-1]), showing="Best moment")
    check(await shalom.reads("leaderboard"), showing="🥇")
    check(await shalom.reads("stats"), showing="Balance")
    check(await sim.manager.reads("casino grant", player=shalom.member, amount=5), showing="5")
    check(await sim.manager.hears("casino history"), showing="Meg")


async def test_a_match_runs_left_to_right(sim):
    shalom, ali = two_friends(sim)
    await matches.begin(sim, shalom, ali)
    check(sim.text(), showing="Match")
    await matches.play(sim, {shalom: (100, "win"), ali: ("all", "lose")})
    check(sim.text(), showing="Dealer")
    check(await matches.podium(sim), showing="🥇")


async def test_a_tournament_runs_left_to_right(sim):
    shalom, _ = two_friends(sim)
    await tournaments.start(sim)
    entrant = await tournaments.played_by(shalom, *[(100, "win")] * 5)
    check(entrant.text, showing="Dealer")
    await sim.wait(tournaments.REFRESH)
    check(tournaments.standings(sim)[-1], showing="🥇")
    await sim.wait(tournaments.HOUR)
    check(text_of(sim.messages()[-1]), showing="🏆")
