"""`/practice`: its hands, its verdicts and the progress that it keeps."""

import re

from bot.casino.admin import housekeeping
from bot.coach.practice import Question
from bot.game import Card, Rules
from bot.render import words
from tests.support.decisions import by_the_chart
from tests.support.simcord_driver import private, text_of
from tools.coach_learner import worst_move

SUITS = str.maketrans("♠♥♦♣", "SHDC")


def asked(message):
    """The hand under "Your move?", as it is shown."""
    return text_of(message).partition("Your move?\n")[2].partition("\n")[0]


def label(message, choose):
    *hand, upcard = map(Card.parse, re.findall("`(.+?)`", asked(message).translate(SUITS)))
    return words.MOVES[choose(Question(tuple(hand), upcard).decision(Rules()))]


async def answer(friend, message, choose=by_the_chart):
    result = await friend.click(label(message, choose), message)
    assert (result.response.id, result.followups) == (message.id, [])
    return result.response


async def test_an_answer_brings_the_verdict_the_reason_and_the_next_hand_in_one_edit(sim):
    message = (await sim.alice.slash("practice", hands="pairs")).response
    assert message.ephemeral
    first, right = asked(message), label(message, by_the_chart)
    message = await answer(sim.alice, message)
    assert re.search(rf"{first}\n✅ {right}, .*\n.*%.*\nStreak 1 · best 1", text_of(message))
    assert asked(message) != first
    message = await answer(sim.alice, message, worst_move)
    assert "❌" in text_of(message)
    assert "Streak 0 · best 1\nMastered 0 of 100 (0%)" in text_of(message)
    assert (sim.alice.chips, sim.sql("SELECT * FROM tables")) == (None, [])


async def test_progress_outlives_a_restart_and_a_season_and_goes_with_forget(sim):
    message = (await sim.alice.slash("practice")).response
    for _ in range(15):
        message = await answer(sim.alice, message)
    await sim.restart()
    await sim.manager.confirm("casino reset", "Start a new season")
    message = await answer(sim.alice, message)
    assert "Streak 16 · best 16\nMastered 3 of 300 (1%)" in text_of(message)
    assert "Streak 0" in await sim.bob.hears("practice")
    question = (await sim.alice.slash("forget")).response
    await sim.alice.click("Delete my data", question)
    assert sim.sql("SELECT * FROM learners") == sim.sql("SELECT * FROM drills") == []
    assert "doesn't count" in text_of(await answer(sim.alice, message))
    assert sim.sql("SELECT * FROM learners") == sim.sql("SELECT * FROM drills") == []


async def test_an_old_button_answers_for_its_own_hand_and_counts_for_nothing(sim):
    old = (await sim.alice.slash("practice", hands="hard")).response
    shown, other = asked(old), (await sim.alice.slash("practice", hands="soft")).response
    await answer(sim.alice, other)
    stored = sim.sql("SELECT * FROM drills")
    text = text_of(await answer(sim.alice, old, worst_move))
    assert f"{shown}\n❌" in text
    assert "doesn't count.\nStreak 1" in text
    assert sim.sql("SELECT * FROM drills") == stored


async def test_two_answers_at_once_count_as_one(sim):
    message = (await sim.alice.slash("practice")).response
    shown, lesson = label(message, by_the_chart), sim.bot.coach.lesson

    async def overtaken(*arguments):
        sim.bot.coach.lesson = lesson
        sim.sql("INSERT INTO learners VALUES (?, ?, 1, 1, 0, 0)", sim.guild.id, sim.alice.id)
        return await lesson(*arguments)

    sim.bot.coach.lesson = overtaken
    assert "doesn't count.\nStreak 0" in private(await sim.alice.click(shown, message))
    assert sim.sql("SELECT answered, streak FROM learners") == [(1, 0)]


async def test_mistakes_at_the_table_come_back_in_practice(sim):
    assert "No mistakes" in await sim.alice.hears("practice", hands="mistakes")
    await sim.deal({sim.alice: "6 5", sim.bob: "6 5"}, dealer="6 10", draws="10")
    await sim.alice.click("Stand")
    await sim.bob.click("Hint")
    await sim.bob.click("Stand")
    assert "No mistakes" in await sim.bob.hears("practice", hands="mistakes")
    message = (await sim.alice.slash("practice", hands="mistakes")).response
    for _ in range(2):
        assert asked(message) == "`6♠` `5♠` · 11 against `6♠`"
        message = await answer(sim.alice, message)
    assert "No mistakes are left" in text_of(message)
    assert "of 300" in private(await sim.alice.click("Practise all hands", message))


async def test_a_mistake_on_insurance_is_practised_as_insurance(sim):
    await sim.deal({sim.alice: "K 9"}, dealer="A K")
    await sim.alice.click("Insure")
    message = (await sim.alice.slash("practice", hands="mistakes")).response
    assert "Insure, or not?" in text_of(message)
    assert "✅ No insurance" in private(await sim.alice.click("No insurance", message))


async def test_a_move_that_the_rules_no_longer_have_gets_the_hand_again(sim):
    message = (await sim.alice.slash("practice")).response
    await sim.manager.slash("casino settings", surrender=False)
    again = (await sim.alice.click("Surrender", message)).response
    assert "Surrender" not in str(again.components)
    assert "Stand" in str(again.components)
    assert sim.sql("SELECT * FROM learners") == []


async def test_a_server_that_is_purged_leaves_no_practice(sim):
    await answer(sim.alice, (await sim.alice.slash("practice")).response)
    await sim.bot.casino.run(housekeeping.server_left, sim.guild.id)
    sim.sql("UPDATE servers SET removed_at = 0")
    while await sim.bot.casino.run(housekeeping.purge):
        pass
    assert [sim.sql(f"SELECT * FROM {t}") for t in ("learners", "drills", "servers")] == [[]] * 3


async def test_a_mistake_that_took_a_lack_of_chips_is_not_practised_as_if_it_did_not(sim):
    await sim.deal({sim.alice: "6 5"}, dealer="6 10", draws="10", bet="all")
    await sim.alice.click("Stand")
    assert "**Hit** was better" in await sim.alice.hears("review")
    assert "No mistakes" in await sim.alice.hears("practice", hands="mistakes")


async def test_an_old_button_brings_no_forgotten_mistake_back(sim):
    await sim.deal({sim.alice: "6 5"}, dealer="6 10", draws="10")
    await sim.alice.click("Stand")
    message = (await sim.alice.slash("practice", hands="mistakes")).response
    await sim.alice.confirm("forget", "Delete my data")
    await answer(sim.alice, message)
    assert sim.sql("SELECT * FROM learners") == sim.sql("SELECT * FROM drills") == []


async def test_someone_who_has_only_practised_cannot_cancel_a_deletion_that_is_done(sim):
    await answer(sim.alice, (await sim.alice.slash("practice")).response)
    first, second = [(await sim.alice.slash("forget")).response for _ in range(2)]
    await sim.alice.click("Delete my data", first)
    assert "already deleted" in private(await sim.alice.click("Cancel", second))
