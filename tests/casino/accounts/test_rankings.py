"""Gifts, statistics, rankings, managers, and being forgotten."""

import pytest
import simcord

from tests.support.simcord_driver import private

DAY = 86_400


async def play(club, friend, hand, bet=100):
    """One round of standing against the dealer's 18."""
    await club.deal({friend: hand}, dealer="10 8", bet=bet)
    if "Stand" in club.buttons():
        await friend.click("Stand")


async def test_daily_chips_come_once_a_utc_day(club):
    await club.wait(DAY - 60)
    assert "You now have **1,500**" in await club.alice.hears("daily")
    midnight = int(club.env.now().timestamp()) + 60
    assert f"<t:{midnight}:R>" in await club.alice.hears("daily")
    await club.wait(61)
    assert "You now have **2,000**" in await club.alice.hears("daily")


async def test_a_broke_player_is_topped_up_to_ten_minimum_bets(club):
    await play(club, club.alice, "K 7", bet=995)
    assert "→ 5 · play again for a top-up" in club.text()
    await club.stack("5 6", dealer="9 8")
    assert "topped you up to 100" in private(await club.alice.click("Play again"))
    assert club.alice.chips == 90


async def test_rankings_count_play_and_not_gifts(club):
    await play(club, club.alice, "K 9")
    await play(club, club.alice, "K 7", bet=50)
    await play(club, club.alice, "K 8")
    await club.alice.slash("daily")
    await club.manager.slash("casino grant", player=club.alice.member, amount=5000)
    stats = await club.bob.reads("stats", player=club.alice.member)
    assert "3 played · 1 won · 1 pushed · 1 lost" in stats
    assert "net +50 · biggest win 100\n`▁█▅▅`" in stats
    assert "🥇 **Alice** · +50" in await club.bob.reads("leaderboard")
    assert club.alice.chips == 6550


async def test_stats_show_naturals_and_streaks(club):
    assert "no ranked results here" in await club.alice.reads("stats")
    for hand in ["A K", "K 9", "K 8", "K 9", "K 7", "K 7"]:
        await play(club, club.alice, hand)
    stats = await club.alice.reads("stats")
    assert "1 natural blackjack\n" in stats
    assert "now 2 losses · longest: 3 wins, 2 losses" in stats


async def test_the_week_starts_again_on_monday(club):
    await play(club, club.alice, "K 9")
    days_to_monday = 7 - club.env.now().weekday()
    await club.wait(days_to_monday * DAY - 600)
    assert "Alice" in await club.bob.reads("leaderboard", period="week")
    await club.wait(600)
    await play(club, club.bob, "K 7")
    assert "Alice" not in await club.bob.reads("leaderboard", period="week")
    assert "🥈 **Bob** · −100 ← you" in await club.bob.reads("leaderboard", period="all")


async def test_the_leaderboard_has_ten_lines_and_the_callers_own(club):
    await club.manager.slash("casino settings", pictures=False)
    for n in range(11):
        await play(club, club.friend(f"Player{n}"), "K 9", bet=100 + min(n, 9))
    await play(club, club.alice, "K 7")
    lines = (await club.alice.reads("leaderboard")).splitlines()[1:-1]
    assert [line[0] for line in lines[:3]] == ["🥇", "🥇", "🥉"]
    assert (len(lines), lines[-1]) == (11, "`#12` **Alice** · −100 ← you")
    assert "not ranked yet" in await club.bob.reads("leaderboard", by="wins")


async def test_casino_is_for_those_who_manage_the_server(club):
    with pytest.raises(simcord.SetupError):
        await club.alice.slash("casino settings")
    assert "`decks` 6" in await club.manager.hears("casino settings")


async def test_contradictory_settings_are_refused_whole(club):
    await club.manager.slash("casino settings", max_bet=500)
    assert "Nothing changed" in await club.manager.hears("casino settings", decks=2, min_bet=501)
    shown = await club.manager.hears("casino settings")
    assert all(line in shown for line in ["`decks` 6", "`min_bet` 10", "`max_bet` 500"])


