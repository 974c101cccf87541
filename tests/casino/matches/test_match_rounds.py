"""The rounds of a match: its chips, players who are out or away, and the last round."""

import json

from tests.support.matches import begin, deal, play, podium
from tests.support.simcord_driver import private


async def test_match_chips_touch_no_balance_and_no_ranking_but_matches(sim):
    alice, bob = sim.alice, sim.bob
    await sim.manager.slash("casino settings", starting_chips=0)
    await begin(sim, alice, bob)
    await deal(sim, {alice: (500, "5 6"), bob: (600, "5 6")}, draws="10")
    await alice.click("Double")
    assert sim.buttons()["Double"] is False
    assert "You need 600 more" in await bob.hears("double")
    await bob.click("Stand")
    assert "→ 2,000" in sim.text() and "top-up" not in sim.text()
    for _ in range(2):
        await play(sim, {alice: (50, "push"), bob: (50, "push")})
    await podium(sim)
    assert (alice.chips, bob.chips) == (0, 0)
    assert sim.sql("SELECT DISTINCT reason FROM ledger") == [("welcome",)]
    assert sim.sql("SELECT sum(decisions), count(last_bet) FROM totals, accounts") == [(0, 0)]
    assert "Alice" not in await bob.reads("leaderboard")
    ranking = await bob.reads("leaderboard", by="matches")
    assert "🥇 **Alice** · 1 match won\n`#2` **Bob** · 0 matches won" in ranking
    assert "1 played · 1 won" in await alice.reads("stats")


async def test_its_rounds_keep_the_rules_of_the_start_and_are_verified_and_reviewed(sim):
    alice, bob = sim.alice, sim.bob
    await alice.slash("match", rounds=3)
    await sim.manager.slash("casino settings", blackjack_pays="6:5", decks=2)
    await bob.click("Join")
    await alice.click("Start")
    await sim.manager.slash("casino settings", blackjack_pays="3:2", decks=8)
    await play(sim, {alice: (100, "A K"), bob: (100, "lose")})
    await play(sim, {alice: (100, "A K"), bob: (100, "5 6")})
    assert "→ 1,240" in sim.text()
    assert "**Double** was better" in private(await bob.click("Review"))
    (file,) = (await alice.slash("verify")).response.attachments
    record = json.loads(sim.env.backend.cdn.get(file.url))
    assert record["rules"]["decks"] == 2


async def test_under_50_is_out_and_is_offered_a_solo_table_like_a_latecomer(sim, trio):
    alice, bob, carol = trio
    await begin(sim, *trio)
    await play(sim, {alice: (50, "win"), bob: (951, "lose"), carol: (950, "lose")})
    assert "→ 49 · out" in sim.text() and "**Bob** is out." in sim.text()
    assert "Your part in this match is over" in private(await bob.click("50"))
    late = sim.friend("Dan")
    offer = await late.slash("blackjack", bet="20")
    assert "A match has begun without you" in private(offer)
    assert late.chips is None
    await late.click("Play solo", offer.response)
    assert "· solo" in sim.text()
    assert "You're in a match" in await alice.hears("blackjack", solo=True)


async def test_one_who_times_out_bets_50_and_stands_until_they_press_anything(sim):
    alice, bob = sim.alice, sim.bob
    await begin(sim, alice, bob, rounds=9)
    await deal(sim, {alice: (100, "push"), bob: (300, "push")})
    await alice.click("Stand")
    await sim.wait(30.1)
    assert "**Bob**: press any button to come back." in sim.text()
    await deal(sim, {alice: (100, "push"), bob: (None, "push")})
    assert "bet 50 of 1,000" in sim.text() and "Bob is away and stands on 19." in sim.text()
    await alice.click("Stand")
    await deal(sim, {alice: (100, "push"), bob: (None, "push")})
    await bob.click("Hint")
    await alice.click("Stand")
    assert "**Bob**, your turn: 19 against a 10" in sim.text()


async def test_a_press_that_is_refused_wakes_too(sim):
    await begin(sim, sim.alice, sim.bob)
    await deal(sim, {sim.alice: (100, "push"), sim.bob: (100, "push")})
    await sim.wait(30.1)
    assert "Your hand is finished" in private(await sim.alice.click("Hit"))
    await sim.bob.click("Stand")
    assert "away" not in sim.text()


