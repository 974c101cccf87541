"""The pages of a ranking, and the buttons that turn them."""

import pytest

from bot.casino import Session
from bot.casino.accounts import chips, stats
from bot.casino.accounts.stats import Measure, Period
from bot.casino.players import Player
from bot.store import restrictions
from bot.store.accounts import LedgerReason
from bot.store.restrictions import Restriction
from tests.support import big_server
from tests.support.simcord_driver import counted_seeds, private, text_of

NOW, GUILD = 1e9, 1


def add_players(s, guild, gifts):
    for user, gift in enumerate(gifts, 1):
        chips.open_account(s, guild, Player(user, f"Player{user}", f"player{user}"))
        chips.give(s, guild, user, LedgerReason.GRANT, gift)


def buttons(message):
    shown = [button for row in message.components for button in row["components"]]
    return {button["label"]: not button.get("disabled") for button in shown}


@pytest.mark.parametrize("by", Measure)
def test_the_pages_hold_each_player_once_with_the_rank_of_those_they_tie_with(db, by):
    s, everyone, banned = Session(db, NOW, counted_seeds()), range(1, 121), range(1, 121, 7)
    big_server.fill(db, GUILD, len(everyone), 0, NOW)
    db.execute("UPDATE accounts SET balance = user % 3, staked = user % 2")
    for user in banned:
        restrictions.put(db, GUILD, user, Restriction.BAN, NOW + 1)
    pages = [stats.ranking(s, GUILD, 0, by, Period.TODAY)]
    while pages[-1].has_next_page:
        pages.append(stats.ranking(s, GUILD, 0, by, Period.TODAY, len(pages)))
    listed = [place for page in pages for place in page.places]
    own = [
        place
        for user in everyone
        for place in stats.ranking(s, GUILD, user, by, Period.TODAY).places
        if place.user == user
    ]
    assert len(pages) > 3
    assert listed == sorted(own)
    assert [p.rank for p in listed] == [1 + sum(q.value > p.value for q in own) for p in listed]
    assert {place.user for place in listed}.isdisjoint(banned)


@pytest.mark.parametrize(("players", "last_page"), [(0, 0), (10, 0), (11, 1), (20, 1)])
def test_a_page_past_the_end_gives_the_last_one(db, players, last_page):
    s = Session(db, NOW, counted_seeds())
    add_players(s, GUILD, [1] * players)
    shown = stats.ranking(s, GUILD, 0, Measure.CHIPS, Period.ALL_TIME, 2**63 - 1)
    assert (shown.page, shown.has_next_page) == (last_page, False)
    assert len(shown.places) == players - 10 * last_page


async def test_a_ranking_of_one_page_has_no_buttons(sim):
    await sim.bot.casino.run(add_players, sim.guild.id, [1] * 10)
    assert buttons((await sim.alice.slash("leaderboard", by="chips")).response) == {}


async def test_whoever_presses_turns_pages_of_their_own_and_the_public_page_stays(sim):
    await sim.bot.casino.run(add_players, sim.guild.id, range(22, 0, -1))
    await sim.alice.slash("chips")
    await sim.bob.slash("daily")
    public = (await sim.alice.slash("leaderboard", by="chips")).response
    first_page = text_of(public)
    assert "`#24` **Alice** · 1,000 chips ← you" in first_page
    assert buttons(public) == {"Previous": False, "Next": True}

    pressed = await sim.bob.click("Next", public)
    assert private(pressed).splitlines()[:3] == [
        "Leaderboard · chips · page 2",
        "🥇 **Bob** · 1,500 chips ← you",
        "`#11` **Player10** · 1,013 chips",
    ]
    own = pressed.response
    await sim.bob.click("Next", own)
    assert "`#24` **Alice** · 1,000 chips\n" in text_of(own)
    assert buttons(own) == {"Previous": True, "Next": False}
    await sim.bob.click("Previous", own)
    assert "page 2" in text_of(own)
    assert [text_of(message) for message in sim.messages()] == [first_page]


async def test_turning_a_page_tells_nobody_else_of_a_ban(sim):
    await sim.bot.casino.run(add_players, sim.guild.id, [1] * 11)
    public = (await sim.alice.slash("leaderboard", by="chips")).response
    await sim.manager.slash("casino ban", player=sim.alice.member)
    before = [text_of(message) for message in sim.messages()]
    assert "You're off the rankings" in private(await sim.alice.click("Next", public))
    own = (await sim.alice.slash("leaderboard", by="chips")).response
    assert own.ephemeral
    assert buttons(own)["Next"]
    assert [text_of(message) for message in sim.messages()] == before
