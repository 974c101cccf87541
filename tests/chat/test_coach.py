"""Hints, reviews and grades, as players meet them."""

from tests.simulated import private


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
    await club.deal({club.alice: "6 5", club.bob: "K 9"}, dealer="6 10", draws="2 10")
    assert "haven't finished a round" in await club.alice.hears("review")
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
    club.bot.coach.grade = lambda: None
    await club.alice.click("Stand")
    assert "accuracy" not in await club.alice.reads("stats")
    for _ in range(2):
        await club.restart()
        assert "accuracy 0.0% over 1 decision\n" in await club.alice.reads("stats")
