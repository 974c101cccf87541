"""A match as its players meet it."""

import json

import pytest

from tests.support.matches import begin, deal, play, podium, seating
from tests.support.simcord_driver import private, text_of
from tools.friends_pace import Evening


@pytest.fixture
def trio(club):
    return club.alice, club.bob, club.carol


async def test_sign_up_takes_two_to_ten_and_any_of_them_can_start_it(club, trio):
    alice, bob, carol = trio
    assert "Match · 10 rounds" in await alice.reads("match")
    assert list(club.buttons()) == ["Join", "Start", "Leave"]
    assert "takes two" in private(await alice.click("Start"))
    assert "haven't joined" in private(await bob.click("Start"))
    assert "already" in private(await alice.click("Join"))
    assert "of 10 rounds, and you're in it" in await bob.hears("match", rounds=5)
    for n in range(8):
        await club.friend(f"Guest{n}").click("Join")
    assert "full" in private(await carol.click("Join"))
    await alice.click("Leave")
    await carol.click("Join")
    await carol.click("Start")
    assert club.text().startswith("Match · round 1 of 10 · round 1\n")
    assert club.text().count("** 1,000") == 10
    assert "Alice" not in club.text()


async def test_it_starts_by_itself_after_a_minute_with_two_and_lapses_with_one(club):
    await club.alice.slash("match")
    await club.wait(60.1)
    assert "A match takes two, so this one is off" in club.text()
    await club.alice.click("New match")
    await club.bob.click("Join")
    await club.wait(59)
    assert "Start" in club.buttons()
    await club.wait(1.1)
    assert list(club.buttons()) == ["50", "100", "250", "500", "All in", "Other bet"]


async def test_a_match_waits_for_the_round_and_returns_the_bets_on_the_next(club, trio):
    alice, bob, carol = trio
    await club.deal({alice: "10 10", bob: "10 10"}, dealer="10 9")
    assert "A round is being played" in await alice.hears("match")
    await alice.click("Stand")
    await bob.click("Stand")
    await alice.click("Play again")
    assert "only they can call a match" in await carol.hears("match")
    await bob.slash("match")
    assert "made way for a match" in text_of(club.boards()[-2])
    assert (alice.chips, club.sql("SELECT sum(staked) FROM accounts")) == (1100, [(0,)])


async def test_bets_are_secret_until_the_deal(club, trio):
    alice, bob, carol = trio
    await begin(club, *trio)
    await club.stack("10 10", "10 10", "10 10", dealer="10 9")
    typed = await alice.slash("blackjack", bet="737")
    assert typed.response.ephemeral and "You bet 737" in private(typed)
    assert "You bet 613" in private(await bob.change_bet("613", label="Other bet"))
    assert club.text().count("has bet") == 2
    assert not club.board().attachments
    assert not [m for m in club.messages() if "737" in m.embeds[0].description]
    assert "613" not in club.board().embeds[0].description
    pressed = await carol.click("All in")
    assert not pressed.followups
    for bet in ("737", "613", "1,000"):
        assert f"bet {bet} of 1,000" in club.text()


async def test_a_bet_goes_from_50_up_to_the_stack_whatever_the_servers_limits(club):
    await club.manager.slash("casino settings", min_bet=200, max_bet=300)
    await begin(club, club.alice, club.bob)
    assert "too small. Bets here go from 50 to 1,000" in await club.alice.hears(
        "blackjack", bet="49"
    )
    await play(club, {club.alice: (600, "lose"), club.bob: (50, "push")})
    assert "too big. Bets here go from 50 to 400" in private(await club.alice.click("500"))
    await club.alice.click("250")
    assert "You bet 400" in private(await club.alice.click("All in"))


async def test_after_15_seconds_silence_is_the_last_bet_or_what_is_left(club, trio):
    alice, bob, carol = trio
    await begin(club, *trio)
    await play(club, {alice: (250, "win"), bob: (700, "lose"), carol: (50, "push")})
    await deal(club, {alice: (None, "win"), bob: (None, "win"), carol: (100, "win")})
    await club.wait(14.5)
    assert "Other bet" in club.buttons()
    await club.wait(0.6)
    assert "bet 250 of 1,250" in club.text() and "bet 300 of 300" in club.text()
    assert "that bet wasn't taken" in await alice.hears("blackjack", bet="60")


