"""`/casino reset` ends a season and starts the next."""

from unittest.mock import patch

import pytest

from bot.casino.table import storage
from tests.support.scenarios import forget, play_alone, win
from tests.support.simcord_driver import private, text_of


async def end_season(club):
    asked = await club.manager.slash("casino reset")
    await club.manager.click("Start a new season", asked.response)
    return text_of(club.messages()[-1])


async def test_a_season_ends_in_public_and_its_top_three_stay_as_champions(club):
    dan = club.friend("Dan")
    for bet, friend in [(40, club.alice), (100, club.bob), (60, club.carol), (20, dan)]:
        await win(club, bet, friend)
    assert (await end_season(club)).splitlines()[:4] == [
        "Season 1 is over",
        "🥇 **Bob** · +150",
        "🥈 **Carol** · +90",
        "🥉 **Alice** · +60",
    ]
    await win(club, 20, dan)
    await end_season(club)
    assert "Season 4 begins" in await end_season(club)
    await club.carol.confirm("forget", "Delete my data")
    past = "Champions of season 2\n🥇 Dan\nChampions of season 1\n🥇 Bob 🥉 Alice\n"
    assert past in await dan.reads("leaderboard")
    assert len(club.sql("SELECT * FROM champions")) == 3


async def test_a_tie_for_third_keeps_both_as_champions(club):
    await win(club, 100, club.alice, club.bob)
    await win(club, 20, club.carol, club.friend("Dan"))
    assert (await end_season(club)).count("🥉") == 2


async def test_a_round_that_was_ungraded_at_a_reset_is_not_graded_into_the_new_season(club):
    await club.deal({club.alice: "K 2"}, dealer="10 8")
    with patch.object(club.bot.grader, "grade"):  # as on a busy bot, where grading waits
        await club.alice.click("Stand")
        await end_season(club)
    await club.deal({club.alice: "K K"}, dealer="10 8")
    await club.alice.click("Stand")
    assert club.sql("SELECT decisions, mistakes FROM totals WHERE period = 0") == [(1, 0)]
    assert club.sql("SELECT * FROM habits") == []


@pytest.mark.parametrize("solo", [True, False], ids=["solo", "shared"])
async def test_no_table_carries_a_bet_or_a_regular_into_a_new_season(club, solo):
    await club.alice.slash("blackjack", bet="1000", solo=solo)
    if not solo:
        await club.bob.slash("blackjack")
        await club.alice.click("Deal")
    for friend in (club.alice, club.bob):
        await friend.slash("leave")
    assert club.sql("SELECT count(*) FROM rounds") == [(1,)]
    await end_season(club)
    await club.alice.slash("blackjack", solo=solo)
    table = await club.bot.casino.run(
        storage.load, club.channel.id, club.alice.id if solo else None
    )
    assert [seat.bet for seat in table.seats] == [10]
    assert not (table.previous or (table.in_lobby and table.regulars))


async def test_a_bet_that_was_typed_for_the_last_season_is_refused(club):
    await win(club, 100, club.alice)
    form = await club.alice.click("Change bet")
    await end_season(club)
    assert "just changed everyone's chips" in await club.alice.hears("blackjack", bet="all")
    await club.wait(15)
    assert "since you opened that form" in private(await club.alice.submit(form, "1000"))
    assert club.alice.chips == 1000
    assert "**Alice** bet 1,000" in await club.alice.reads("blackjack", bet="all")


@pytest.mark.parametrize("failing", ["/webhooks/*", "/interactions/*"])
async def test_an_announcement_that_discord_fails_is_retried(club, failing):
    asked = (await club.manager.slash("casino reset")).response
    await club.wait(1)
    club.env.inject_error("POST", failing, status=503, times=None)
    club.env.inject_error("POST", "/channels/*", status=503, times=2)
    await club.manager.member.click(asked, label="Start a new season")
    await club.wait(3600)
    assert [text_of(m).splitlines()[0] for m in club.messages()] == ["Season 1 is over"]


async def test_reset_starts_a_new_season_only_after_a_confirmation(club):
    await play_alone(club, club.alice, "K 9")
    await club.deal({club.bob: "5 6"}, dealer="9 8")
    assert await club.manager.confirm("casino reset", "Cancel") == "Nothing changed."
    assert club.alice.chips == 1100
    spare = await club.manager.slash("casino reset")
    assert "new season" in await club.manager.confirm("casino reset", "Start a new season")
    assert (club.alice.chips, club.bob.chips) == (1000, 1000)
    assert "called this round off" in club.text()
    assert "**Alice**" not in await club.alice.reads("leaderboard")
    assert "round 1" in await club.alice.hears("verify")
    await club.alice.slash("daily")
    assert "already begun" in private(
        await club.manager.click("Start a new season", spare.response)
    )
    assert club.alice.chips == 1500


async def test_a_new_season_is_an_even_start(club):
    await club.deal({club.alice: "A K", club.bob: "A K"}, dealer="10 8")
    await club.alice.slash("daily")
    await forget(club.bob)
    await club.manager.confirm("casino reset", "Start a new season")
    assert "**Meg** has put everyone back" in text_of(club.messages()[-1])
    assert "no ranked results here this season" in await club.alice.reads("stats")
    for friend in (club.alice, club.bob, club.carol):
        assert "now have **1,500**" in await friend.hears("daily")
