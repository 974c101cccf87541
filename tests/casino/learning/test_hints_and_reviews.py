"""Hints, reviews and grades, as players meet them."""

import pytest

from tests.support import matches
from tests.support.simcord_driver import private


async def test_a_hint_is_private_plain_and_in_chips(club):
    await club.deal({club.alice: "10 6", club.bob: "K 9"}, dealer="10 8")
    before = club.text()
    hint = private(await club.alice.click("Hint"))
    assert "Your best move is **Surrender**" in hint
    assert "With Hit you lose 53% of your bet on average, and by giving up only 50%." in hint
    assert "Surrender · −50.0 ← best\nHit · −53.5 · busts 61%\nStand · −54.1" in hint
    assert await club.alice.hears("hint") == hint
    assert "19 against `10♠`\nYour best move is **Stand**" in await club.bob.hears("hint")
    assert "not in this round" in await club.carol.hears("hint")
    assert club.text() == before


async def test_a_hint_recommends_only_what_the_player_can_afford(club):
    await club.deal({club.alice: "6 5"}, dealer="6 10", draws="K 10", bet="all")
    hint = await club.alice.hears("hint")
    assert "best move is **Hit**" in hint
    assert "(too few chips)" in hint
    await club.alice.click("Hit")
    assert "✅ Hit, the best move." in await club.alice.hears("review")


async def test_insurance_has_a_hint_too(club):
    await club.deal({club.alice: "K 9"}, dealer="A 8")
    hint = await club.alice.hears("hint")
    assert "best move is **No insurance**" in hint
    assert "blackjack 30.7% of the time" in hint


async def test_a_review_gives_each_decision_the_best_one_and_the_cost(club):
    assert "haven't finished a round" in await club.alice.hears("review")
    await club.deal({club.alice: "6 5", club.bob: "K 9"}, dealer="6 10", draws="2 10")
    await club.alice.click("Hit")
    await club.alice.click("Stand")
    await club.bob.click("Stand")
    review = await club.alice.hears("review")
    assert "`6♠` `5♠` · 11 against `6♠`\n❌ Hit. **Double** was better, by 34.1 chips." in review
    assert "13 against `6♠`\n✅ Stand, the best move." in review
    assert "K♠" not in review
    assert "didn't play" in await club.carol.hears("review", round=1)
    stats = await club.alice.reads("stats")
    assert "accuracy 50.0% over 2 decisions\n1 mistake, costing 34.1 chips" in stats
    assert "**Hit** on hard 11, when **Double** was better (1 time, 34.1 chips)" in stats


async def test_hinted_moves_and_timeouts_do_not_count(club):
    await club.deal({club.alice: "2 3"}, dealer="10 8", draws="2 2")
    await club.alice.click("Hint")
    await club.alice.click("Hit")
    await club.alice.click("Hit")
    await club.wait(601)
    assert "accuracy 100.0% over 1 decision\n" in await club.alice.reads("stats")
    review = await club.alice.hears("review")
    assert "Hit, the best move. You had a hint, so this move doesn't count." in review
    assert "Stand was automatic, so it doesn't count" in review
    assert "No mistakes" in review


async def test_skill_ranks_by_accuracy_from_twenty_decisions(club):
    await club.manager.slash("casino settings", pictures=False)
    for n in range(20):
        if n == 19:
            assert "Alice" not in await club.alice.reads("leaderboard", by="skill")
        bobs = "K 2" if n < 5 else "K 9"
        await club.deal({club.alice: "K 7", club.bob: bobs}, dealer="10 8", bet=10)
        await club.alice.click("Stand")
        await club.bob.click("Stand")
    ranking = await club.alice.reads("leaderboard", by="skill")
    assert "🥇 **Alice** · 100.0% ← you\n🥈 **Bob** · 75.0%" in ranking
    assert "🥇 **Bob**" in await club.alice.reads("leaderboard")


async def test_a_grade_cut_off_by_a_crash_is_given_after_the_restart_and_only_once(club):
    await club.deal({club.alice: "K 2"}, dealer="10 8")
    club.bot.grader.grade = lambda: None
    await club.alice.click("Stand")
    assert "accuracy" not in await club.alice.reads("stats")
    for _ in range(2):
        await club.restart()
        assert "accuracy 0.0% over 1 decision\n" in await club.alice.reads("stats")


async def test_a_split_is_advised_and_graded_with_the_chips_that_are_left(club):
    hands = {club.alice: "4 4", club.bob: "4 4"}
    await club.deal(hands, dealer="6 10", draws="K K 10", bet="half")
    assert "best move is **Hit**" in await club.alice.hears("hint")
    await club.manager.slash("casino grant", player=club.alice.member, amount=5000)
    assert "best move is **Split**" in await club.alice.hears("hint")
    for friend in hands:
        await friend.click("Hit")
        await friend.click("Stand")
    await club.restart()
    assert "❌ Hit. **Split** was better" in await club.alice.hears("review")
    assert "✅ Hit, the best move." in await club.bob.hears("review")
    assert "accuracy 100.0%" in await club.bob.reads("stats")