async def test_bets_on_a_result_deal_the_next_round_after_its_six_seconds(club, trio):
    alice, bob, carol = trio
    await begin(club, *trio)
    await play(club, {alice: (250, "win"), bob: (100, "win"), carol: (50, "push")})
    assert "👑 **Alice** leads by 150." in club.text()
    await club.stack("10 10", "10 10", "10 10", dealer="10 9")
    for friend in trio:
        await friend.click("100")
    assert club.text().count("✓") == 3
    await club.wait(6.1)
    assert club.text().startswith("Match · round 2 of 3 · round 2\n")
    assert [seat.player.name for seat in (await club.table()).seats] == ["Bob", "Carol", "Alice"]


async def test_match_chips_touch_no_balance_and_no_ranking_but_matches(club):
    alice, bob = club.alice, club.bob
    await club.manager.slash("casino settings", starting_chips=0)
    await begin(club, alice, bob)
    await deal(club, {alice: (500, "5 6"), bob: (600, "5 6")}, draws="10")
    await alice.click("Double")
    assert club.buttons()["Double"] is False
    assert "You need 600 more" in await bob.hears("double")
    await bob.click("Stand")
    assert "→ 2,000" in club.text() and "top-up" not in club.text()
    for _ in range(2):
        await play(club, {alice: (50, "push"), bob: (50, "push")})
    await podium(club)
    assert (alice.chips, bob.chips) == (0, 0)
    assert club.sql("SELECT DISTINCT reason FROM ledger") == [("welcome",)]
    assert club.sql("SELECT sum(decisions), count(last_bet) FROM totals, accounts") == [(0, 0)]
    assert "Alice" not in await bob.reads("leaderboard")
    ranking = await bob.reads("leaderboard", by="matches")
    assert "🥇 **Alice** · 1 match won\n`#2` **Bob** · 0 matches won" in ranking
    assert "1 played · 1 won" in await alice.reads("stats")


async def test_its_rounds_keep_the_rules_of_the_start_and_are_verified_and_reviewed(club):
    alice, bob = club.alice, club.bob
    await alice.slash("match", rounds=3)
    await club.manager.slash("casino settings", blackjack_pays="6:5", decks=2)
    await bob.click("Join")
    await bob.click("Start")
    await club.manager.slash("casino settings", blackjack_pays="3:2", decks=8)
    await play(club, {alice: (100, "A K"), bob: (100, "lose")})
    await play(club, {alice: (100, "A K"), bob: (100, "5 6")})
    assert "→ 1,240" in club.text()
    assert "**Double** was better" in private(await bob.click("Review"))
    (file,) = (await alice.slash("verify")).response.attachments
    record = json.loads(club.env.backend.cdn.get(file.url))
    assert record["rules"]["decks"] == 2


async def test_under_50_is_out_and_is_offered_a_solo_table_like_a_latecomer(club, trio):
    alice, bob, carol = trio
    await begin(club, *trio)
    await play(club, {alice: (50, "win"), bob: (951, "lose"), carol: (950, "lose")})
    assert "→ 49 · out" in club.text() and "**Bob** is out." in club.text()
    assert "Your part in this match is over" in private(await bob.click("50"))
    late = club.friend("Dan")
    offer = await late.slash("blackjack", bet="20")
    assert "A match has begun without you" in private(offer)
    assert late.chips is None
    await late.click("Play solo", offer.response)
    assert "· solo" in club.text()
    assert "You're in a match" in await alice.hears("blackjack", solo=True)


