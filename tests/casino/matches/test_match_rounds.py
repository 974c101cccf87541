"""The rounds of a match: its chips, players who are out or away, and the last round."""

import json

from tests.support.matches import begin, deal, play, podium
from tests.support.simcord_driver import private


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


async def test_help_wakes_a_player_where_it_stands_in_for_hint(club):
    await club.manager.slash("casino settings", hints=False)
    await begin(club, club.alice, club.bob)
    await deal(club, {club.alice: (100, "push"), club.bob: (100, "push")})
    await club.wait(30.1)
    await club.alice.click("Help")
    await club.bob.click("Stand")
    assert "away" not in club.text()


async def test_one_who_is_out_is_not_told_to_join(club):
    alice, bob, carol = club.alice, club.bob, club.carol
    await begin(club, alice, bob, carol)
    await play(club, {alice: (50, "win"), bob: (50, "win"), carol: ("all", "lose")})
    assert "**Alice** and **Bob** are level" in club.text()
    assert "Your part in this match is over" in await carol.hears("hit")
    await deal(club, {alice: (50, "win"), bob: (50, "win")})
    for command in ("hit", "hint", "leave"):
        assert "Your part in this match is over" in await carol.hears(command)


async def test_the_rival_after_the_deal_is_whoever_can_finish_highest(club):
    alice, bob, carol = club.alice, club.bob, club.carol
    await begin(club, alice, bob, carol)
    for _ in range(2):
        await play(club, {alice: (100, "win"), bob: (50, "win"), carol: (50, "push")})
    await deal(club, {alice: (50, "win"), bob: (50, "win"), carol: (900, "win")})
    told = private(await alice.click("What I need"))
    assert "ahead of **Carol**:\nIf they win: win **701** or more." in told
    assert "Someone else may still pass you both." in told


async def test_what_i_need_counts_the_insurance_that_the_rival_has_lost(club):
    alice, bob = club.alice, club.bob
    await begin(club, alice, bob)
    for _ in range(2):
        await play(club, {alice: (50, "push"), bob: (50, "push")})
    await deal(club, {alice: (300, "win"), bob: (200, "win")}, dealer="A 7")
    await alice.click("No insurance")
    await bob.click("Insure")
    assert (
        "If they win: win **101** or more.\n"
        "If they push: lose no more than **99**.\n"
        "If they lose: lose no more than **299**."
    ) in private(await alice.click("What I need"))