async def test_a_review_says_when_the_chart_or_the_count_is_why_a_move_is_sound(club):
    await club.manager.slash("casino settings", decks=1)
    await club.deal({club.alice: "10 2"}, dealer="4 10", draws="K")
    await club.alice.click("Stand")
    assert "✅ Stand, as on the chart, though Hit was better" in await club.alice.hears("review")
    await club.deal({club.bob: "2S 3S", club.carol: "4S 5S", club.alice: "6S 7S"}, dealer="AS KS")
    for friend in (club.bob, club.carol, club.alice):
        await friend.click("Insure")
    review = await club.alice.hears("review")
    assert "No mistakes" in review
    assert "✅ Insure, sound once you count the cards seen since the shuffle." in review
    assert "of the time, and insurance pays off above 33.3%" in review


async def test_a_hinted_mistake_does_not_count_in_the_review(club):
    await club.deal({club.alice: "6 5"}, dealer="6 10", draws="K")
    await club.alice.click("Hint")
    await club.alice.click("Stand")
    review = await club.alice.hears("review")
    assert "❌ Stand. **Double** was better. You had a hint, so this move doesn't count." in review
    assert "mistake" not in review


@pytest.mark.parametrize("command", ["review", "verify"])
async def test_a_round_that_friends_still_play_is_said_not_to_be_over(club, command):
    await club.deal({club.alice: "K 9"}, dealer="10 8")
    await club.alice.click("Stand")
    await club.deal({club.alice: "K 2", club.bob: "K 9"}, dealer="10 8")
    assert "round 1" in await club.alice.hears(command)
    await club.alice.click("Stand")
    assert "Round 2 isn't over yet" in await club.alice.hears(command)
    assert "`round:1`" in await club.alice.hears(command)
    assert "Round 2 isn't over yet" in await club.carol.hears(command, round=2)
    assert "round 1" in await club.alice.hears(command, round=1)
    await club.bob.click("Stand")
    assert "round 2" in await club.alice.hears(command)


@pytest.mark.parametrize("in_a_match", [False, True])
async def test_switching_hints_takes_effect_in_mid_round(club, in_a_match):
    if in_a_match:
        await matches.begin(club, club.alice, club.bob)
        await matches.deal(club, {club.alice: (50, "K 2"), club.bob: (50, "K 9")}, dealer="10 8")
    else:
        await club.deal({club.alice: "K 2", club.bob: "K 9"}, dealer="10 8")
    timers = (await club.table()).timers
    await club.manager.slash("casino settings", hints=False, surrender=False)
    assert "Hints are off" in await club.alice.hears("hint")
    assert "Hint" not in club.buttons()
    await club.manager.slash("casino settings", hints=True)
    assert "Surrender" in private(await club.alice.click("Hint"))
    assert (await club.table()).timers == timers


async def test_stats_count_small_costs_and_the_way_to_a_ranking(club):
    await club.deal({club.alice: "10 2"}, dealer="3 10", draws="K", bet=10)
    await club.alice.click("Stand")
    stats = await club.alice.reads("stats")
    assert "1 mistake, costing 0.2 chips\n19 more decisions to be ranked by skill" in stats


async def test_a_move_chosen_early_is_a_move_and_a_first_round_is_never_said_not_to_exist(club):
    await club.deal({club.alice: "A K", club.bob: "A K"}, dealer="10 8")
    await club.deal({club.alice: "K 2", club.bob: "6 5", club.carol: "K 9"}, dealer="10 8")
    await club.bob.click("Stand")
    assert "will stand" in club.text()
    for friend in (club.carol, club.bob, club.bob.at(club.guild.create_text_channel("other"))):
        assert "Round 2 isn't over yet" in await friend.hears("review")


async def test_a_stand_by_leaving_is_graded_unless_it_was_hinted(club):
    await club.deal({club.alice: "5 6", club.bob: "5 6", club.carol: "K K"}, dealer="10 8")
    await club.bob.click("Hint")
    for friend in (club.carol, club.bob, club.alice):
        await friend.slash("leave")
    assert "Alice left and stands on 11." in club.text()
    assert "**1 mistake**" in await club.alice.hears("review")
    query = "SELECT decisions, mistakes FROM totals WHERE period = 0 ORDER BY user"
    assert club.sql(query) == [(1, 1), (0, 0), (1, 0)]


async def test_review_on_a_result_is_that_rounds(club):
    await club.deal({club.alice: "K 2"}, dealer="10 8")
    await club.alice.click("Stand")
    result = club.board()
    await club.deal({club.alice: "A K"}, dealer="10 8")
    assert "round 1\n**1 mistake**" in private(await club.alice.click("Review", result))
    assert "didn't play" in private(await club.bob.click("Review", result))