async def test_one_who_times_out_bets_50_and_stands_until_they_press_anything(club):
    alice, bob = club.alice, club.bob
    await begin(club, alice, bob, rounds=9)
    await deal(club, {alice: (100, "push"), bob: (300, "push")})
    await alice.click("Stand")
    await club.wait(30.1)
    assert "**Bob**: press any button to come back." in club.text()
    await deal(club, {alice: (100, "push"), bob: (None, "push")})
    assert "bet 50 of 1,000" in club.text() and "Bob is away and stands on 19." in club.text()
    await alice.click("Stand")
    await deal(club, {alice: (100, "push"), bob: (None, "push")})
    await bob.click("Hint")
    await alice.click("Stand")
    assert "**Bob**: 19 against a 10" in club.text()


async def test_a_press_that_is_refused_wakes_too(club):
    await begin(club, club.alice, club.bob)
    await deal(club, {club.alice: (100, "push"), club.bob: (100, "push")})
    await club.wait(30.1)
    assert "Your hand is finished" in private(await club.alice.click("Hit"))
    await club.bob.click("Stand")
    assert "away" not in club.text()


async def test_nobody_acting_for_two_rounds_calls_it_off(club):
    await begin(club, club.alice, club.bob, rounds=9)
    await play(club, {club.alice: (100, "win"), club.bob: (100, "push")})
    for _ in range(30):
        await club.wait(10)
    assert "round 3 of 9" in club.text() and "the match is called off" in club.text()
    assert list(club.buttons()) == ["New match", "Review"]
    assert club.sql("SELECT count(*) FROM totals") == [(0,)]


async def test_leaving_forfeits_and_an_old_leave_button_does_not(club, trio):
    alice, bob, carol = trio
    await club.deal({alice: "A K"}, dealer="10 9")
    old = club.board()
    await begin(club, *trio)
    for label in ("Leave", "Play again", "Keep my seat", "Change bet"):
        assert "You're in a match" in private(await alice.click(label, old))
    await deal(club, {alice: (900, "win"), bob: (50, "push"), carol: (50, "lose")})
    assert "forfeited" in await alice.hears("leave")
    await bob.click("Stand")
    await carol.click("Stand")
    await club.wait(6.1)
    assert await seating(club) == [bob.id, carol.id]
    await carol.slash("leave")
    assert "🥇 **Bob** 1,000\n🥈 **Alice** 1,900 · left\n🥉 **Carol** 950 · left" in club.text()


async def test_the_last_round_is_marked_and_says_what_it_takes(club):
    alice, bob = club.alice, club.bob
    await begin(club, alice, bob)
    await play(club, {alice: (300, "win"), bob: (100, "lose")})
    assert "What I need" not in club.buttons()
    await play(club, {alice: (200, "push"), bob: (100, "push")})
    assert "the last round opens" in club.text()
    await alice.slash("blackjack", bet="777")
    told = private(await bob.click("What I need"))
    assert "**Alice** leads you by 400" in told and "bets 200" in told
    assert "win: win **601** or more.\nIf they push: win **401** or more." in told
    await club.stack("10 6", "10 10", dealer="10 9", draws="10")
    await bob.click("500")
    await club.wait(6.1)
    assert "**Last round!** 👑 **Alice** leads by 400." in club.text()
    assert "win **1,178** or more (more than you can bet)" in private(
        await bob.click("What I need")
    )
    assert "If they win: win **101**" in private(await alice.click("What I need"))
    await alice.click("Hit")
    assert "decided: lose no more than **376**" in private(await bob.click("What I need"))