async def test_settings_reach_the_table(club):
    await club.manager.slash(
        "casino settings",
        starting_chips=300,
        daily_chips=7,
        min_bet=20,
        pictures=False,
        hints=False,
    )
    await club.alice.slash("daily")
    await club.alice.slash("blackjack")
    await club.stack("5 6", dealer="9 8")
    await club.alice.click("Deal")
    assert (club.alice.chips, club.board().embeds[0].image.url) == (287, None)
    assert "Hint" not in club.buttons()
    assert "Hints are off" in await club.alice.hears("hint")


async def test_a_round_keeps_the_settings_it_was_dealt_with(club):
    await club.deal({club.alice: "A K", club.bob: "K 8"}, dealer="6 A", draws="4")
    await club.manager.slash("casino settings", blackjack_pays="6:5", hits_soft_17=True)
    await club.bob.click("Stand")
    assert (club.alice.chips, club.bob.chips) == (1150, 1100)
    await club.deal({club.alice: "A K", club.bob: "K 8"}, dealer="6 A", draws="4")
    await club.bob.click("Stand")
    assert (club.alice.chips, club.bob.chips) == (1270, 1000)


async def test_close_voids_the_round_in_public_and_returns_every_stake(club):
    await club.deal({club.alice: "8 8"}, dealer="A 7", draws="3")
    await club.alice.click("Insure")
    await club.alice.click("Split")
    await club.bob.click("Join")
    said = await club.manager.reads("casino close")
    assert "called this round off" in said
    assert "7♠" not in said
    assert (club.alice.chips, club.bob.chips, len(club.messages())) == (1000, 1000, 1)
    await club.wait(700)
    assert "No round" in await club.manager.hears("casino close")
    assert "no finished round 1" in await club.alice.hears("verify", round=1)


async def test_reset_starts_a_new_season_only_after_a_confirmation(club):
    await play(club, club.alice, "K 9")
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


async def test_forget_deletes_one_player_and_leaves_the_others_whole(club):
    alice, bob = club.alice, club.bob
    await club.deal({alice: "K 2", bob: "K 9"}, dealer="10 8")
    assert "chips on a table" in await alice.hears("forget")
    await alice.click("Stand")
    await bob.click("Stand")
    before = [await bob.reads("stats"), await bob.hears("review"), await bob.hears("verify")]
    assert "is deleted" in await alice.confirm("forget", "Delete my data")
    assert not [row for row in club.rows() if str(alice.id) in str(row) or "Alice" in str(row)]
    assert [
        await bob.reads("stats"),
        await bob.hears("review"),
        await bob.hears("verify"),
    ] == before
    assert not [file for file in club.path.parent.iterdir() if b"Alice" in file.read_bytes()]
    assert "you can play again <t:" in await alice.hears("chips")


async def test_a_confirmation_is_checked_again_when_it_is_pressed(club):
    asked = (await club.alice.slash("forget")).response
    await club.alice.slash("blackjack")
    assert "chips on a table" in private(await club.alice.click("Delete my data", asked))
    await club.alice.slash("leave")
    await club.wait(301)
    assert "out of date" in private(await club.alice.click("Delete my data", asked))
    assert club.alice.chips == 1000


async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(club):
    await play(club, club.alice, "K 2")
    await club.deal({club.bob: "K 9"}, dealer="10 8")
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    await club.restart(after=30 * DAY - 1800)
    assert (club.alice.chips, club.bob.chips) == (900, 1100)
    await club.wait(3601)
    assert club.rows() == []


async def test_a_server_that_keeps_the_bot_keeps_its_data(club):
    await play(club, club.alice, "K 9")
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.wait(3601)
    assert club.sql("SELECT removed_at FROM servers") == [(None,)]
    await club.restart(after=90 * DAY)
    assert club.alice.chips == 1100
    assert club.sql("SELECT * FROM tables") == []
