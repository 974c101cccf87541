"""Hints, reviews and grades, as players meet them."""

import pytest

from tests.support import matches
from tests.support.scenarios import stop_tidying
from tests.support.simcord_driver import private


async def test_a_hint_is_private_plain_and_in_chips(sim):
    await sim.deal({sim.alice: "10 6", sim.bob: "K 9"}, dealer="10 8")
    before = sim.text()
    hint = private(await sim.alice.click("Hint"))
    assert "Your best move is **Surrender**" in hint
    assert "With Hit you lose 53% of your bet on average, and by giving up only 50%." in hint
    assert "Surrender · −50.0 ← best\nHit · −53.5 · busts 61%\nStand · −54.1" in hint
    assert await sim.alice.hears("hint") == hint
    assert "19 against `10♠`\nYour best move is **Stand**" in await sim.bob.hears("hint")
    assert "not in this round" in await sim.carol.hears("hint")
    assert sim.text() == before


async def test_a_hint_recommends_only_what_the_player_can_afford(sim):
    await sim.deal({sim.alice: "6 5"}, dealer="6 10", draws="K 10", bet="all")
    hint = await sim.alice.hears("hint")
    assert "best move is **Hit**" in hint
    assert "(too few chips)" in hint
    await sim.alice.click("Hit")
    assert "✅ Hit, the best move." in await sim.alice.hears("review")


async def test_insurance_has_a_hint_too(sim):
    await sim.deal({sim.alice: "K 9"}, dealer="A 8")
    hint = await sim.alice.hears("hint")
    assert "best move is **No insurance**" in hint
    assert "blackjack 30.7% of the time" in hint


async def test_a_review_gives_each_decision_the_best_one_and_the_cost(sim):
    assert "haven't finished a round" in await sim.alice.hears("review")
    await sim.deal({sim.alice: "6 5", sim.bob: "K 9"}, dealer="6 10", draws="2 10")
    await sim.alice.click("Hit")
    await sim.alice.click("Stand")
    await sim.bob.click("Stand")
    review = await sim.alice.hears("review")
    assert "`6♠` `5♠` · 11 against `6♠`\n❌ Hit. **Double** was better, by 34.1 chips." in review
    assert "13 against `6♠`\n✅ Stand, the best move." in review
    assert "K♠" not in review
    assert "didn't play" in await sim.carol.hears("review", round=1)
    stats = await sim.alice.reads("stats")
    assert "accuracy 50.0% over 2 decisions\n1 mistake, costing 34.1 chips" in stats
    assert "**Hit** on hard 11, when **Double** was better (1 time, 34.1 chips)" in stats


async def test_hinted_moves_and_timeouts_do_not_count(sim):
    await sim.deal({sim.alice: "2 3"}, dealer="10 8", draws="2 2")
    await sim.alice.click("Hint")
    await sim.alice.click("Hit")
    await sim.alice.click("Hit")
    await sim.wait(601)
    assert "accuracy 100.0% over 1 decision\n" in await sim.alice.reads("stats")
    review = await sim.alice.hears("review")
    assert "Hit, the best move. You had a hint, so this move doesn't count." in review
    assert "Stand was automatic, so it doesn't count" in review
    assert "No mistakes" in review


async def test_skill_ranks_by_accuracy_from_twenty_decisions(sim):
    await sim.manager.slash("casino settings", pictures=False)
    for n in range(20):
        if n == 19:
            assert "Alice" not in await sim.alice.reads("leaderboard", by="skill")
        bobs = "K 2" if n < 5 else "K 9"
        await sim.deal({sim.alice: "K 7", sim.bob: bobs}, dealer="10 8", bet=10)
        await sim.alice.click("Stand")
        await sim.bob.click("Stand")
    ranking = await sim.alice.reads("leaderboard", by="skill")
    assert "🥇 **Alice** · 100.0% ← you\n🥈 **Bob** · 75.0%" in ranking
    assert "🥇 **Bob**" in await sim.alice.reads("leaderboard")


async def test_a_grade_cut_off_by_a_crash_is_given_after_the_restart_and_only_once(sim):
    await sim.deal({sim.alice: "K 2"}, dealer="10 8")
    sim.bot.grader._grading = True  # as if it were stuck on an earlier round
    await sim.alice.click("Stand")
    assert "accuracy" not in await sim.alice.reads("stats")
    for _ in range(2):
        await sim.restart()
        assert "accuracy 0.0% over 1 decision\n" in await sim.alice.reads("stats")


async def test_a_split_is_advised_and_graded_with_the_chips_that_are_left(sim):
    hands = {sim.alice: "4 4", sim.bob: "4 4"}
    await sim.deal(hands, dealer="6 10", draws="K K 10", bet="half")
    assert "best move is **Hit**" in await sim.alice.hears("hint")
    await sim.manager.slash("casino grant", player=sim.alice.member, amount=5000)
    assert "best move is **Split**" in await sim.alice.hears("hint")
    for friend in hands:
        await friend.click("Hit")
        await friend.click("Stand")
    await sim.restart()
    assert "❌ Hit. **Split** was better" in await sim.alice.hears("review")
    assert "✅ Hit, the best move." in await sim.bob.hears("review")
    assert "accuracy 100.0%" in await sim.bob.reads("stats")