async def test_the_podium_is_a_new_message_with_a_chart_its_figures_and_a_rematch(club, trio):
    alice, bob, carol = trio
    await begin(club, *trio)
    await play(club, {alice: (800, "lose"), bob: (100, "win"), carol: (500, "win")})
    await play(club, {alice: ("all", "win"), bob: (100, "win"), carol: ("all", "lose")})
    await play(club, {alice: ("all", "win"), bob: (100, "lose")})
    result = club.board()
    assert (await podium(club)).splitlines()[:9] == [
        "🏆 **Bob** wins the match!",
        "",
        "🥇 **Bob** 1,100",
        "🥈 **Alice** 800",
        "🥉 **Carol** 0 · out in round 2, from 1,500",
        "",
        "Biggest win: **Carol**, +500 in round 1",
        "Best comeback: **Alice**, from 200 to 800",
        "/leaderboard by:matches counts the wins.",
    ]
    assert club.board().id > result.id and club.picture().startswith(b"\x89PNG")
    shown = club.board()
    await club.restart()
    assert [m.id for m in club.boards() if "🏆" in text_of(m)] == [shown.id]
    await carol.click("Rematch")
    await bob.click("Rematch", shown)
    assert "Match · 3 rounds" in club.text() and club.text().count("is in") == 2
    figures = private(await alice.click("Round by round", shown))
    assert "**Alice** 1,000 → 200 → 400 → 800\n\n**Carol** 1,000 → 1,500 → 0" in figures


async def test_tied_leaders_play_on_alone_for_three_rounds_and_then_share(club, trio):
    alice, bob, carol = trio
    await begin(club, *trio)
    for _ in range(3):
        await play(club, {alice: (50, "win"), bob: (50, "win"), carol: (50, "push")})
    assert "**Alice** and **Bob** are level on 1,150." in club.text()
    assert "→ 1,000 · watching" in club.text()
    for n in (1, 2, 3):
        await play(club, {alice: (100, "lose"), bob: (100, "lose")})
        assert club.text().startswith(f"Match · play-off {n} of 3 · round {3 + n}")
    assert "🏆 **Alice** and **Bob** share the win!" in await podium(club)
    assert "🥉 **Carol** 1,000" in club.text()
    assert (await alice.reads("leaderboard", by="matches")).count("🥇") == 2


async def test_when_everyone_goes_out_at_once_the_stacks_before_decide(club):
    await begin(club, club.alice, club.bob, rounds=9)
    await play(club, {club.alice: (50, "lose"), club.bob: (50, "push")})
    await play(club, {club.alice: ("all", "lose"), club.bob: ("all", "lose")})
    assert "**Alice** and **Bob** are out." in club.text()
    assert "🏆 **Bob** wins" in await podium(club)


async def test_a_match_outlives_a_restart_with_its_secret_bets(club):
    await begin(club, club.alice, club.bob)
    await deal(club, {club.alice: (737, "win"), club.bob: (None, "lose")})
    await club.restart(after=3600)
    await club.bob.click("100")
    assert "bet 737 of 1,000" in club.text()


@pytest.mark.parametrize("rounds_played", [0, 1])
async def test_a_manager_calls_it_off_and_its_buttons_then_stake_nothing(club, rounds_played):
    await begin(club, club.alice, club.bob)
    for _ in range(rounds_played):
        await play(club, {club.alice: (100, "win"), club.bob: (100, "push")})
    first = club.board()
    await club.wait(6.1 * rounds_played)
    await club.manager.slash("casino close")
    assert "Nobody's own chips were touched" in club.text()
    if rounds_played:
        assert "That match is over" in private(await club.bob.click("All in", first))
    await club.alice.slash("blackjack")
    assert "**Alice** bet 10" in club.text() and "Last round" not in club.text()


async def test_a_player_is_forgotten_only_once_out_and_is_then_nobody(club, trio):
    alice, bob, carol = trio
    await begin(club, *trio)
    assert "You're in a match" in await carol.hears("forget")
    await play(club, {alice: (100, "win"), bob: (100, "push"), carol: ("all", "lose")})
    await carol.confirm("forget", "Delete my data")
    for _ in range(2):
        await play(club, {alice: (50, "push"), bob: (50, "push")})
    assert "**Someone** 0" in await podium(club)
    assert "Carol" not in private(await alice.click("Round by round"))
    assert "Carol" not in str(club.sql("SELECT state FROM tables"))
    assert club.sql("SELECT count(DISTINCT user) FROM totals") == [(2,)]


async def test_five_friends_finish_ten_rounds_in_eight_minutes(club):
    seconds, played = await Evening(club, 5, seed=1).play_match(10)
    assert played >= 10 and seconds <= 8 * 60
