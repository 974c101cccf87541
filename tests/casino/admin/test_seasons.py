"""`/casino reset` ends a season and starts the next."""

from unittest.mock import patch

import pytest

from bot.casino.table import storage
from tests.support.scenarios import forget, play_alone, win
from tests.support.simcord_driver import private, text_of


def bets_at(table):
    bets = [seat.bet for seat in table.dealt.seats] if table.dealt else table.lineup.bets
    return [bet.chips for bet in bets]


async def end_season(sim):
    asked = await sim.manager.slash("casino reset")
    await sim.manager.click("Start a new season", asked.response)
    return text_of(sim.messages()[-1])


async def test_a_season_ends_in_public_and_its_top_three_stay_as_champions(sim):
    dan = sim.friend("Dan")
    for bet, friend in [(40, sim.alice), (100, sim.bob), (60, sim.carol), (20, dan)]:
        await win(sim, bet, friend)
    assert (await end_season(sim)).splitlines()[:4] == [
        "Season 1 is over",
        "🥇 **Bob** · +150",
        "🥈 **Carol** · +90",
        "🥉 **Alice** · +60",
    ]
    await win(sim, 20, dan)
    await end_season(sim)
    assert "Season 4 begins" in await end_season(sim)
    await sim.carol.confirm("forget", "Delete my data")
    past = "Champions of season 2, by winnings\n🥇 Dan\n"
    past += "Champions of season 1, by winnings\n🥇 Bob 🥉 Alice\n"
    for by in ("winnings", "matches"):
        assert past in await dan.reads("leaderboard", by=by)
    assert len(sim.sql("SELECT * FROM champions")) == 3


async def test_a_tie_for_third_keeps_both_as_champions(sim):
    await win(sim, 100, sim.alice, sim.bob)
    await win(sim, 20, sim.carol, sim.friend("Dan"))
    assert (await end_season(sim)).count("🥉") == 2


async def test_a_round_that_was_ungraded_at_a_reset_is_not_graded_into_the_new_season(sim):
    await sim.deal({sim.alice: "K 2"}, dealer="10 8")
    with patch.object(sim.bot.grader, "grade"):  # as on a busy bot, where grading waits
        await sim.alice.click("Stand")
        await end_season(sim)
    await sim.deal({sim.alice: "K K"}, dealer="10 8")
    await sim.alice.click("Stand")
    assert sim.sql("SELECT decisions, mistakes FROM totals WHERE period = 0") == [(1, 0)]
    assert sim.sql("SELECT * FROM habits") == []


@pytest.mark.parametrize("solo", [True, False], ids=["solo", "shared"])
async def test_no_table_carries_a_bet_or_a_returning_player_into_a_new_season(sim, solo):
    await sim.alice.slash("blackjack", bet="1000", solo=solo)
    if not solo:
        await sim.bob.slash("blackjack")
        await sim.alice.click("Deal")
    for friend in (sim.alice, sim.bob):
        await friend.slash("leave")
    assert sim.sql("SELECT count(*) FROM rounds") == [(1,)]
    await end_season(sim)
    await sim.alice.slash("blackjack", solo=solo)
    table = await sim.bot.casino.run(storage.load, sim.channel.id, sim.alice.id if solo else None)
    assert bets_at(table) == [10]
    assert not (getattr(table.phase, "last_round", ()) or (table.active and table.lineup.expected))


async def test_a_bet_that_was_typed_for_the_last_season_is_refused(sim):
    await win(sim, 100, sim.alice)
    form = await sim.alice.click("Change bet")
    await end_season(sim)
    assert "just changed everyone's chips" in await sim.alice.hears("blackjack", bet="all")
    await sim.wait(15)
    assert "since you opened that form" in private(await sim.alice.submit(form, "1000"))
    assert sim.alice.chips == 1000
    assert "**Alice** bet 1,000" in await sim.alice.reads("blackjack", bet="all")


@pytest.mark.parametrize("failing", ["/webhooks/*", "/interactions/*"])
async def test_an_announcement_that_discord_fails_is_retried(sim, failing):
    asked = (await sim.manager.slash("casino reset")).response
    await sim.wait(1)
    sim.env.inject_error("POST", failing, status=503, times=None)
    sim.env.inject_error("POST", "/channels/*", status=503, times=2)
    await sim.manager.member.click(asked, label="Start a new season")
    await sim.wait(3600)
    assert [text_of(m).splitlines()[0] for m in sim.messages()] == ["Season 1 is over"]


async def test_reset_starts_a_new_season_only_after_a_confirmation(sim):
    await play_alone(sim, sim.alice, "K 9")
    await sim.deal({sim.bob: "5 6"}, dealer="9 8")
    assert await sim.manager.confirm("casino reset", "Cancel") == "Nothing changed."
    assert sim.alice.chips == 1100
    spare = await sim.manager.slash("casino reset")
    assert "new season" in await sim.manager.confirm("casino reset", "Start a new season")
    assert (sim.alice.chips, sim.bob.chips) == (1000, 1000)
    assert "A new season has begun, so this round is called off" in sim.text()
    assert "**Alice**" not in await sim.alice.reads("leaderboard")
    assert "round 1" in await sim.alice.hears("verify")
    await sim.alice.slash("daily")
    assert "already begun" in private(await sim.manager.click("Start a new season", spare.response))
    assert sim.alice.chips == 1500


async def test_a_new_season_is_an_even_start(sim):
    await sim.deal({sim.alice: "A K", sim.bob: "A K"}, dealer="10 8")
    await sim.alice.slash("daily")
    await forget(sim.bob)
    await sim.manager.confirm("casino reset", "Start a new season")
    assert "**Meg** has put everyone back" in text_of(sim.messages()[-1])
    assert "no ranked results here this season" in await sim.alice.reads("stats")
    for friend in (sim.alice, sim.bob, sim.carol):
        assert "now have **1,500**" in await friend.hears("daily")
