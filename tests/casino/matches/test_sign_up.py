"""Signing up for a match, and when it starts."""

from bot.chat.transport.messages import Buttons
from bot.render import presses
from bot.render.page import Button
from tests.support.simcord_driver import private, text_of


async def test_sign_up_takes_two_to_ten_and_the_first_of_them_can_start_it(sim, trio):
    alice, bob, carol = trio
    assert "Match · 10 rounds" in await alice.reads("match")
    assert list(sim.buttons()) == ["Join", "Start", "Leave"]
    assert "takes two" in private(await alice.click("Start"))
    assert "haven't joined" in private(await bob.click("Start"))
    assert "already" in private(await alice.click("Join"))
    assert "of 10 rounds, and you're in it" in await bob.hears("match", rounds=5)
    for n in range(8):
        await sim.friend(f"Guest{n}").click("Join")
    assert "full" in private(await carol.click("Join"))
    await alice.click("Leave")
    await carol.click("Join")
    assert "when **Bob** presses **Start**" in sim.text()
    assert "Only **Bob** or a server manager" in private(await carol.click("Start"))
    await bob.click("Start")
    assert sim.text().startswith("Match · round 1 of 10\n")
    assert sim.text().count("** 1,000") == 10
    assert "Alice" not in sim.text()


async def test_it_starts_by_itself_after_a_minute_with_two_and_lapses_with_one(sim):
    await sim.alice.slash("match")
    await sim.wait(60.1)
    assert "A match takes two, so this one is off" in sim.text()
    await sim.alice.click("New match")
    await sim.bob.click("Join")
    await sim.wait(59)
    assert "Start" in sim.buttons()
    await sim.wait(1.1)
    assert list(sim.buttons()) == ["50", "100", "250", "500", "All in", "Other bet"]


async def test_a_match_waits_for_the_round_and_returns_the_bets_on_the_next(sim, trio):
    alice, bob, carol = trio
    await sim.deal({alice: "10 10", bob: "10 10"}, dealer="10 9")
    assert "A round is being played" in await alice.hears("match")
    await alice.click("Stand")
    await bob.click("Stand")
    await alice.click("Play again")
    assert "only they can call a match" in await carol.hears("match")
    await bob.slash("match")
    assert "made way for a match" in text_of(sim.boards()[-2])
    assert (alice.chips, sim.sql("SELECT sum(staked) FROM accounts")) == (1100, [(0,)])


async def test_join_on_an_old_sign_up_enters_no_later_match(sim):
    await sim.alice.slash("match")
    await sim.manager.slash("casino close")
    view = Buttons([Button(presses.JoinMatch(1), "Join")])  # as on a phone that has missed an edit
    stale = await sim.bot.get_partial_messageable(sim.channel.id).send(view=view)
    await sim.alice.slash("match")
    assert "That match is over" in private(await sim.bob.click("Join", stale))


async def test_a_rule_that_changed_during_a_lapsed_sign_up_is_told_in_the_next_lobby(sim):
    await sim.alice.slash("match")
    await sim.manager.slash("casino settings", surrender=False)
    await sim.wait(61)
    assert "Changed: no surrender." in await sim.alice.reads("blackjack")


async def test_a_manager_can_start_a_match_without_playing_in_it(sim):
    await sim.alice.slash("match")
    await sim.bob.click("Join")
    await sim.manager.click("Start")
    assert "Bet in secret" in sim.text()
    assert "Meg" not in sim.text()
