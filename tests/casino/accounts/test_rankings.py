"""`/stats` and `/leaderboard`: what they count, and over which periods."""

from bot.casino.accounts import stats
from bot.casino.admin import housekeeping
from bot.casino.session import DAY
from tests.support.scenarios import play_alone, win


async def test_rankings_count_play_and_not_gifts(sim):
    await play_alone(sim, sim.alice, "K 9")
    await play_alone(sim, sim.alice, "K 7", bet=50)
    await play_alone(sim, sim.alice, "K 8")
    await sim.alice.slash("daily")
    await sim.manager.slash("casino grant", player=sim.alice.member, amount=5000)
    stats = await sim.bob.reads("stats", player=sim.alice.member)
    assert "3 played · 1 won · 1 pushed · 1 lost" in stats
    assert "net +50 · biggest win 100\n`▁█▅▅`" in stats
    assert "🥇 **Alice** · +50" in await sim.bob.reads("leaderboard")
    assert sim.alice.chips == 6550


async def test_stats_show_the_balance_and_stakes_and_open_no_account(sim):
    assert "Balance" not in await sim.bob.reads("stats", player=sim.alice.member)
    assert sim.alice.chips is None
    await sim.alice.slash("daily")
    assert "starts a round.\nBalance\n1,500 chips" in await sim.alice.reads("stats")
    await sim.deal({sim.alice: "K 9"}, dealer="10 8")
    shown = await sim.bob.reads("stats", player=sim.alice.member)
    assert "Balance\n1,400 chips, and 100 more on the table" in shown


async def test_a_tournaments_win_is_ranked_and_shown_with_the_matches(sim):
    await sim.alice.slash("chips")
    await sim.bot.casino.run(stats.count_contest, sim.guild.id, {sim.alice.id: 1})
    assert "Matches and tournaments\n1 played · 1 won" in await sim.alice.reads("stats")
    ranking = await sim.bob.reads("leaderboard", by="matches", period="today")
    assert "🥇 **Alice** · 1 match won" in ranking
    assert "A tournament with three or more entrants counts as a match." in ranking


async def test_the_chips_ranking_counts_gifts_and_stakes_and_has_no_period(sim):
    await sim.deal({sim.alice: "K 9"}, dealer="10 8", bet=900)
    await sim.bob.slash("daily")
    await sim.manager.slash("casino grant", player=sim.carol.member, amount=5000)
    await sim.manager.slash("casino ban", player=sim.carol.member)
    assert (await sim.alice.reads("leaderboard", by="chips", period="last week")).splitlines() == [
        "Leaderboard · chips",
        "🥇 **Bob** · 1,500 chips",
        "🥈 **Alice** · 1,000 chips ← you",
        "The chips held now, with stakes and gifts. This ranking has no period.",
    ]


async def test_stats_show_naturals_and_streaks(sim):
    assert "no ranked results here" in await sim.alice.reads("stats")
    for hand in ["A K", "K 9", "K 8", "K 9", "K 7", "K 7"]:
        await play_alone(sim, sim.alice, hand)
    stats = await sim.alice.reads("stats")
    assert "\n1 blackjack\n" in stats
    assert "now 2 losses · longest: 3 wins, 2 losses" in stats


async def test_the_week_starts_again_on_monday(sim):
    await play_alone(sim, sim.alice, "K 9")
    days_to_monday = 7 - sim.env.now().weekday()
    await sim.wait(days_to_monday * DAY - 600)
    assert "Alice" in await sim.bob.reads("leaderboard", period="week")
    await sim.wait(600)
    await play_alone(sim, sim.bob, "K 7")
    assert "Alice" not in await sim.bob.reads("leaderboard", period="week")
    assert "🥈 **Bob** · −100 ← you" in await sim.bob.reads("leaderboard", period="all")


async def test_the_leaderboard_has_ten_lines_and_the_callers_own(sim):
    await sim.manager.slash("casino settings", pictures=False)
    for n in range(11):
        await play_alone(sim, sim.friend(f"Player{n}"), "K 9", bet=100 + min(n, 9))
    await play_alone(sim, sim.alice, "K 7")
    lines = (await sim.alice.reads("leaderboard")).splitlines()[1:-1]
    assert [line[0] for line in lines[:3]] == ["🥇", "🥇", "🥉"]
    assert (len(lines), lines[-1]) == (11, "`#12` **Alice** · −100 ← you")
    assert "not ranked yet" in await sim.bob.reads("leaderboard", by="wins")


async def test_the_skill_ranking_says_how_many_moves_are_missing_in_its_period(sim):
    await play_alone(sim, sim.alice, "K 9")
    sim.sql("UPDATE totals SET decisions = 19 WHERE period = 0")
    assert "Make 1 more move without" in await sim.alice.reads("leaderboard", by="skill")
    assert "\n1 more decision to be ranked" in await sim.alice.reads("stats")
    assert "Make 19 more moves" in await sim.alice.reads("leaderboard", by="skill", period="today")


async def test_a_player_with_no_win_gets_no_medal_for_wins(sim):
    await sim.deal({sim.alice: "K 7"}, dealer="A K")
    await sim.alice.click("No insurance")
    assert "`#1` **Alice** · 0 wins" in await sim.alice.reads("leaderboard", by="wins")


async def test_today_and_last_week_hold_their_own_play_and_outlast_the_sweep(sim):
    async def top():
        await sim.bot.casino.run(housekeeping.purge)
        periods = ("today", "week", "last week", "all")
        pages = [await sim.alice.reads("leaderboard", period=period) for period in periods]
        return [page.splitlines()[1].partition(" · ")[2].partition(" ")[0] for page in pages]

    await win(sim, 100, sim.alice)  # on a Thursday
    await sim.restart(after=DAY)
    await win(sim, 20, sim.alice)
    assert await top() == ["+30", "+180", "", "+180"]
    await sim.restart(after=3 * DAY)
    assert await top() == ["", "", "+180", "+180"]
    await sim.restart(after=7 * DAY)
    assert await top() == ["", "", "", "+180"]
    await sim.restart(after=DAY / 2)  # until Monday has come in every zone
    await top()
    assert sim.sql("SELECT period FROM totals") == [(0,)]


async def test_the_leaderboard_has_the_callers_new_name(sim):
    await sim.deal({sim.alice: "A K"}, dealer="9 8")
    sim.env.backend.guilds[sim.guild.id].members[sim.alice.id].nick = "Ally"
    assert "**Ally** · +150 ← you" in await sim.alice.reads("leaderboard")
    await sim.bob.reads("leaderboard")
    assert sim.bob.chips is None
