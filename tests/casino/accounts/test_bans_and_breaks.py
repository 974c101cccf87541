"""A player who is banned or takes a break finishes the hand, and is then kept out."""

import pytest

from bot.casino.session import DAY
from tests.support import matches
from tests.support.scenarios import ban, forget, start_break
from tests.support.simcord_driver import private


async def take_a_break(sim, friend, days=2):
    return await start_break(friend, days)


@pytest.mark.parametrize("shut_out", [ban, take_a_break])
async def test_whoever_is_shut_out_finishes_the_hand_and_then_has_no_way_in(sim, shut_out):
    alice, other = sim.alice, sim.alice.at(sim.guild.create_text_channel("other"))
    await sim.deal({alice: "6 5", sim.bob: "K 9"}, dealer="10 8", draws="9")
    await alice.slash("blackjack")
    await other.slash("blackjack", bet="300")
    await shut_out(sim, alice)
    assert alice.chips == 900
    await alice.slash("blackjack")
    await alice.click("Double")
    await sim.bob.click("Stand")
    assert alice.chips == 1200
    await matches.begin(sim, sim.bob.at(other.channel), sim.carol.at(other.channel))
    refusals = [
        *[private(await alice.click(b)) for b in ("Play again", "Keep my seat", "Change bet")],
        *[await alice.hears(name) for name in ("blackjack", "match", "daily")],
        await alice.hears("blackjack", solo=True),
        await other.hears("match"),
    ]
    assert len(set(refusals)) == 1
    assert "banned you" in refusals[0] or "on a break" in refusals[0]
    await forget(alice)
    assert await alice.hears("blackjack") == await alice.hears("chips") == refusals[0]
    assert alice.chips is None


@pytest.mark.parametrize("shut_out", [ban, take_a_break])
async def test_whoever_is_shut_out_of_a_match_plays_the_dealt_hand_and_forfeits(sim, shut_out):
    await matches.begin(sim, sim.alice, sim.bob)
    await matches.deal(sim, {sim.alice: (500, "5 6"), sim.bob: (50, "lose")}, draws="K")
    await shut_out(sim, sim.alice)
    await sim.alice.click("Hit")
    await sim.bob.click("Stand")
    assert "Bob wins" in (await matches.podium(sim)).replace("*", "")


async def test_a_ban_hides_a_player_from_the_rankings_until_it_ends_or_is_lifted(sim):
    await sim.deal({sim.alice: "A K"}, dealer="10 8")
    assert "isn't banned" in await sim.manager.hears("casino unban", player=sim.alice.member)
    await ban(sim, sim.alice)
    assert "You're off the rankings" in await sim.alice.hears("leaderboard")
    assert "Alice" not in await sim.bob.reads("leaderboard", by="wins")
    await sim.manager.hears("casino unban", player=sim.alice.member)
    assert "🥇 **Alice**" in await sim.bob.reads("leaderboard")
    await ban(sim, sim.alice, days=2)
    await sim.restart(after=2 * DAY - 60)
    assert "banned you from blackjack here until <t:" in await sim.alice.hears("daily")
    await sim.wait(61)
    assert "🥇 **Alice**" in await sim.bob.reads("leaderboard")
    assert "today's 500" in await sim.alice.hears("daily")
    await sim.wait(3600)
    assert sim.sql("SELECT * FROM restrictions") == []


async def test_a_banned_newcomer_who_counts_their_chips_is_told_of_the_ban(sim):
    await ban(sim, sim.alice)
    assert "banned you" in await sim.alice.hears("chips")
    assert sim.alice.chips is None


@pytest.mark.parametrize("shut_out", [ban, lambda _, friend: forget(friend)], ids=["ban", "forget"])
async def test_whoever_is_off_the_rankings_sees_the_leaderboard_in_private(sim, shut_out):
    await sim.deal({sim.alice: "A K", sim.bob: "A Q"}, dealer="10 8")
    await shut_out(sim, sim.alice)
    before = len(sim.messages())
    assert "**Bob** · +150\n\nYou're off the rankings" in await sim.alice.hears("leaderboard")
    assert "You're off the rankings" in await sim.alice.hears("leaderboard", period="last week")
    assert len(sim.messages()) == before


async def test_nobody_can_lift_or_shorten_a_break_and_nobody_is_told(sim):
    first, second = [(await sim.alice.slash("break", days=30)).response for _ in range(2)]
    assert "today's 500" in await sim.alice.hears("daily")
    begun = private(await sim.alice.click("Start my break", first))
    assert "on a break" in private(await sim.alice.click("Cancel", second))
    assert await start_break(sim.alice, 1) == begun
    assert sim.messages() == sim.sql("SELECT * FROM acts") == []
    await ban(sim, sim.alice, days=1)
    await sim.manager.slash("casino unban", player=sim.alice.member)
    await sim.manager.confirm("casino reset", "Start a new season")
    await sim.restart(after=29 * DAY)
    assert "on a break" in await sim.alice.hears("blackjack")
    await sim.restart(after=DAY)
    await sim.alice.reads("blackjack")


@pytest.mark.parametrize("shut_out", [ban, take_a_break])
async def test_the_next_round_does_not_wait_for_whoever_is_shut_out(sim, shut_out):
    await sim.deal({sim.alice: "A K", sim.bob: "A Q"}, dealer="10 8")
    await shut_out(sim, sim.alice)
    await sim.stack("5 6", dealer="10 8")
    await sim.bob.click("Play again")
    assert "Waiting for" not in sim.text()
    assert "▶ **Bob** `5♠` `6♠` · 11 · bet 100" in sim.text()


async def test_whoever_is_banned_in_a_match_can_fetch_the_board_of_their_hand(sim):
    await matches.begin(sim, sim.alice, sim.bob, sim.carol)
    hands = dict.fromkeys((sim.alice, sim.bob, sim.carol), (50, "5 6"))
    await matches.deal(sim, hands, dealer="10 8")
    await ban(sim, sim.alice)
    assert not (await sim.alice.slash("blackjack")).response.ephemeral