async def test_the_last_round_is_marked_and_says_what_it_takes(sim):
    alice, bob = sim.alice, sim.bob
    await begin(sim, alice, bob)
    await play(sim, {alice: (300, "win"), bob: (100, "lose")})
    assert "What I need" not in sim.buttons()
    await play(sim, {alice: (200, "push"), bob: (100, "push")})
    assert "the last round opens" in sim.text()
    await alice.slash("blackjack", bet="777")
    told = private(await bob.click("What I need"))
    assert "**Alice** leads you by 400" in told and "bets 200" in told
    assert "win: win **601** or more.\nIf they push: win **401** or more." in told
    await sim.stack("10 6", "10 10", dealer="10 9", draws="10")
    await bob.click("500")
    await sim.wait(6.1)
    assert "**Last round!** 👑 **Alice** leads by 400." in sim.text()
    assert "win **1,178** or more (more than you can bet)" in private(
        await bob.click("What I need")
    )
    assert "If they win: win **101**" in private(await alice.click("What I need"))
    await alice.click("Hit")
    assert "decided: lose no more than **376**" in private(await bob.click("What I need"))


async def test_a_player_is_forgotten_only_once_out_and_is_then_nobody(sim, trio):
    alice, bob, carol = trio
    await begin(sim, *trio)
    assert "You're in a match" in await carol.hears("forget")
    await play(sim, {alice: (100, "win"), bob: (100, "push"), carol: ("all", "lose")})
    await carol.confirm("forget", "Delete my data")
    for _ in range(2):
        await play(sim, {alice: (50, "push"), bob: (50, "push")})
    assert "**Someone** 0" in await podium(sim)
    assert "Carol" not in private(await alice.click("Round by round"))
    assert "Carol" not in str(sim.sql("SELECT state FROM tables"))
    assert sim.sql("SELECT count(DISTINCT user) FROM totals") == [(2,)]


async def test_help_wakes_a_player_where_it_stands_in_for_hint(sim):
    await sim.manager.slash("casino settings", hints=False)
    await begin(sim, sim.alice, sim.bob)
    await deal(sim, {sim.alice: (100, "push"), sim.bob: (100, "push")})
    await sim.wait(30.1)
    await sim.alice.click("Help")
    await sim.bob.click("Stand")
    assert "away" not in sim.text()


async def test_one_who_is_out_is_not_told_to_join(sim):
    alice, bob, carol = sim.alice, sim.bob, sim.carol
    await begin(sim, alice, bob, carol)
    await play(sim, {alice: (50, "win"), bob: (50, "win"), carol: ("all", "lose")})
    assert "**Alice** and **Bob** are level" in sim.text()
    assert "Your part in this match is over" in await carol.hears("hit")
    await deal(sim, {alice: (50, "win"), bob: (50, "win")})
    for command in ("hit", "hint", "leave"):
        assert "Your part in this match is over" in await carol.hears(command)


async def test_the_rival_after_the_deal_is_whoever_can_finish_highest(sim):
    alice, bob, carol = sim.alice, sim.bob, sim.carol
    await begin(sim, alice, bob, carol)
    for _ in range(2):
        await play(sim, {alice: (100, "win"), bob: (50, "win"), carol: (50, "push")})
    await deal(sim, {alice: (50, "win"), bob: (50, "win"), carol: (900, "win")})
    told = private(await alice.click("What I need"))
    assert "ahead of **Carol**:\nIf they win: win **701** or more." in told
    assert "Someone else may still pass you both." in told


async def test_what_i_need_counts_the_insurance_that_the_rival_has_lost(sim):
    alice, bob = sim.alice, sim.bob
    await begin(sim, alice, bob)
    for _ in range(2):
        await play(sim, {alice: (50, "push"), bob: (50, "push")})
    await deal(sim, {alice: (300, "win"), bob: (200, "win")}, dealer="A 7")
    await alice.click("No insurance")
    await bob.click("Insure")
    assert (
        "If they win: win **101** or more.\n"
        "If they push: lose no more than **99**.\n"
        "If they lose: lose no more than **299**."
    ) in private(await alice.click("What I need"))
