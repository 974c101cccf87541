"""A player who is banned or takes a break finishes the hand, and is then kept out."""

import pytest

from bot.casino.session import DAY
from tests.support import matches
from tests.support.scenarios import ban, forget, start_break
from tests.support.simcord_driver import private


async def take_a_break(club, friend, days=2):
    return await start_break(friend, days)


@pytest.mark.parametrize("shut_out", [ban, take_a_break])
async def test_whoever_is_shut_out_finishes_the_hand_and_then_has_no_way_in(club, shut_out):
    alice, other = club.alice, club.alice.at(club.guild.create_text_channel("other"))
    await club.deal({alice: "6 5", club.bob: "K 9"}, dealer="10 8", draws="9")
    await alice.slash("blackjack")
    await other.slash("blackjack", bet="300")
    await shut_out(club, alice)
    assert alice.chips == 900
    await alice.slash("blackjack")
    await alice.click("Double")
    await club.bob.click("Stand")
    assert alice.chips == 1200
    await matches.begin(club, club.bob.at(other.channel), club.carol.at(other.channel))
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
async def test_whoever_is_shut_out_of_a_match_plays_the_dealt_hand_and_forfeits(club, shut_out):
    await matches.begin(club, club.alice, club.bob)
    await matches.deal(club, {club.alice: (500, "5 6"), club.bob: (50, "lose")}, draws="K")
    await shut_out(club, club.alice)
    await club.alice.click("Hit")
    await club.bob.click("Stand")
    assert "Bob wins" in (await matches.podium(club)).replace("*", "")


async def test_a_ban_hides_a_player_from_the_rankings_until_it_ends_or_is_lifted(club):
    await club.deal({club.alice: "A K"}, dealer="10 8")
    assert "isn't banned" in await club.manager.hears("casino unban", player=club.alice.member)
    await ban(club, club.alice)
    assert "You're off the rankings" in await club.alice.reads("leaderboard")
    assert "Alice" not in await club.bob.reads("leaderboard", by="wins")
    await club.manager.hears("casino unban", player=club.alice.member)
    assert "🥇 **Alice**" in await club.bob.reads("leaderboard")
    await ban(club, club.alice, days=2)
    await club.restart(after=2 * DAY - 60)
    assert "banned you from blackjack here until <t:" in await club.alice.hears("daily")
    await club.wait(61)
    assert "🥇 **Alice**" in await club.bob.reads("leaderboard")
    assert "today's 500" in await club.alice.hears("daily")
    await club.wait(3600)
    assert club.sql("SELECT * FROM restrictions") == []


async def test_nobody_can_lift_or_shorten_a_break_and_nobody_is_told(club):
    first, second = [(await club.alice.slash("break", days=30)).response for _ in range(2)]
    assert "today's 500" in await club.alice.hears("daily")
    begun = private(await club.alice.click("Start my break", first))
    assert "on a break" in private(await club.alice.click("Cancel", second))
    assert await start_break(club.alice, 1) == begun
    assert club.messages() == club.sql("SELECT * FROM acts") == []
    await ban(club, club.alice, days=1)
    await club.manager.slash("casino unban", player=club.alice.member)
    await club.manager.confirm("casino reset", "Start a new season")
    await club.restart(after=29 * DAY)
    assert "on a break" in await club.alice.hears("blackjack")
    await club.restart(after=DAY)
    await club.alice.reads("blackjack")


@pytest.mark.parametrize("shut_out", [ban, take_a_break])
async def test_the_next_round_does_not_wait_for_whoever_is_shut_out(club, shut_out):
    await club.deal({club.alice: "A K", club.bob: "A Q"}, dealer="10 8")
    await shut_out(club, club.alice)
    await club.stack("5 6", dealer="10 8")
    await club.bob.click("Play again")
    assert "Waiting for" not in club.text()
    assert "▶ **Bob** `5♠` `6♠` · 11 · bet 100" in club.text()


async def test_whoever_is_banned_in_a_match_can_fetch_the_board_of_their_hand(club):
    await matches.begin(club, club.alice, club.bob, club.carol)
    hands = dict.fromkeys((club.alice, club.bob, club.carol), (50, "5 6"))
    await matches.deal(club, hands, dealer="10 8")
    await ban(club, club.alice)
    assert not (await club.alice.slash("blackjack")).response.ephemeral