async def test_a_review_says_when_the_chart_or_the_count_is_why_a_move_is_sound(sim):
    await sim.manager.slash("casino settings", decks=1)
    await sim.deal({sim.alice: "10 2"}, dealer="4 10", draws="K")
    await sim.alice.click("Stand")
    assert "✅ Stand, as on the chart, though Hit was better" in await sim.alice.hears("review")
    await sim.deal({sim.bob: "2S 3S", sim.carol: "4S 5S", sim.alice: "6S 7S"}, dealer="AS KS")
    for friend in (sim.bob, sim.carol, sim.alice):
        await friend.click("Insure")
    review = await sim.alice.hears("review")
    assert "No mistakes" in review
    assert "✅ Insure, sound once you count the cards seen since the shuffle." in review
    assert "of the time, and insurance pays off above 33.3%" in review


async def test_a_hinted_mistake_does_not_count_in_the_review(sim):
    await sim.deal({sim.alice: "6 5"}, dealer="6 10", draws="K")
    await sim.alice.click("Hint")
    await sim.alice.click("Stand")
    review = await sim.alice.hears("review")
    assert "❌ Stand. **Double** was better. You had a hint, so this move doesn't count." in review
    assert "mistake" not in review


@pytest.mark.parametrize("command", ["review", "verify"])
async def test_a_round_that_friends_still_play_is_said_not_to_be_over(sim, command):
    await sim.deal({sim.alice: "K 9"}, dealer="10 8")
    await sim.alice.click("Stand")
    await sim.deal({sim.alice: "K 2", sim.bob: "K 9"}, dealer="10 8")
    assert "round 1" in await sim.alice.hears(command)
    await sim.alice.click("Stand")
    assert "Round 2 isn't over yet" in await sim.alice.hears(command)
    assert "`round:1`" in await sim.alice.hears(command)
    assert "Round 2 isn't over yet" in await sim.carol.hears(command, round=2)
    assert "round 1" in await sim.alice.hears(command, round=1)
    await sim.bob.click("Stand")
    assert "round 2" in await sim.alice.hears(command)


@pytest.mark.parametrize("in_a_match", [False, True])
async def test_switching_hints_takes_effect_in_mid_round(sim, in_a_match):
    if in_a_match:
        await matches.begin(sim, sim.alice, sim.bob)
        await matches.deal(sim, {sim.alice: (50, "K 2"), sim.bob: (50, "K 9")}, dealer="10 8")
    else:
        await sim.deal({sim.alice: "K 2", sim.bob: "K 9"}, dealer="10 8")
    timers = (await sim.table()).countdown.timers
    await sim.manager.slash("casino settings", hints=False, surrender=False)
    assert "Hints are off" in await sim.alice.hears("hint")
    assert "Hint" not in sim.buttons()
    await sim.manager.slash("casino settings", hints=True)
    assert "Surrender" in private(await sim.alice.click("Hint"))
    assert (await sim.table()).countdown.timers == timers


async def test_stats_count_small_costs_and_the_way_to_a_ranking(sim):
    await sim.deal({sim.alice: "10 2"}, dealer="3 10", draws="K", bet=10)
    await sim.alice.click("Stand")
    stats = await sim.alice.reads("stats")
    assert "1 mistake, costing 0.2 chips\n19 more decisions to be ranked by skill" in stats


async def test_a_move_chosen_early_is_a_move_and_a_first_round_is_never_said_not_to_exist(sim):
    await sim.deal({sim.alice: "A K", sim.bob: "A K"}, dealer="10 8")
    await sim.deal({sim.alice: "K 2", sim.bob: "6 5", sim.carol: "K 9"}, dealer="10 8")
    await sim.bob.click("Stand")
    assert "will stand" in sim.text()
    for friend in (sim.carol, sim.bob, sim.bob.at(sim.guild.create_text_channel("other"))):
        assert "Round 2 isn't over yet" in await friend.hears("review")


async def test_a_stand_by_leaving_is_graded_unless_it_was_hinted(sim):
    await sim.deal({sim.alice: "5 6", sim.bob: "5 6", sim.carol: "K K"}, dealer="10 8")
    await sim.bob.click("Hint")
    for friend in (sim.carol, sim.bob, sim.alice):
        await friend.slash("leave")
    assert "Alice left and stands on 11." in sim.text()
    assert "**1 mistake**" in await sim.alice.hears("review")
    query = "SELECT decisions, mistakes FROM totals WHERE period = 0 ORDER BY user"
    assert sim.sql(query) == [(1, 1), (0, 0), (1, 0)]


async def test_review_on_a_result_is_that_rounds(sim):
    stop_tidying(sim)
    await sim.deal({sim.alice: "K 2"}, dealer="10 8")
    await sim.alice.click("Stand")
    result = sim.board()
    await sim.deal({sim.alice: "A K"}, dealer="10 8")
    assert "round 1\n**1 mistake**" in private(await sim.alice.click("Review", result))
    assert "didn't play" in private(await sim.bob.click("Review", result))


async def test_a_hint_and_a_review_say_when_they_differ_from_the_chart(sim):
    await sim.deal({sim.alice: "10 2", sim.bob: "9 3"}, dealer="4 10", draws="K")
    note = "`/chart` goes by totals and says Stand, but these exact cards are an exception."
    assert note in await sim.alice.hears("hint")
    assert "/chart" not in await sim.bob.hears("hint")
    await sim.alice.click("Stand")
    await sim.bob.click("Stand")
    assert note in await sim.alice.hears("review")
    assert "/chart" not in await sim.bob.hears("review")
