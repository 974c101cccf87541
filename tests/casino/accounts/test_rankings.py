"""`/stats` and `/leaderboard`: what they count, and over which periods."""

from bot.casino.admin import housekeeping
from bot.casino.session import DAY
from tests.support.scenarios import play_alone, win


async def test_rankings_count_play_and_not_gifts(club):
    await play_alone(club, club.alice, "K 9")
    await play_alone(club, club.alice, "K 7", bet=50)
    await play_alone(club, club.alice, "K 8")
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
        await play_alone(club, club.alice, hand)
    stats = await club.alice.reads("stats")
    assert "1 natural blackjack\n" in stats
    assert "now 2 losses · longest: 3 wins, 2 losses" in stats


async def test_the_week_starts_again_on_monday(club):
    await play_alone(club, club.alice, "K 9")
    days_to_monday = 7 - club.env.now().weekday()
    await club.wait(days_to_monday * DAY - 600)
    assert "Alice" in await club.bob.reads("leaderboard", period="week")
    await club.wait(600)
    await play_alone(club, club.bob, "K 7")
    assert "Alice" not in await club.bob.reads("leaderboard", period="week")
    assert "🥈 **Bob** · −100 ← you" in await club.bob.reads("leaderboard", period="all")


async def test_the_leaderboard_has_ten_lines_and_the_callers_own(club):
    await club.manager.slash("casino settings", pictures=False)
    for n in range(11):
        await play_alone(club, club.friend(f"Player{n}"), "K 9", bet=100 + min(n, 9))
    await play_alone(club, club.alice, "K 7")
    lines = (await club.alice.reads("leaderboard")).splitlines()[1:-1]
    assert [line[0] for line in lines[:3]] == ["🥇", "🥇", "🥉"]
    assert (len(lines), lines[-1]) == (11, "`#12` **Alice** · −100 ← you")
    assert "not ranked yet" in await club.bob.reads("leaderboard", by="wins")


async def test_a_player_with_no_win_gets_no_medal_for_wins(club):
    await club.deal({club.alice: "K 7"}, dealer="A K")
    await club.alice.click("No insurance")
    assert "`#1` **Alice** · 0 wins" in await club.alice.reads("leaderboard", by="wins")


async def test_today_and_last_week_hold_their_own_play_and_outlast_the_sweep(club):
    async def top():
        await club.bot.casino.run(housekeeping.sweep)
        periods = ("today", "week", "last week", "all")
        pages = [await club.alice.reads("leaderboard", period=period) for period in periods]
        return [page.splitlines()[1].partition(" · ")[2].partition(" ")[0] for page in pages]

    await win(club, 100, club.alice)  # on a Thursday
    await club.restart(after=DAY)
    await win(club, 20, club.alice)
    assert await top() == ["+30", "+180", "", "+180"]
    await club.restart(after=3 * DAY)
    assert await top() == ["", "", "+180", "+180"]
    await club.restart(after=7 * DAY)
    assert await top() == ["", "", "", "+180"]
    assert club.sql("SELECT period FROM totals") == [(0,)]


async def test_the_leaderboard_has_the_callers_new_name(club):
    await club.deal({club.alice: "A K"}, dealer="9 8")
    club.env.backend.guilds[club.guild.id].members[club.alice.id].nick = "Ally"
    assert "**Ally** · +150 ← you" in await club.alice.reads("leaderboard")
    await club.bob.reads("leaderboard")
    assert club.bob.chips is None
