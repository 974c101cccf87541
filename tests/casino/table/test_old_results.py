"""What becomes of a result when later rounds are played."""

import pytest

from tests.support import matches
from tests.support.scenarios import play_alone, stop_tidying
from tests.support.simcord_driver import private, text_of


async def play_on(sim, friends):
    """Plays the round to its result, with whatever cards come."""
    while dealt := (await sim.table()).in_play:
        friend = next(f for f in friends if f.id == dealt.to_act[0].id)
        await friend.click("No insurance" if "No insurance" in sim.buttons() else "Stand")


async def test_twenty_rounds_leave_at_most_ten_messages_and_two_with_buttons(sim):
    friends = [sim.alice, sim.bob, sim.carol]
    await sim.manager.slash("casino settings", pictures=False)
    (settings_changed,) = sim.messages()
    for round_ in range(20):
        for friend in friends:
            await friend.slash("blackjack", bet="20")
            assert len(sim.boards()) <= 2
        if round_ == 0:
            await sim.alice.click("Deal")
        await play_on(sim, friends)
    await sim.wait(200)
    first, *others = sim.messages()
    assert first.id == settings_changed.id
    assert 2 < len(others) <= 10
    assert sim.boards() == others[-1:]
    assert "round 1" in await sim.alice.hears("verify", round=1)
    assert "Review · round 2" in await sim.alice.hears("review", round=2)


async def test_a_result_goes_when_the_next_is_shown_and_not_before(sim):
    await play_alone(sim, sim.alice, "K 9")
    await sim.deal({sim.alice: "K 9"}, dealer="10 6", draws="2")
    sim.waits_for_results = False
    await sim.alice.click("Stand")
    await sim.wait(1.5)
    assert len(sim.messages()) == 2
    await sim.wait(1)
    assert [message.embeds[0].title for message in sim.messages()] == ["Blackjack · round 2"]


async def test_a_result_with_a_highlight_stays_whole_without_its_buttons_even_after_a_restart(sim):
    await play_alone(sim, sim.alice, "A K", bet=1000)
    before = sim.text()
    await sim.restart()
    await play_alone(sim, sim.alice, "K 9")
    await play_alone(sim, sim.alice, "K 9")
    kept, _ = sim.messages()
    assert (text_of(kept), kept.components) == (before, [])
    assert sim.env.backend.get_message(sim.channel.id, kept.id).attachments


async def test_a_podium_stays_with_the_round_that_decided_it(sim):
    await matches.decide(sim)
    await matches.podium(sim)
    await sim.wait(16)
    await play_alone(sim, sim.alice, "K 9")
    assert [text_of(m)[:5] for m in sim.messages()] == ["Match", "🏆 **A", "Black"]
    assert [bool(message.components) for message in sim.messages()] == [False, True, True]


async def test_each_players_solo_results_are_tidied_apart_from_the_others(sim):
    await play_alone(sim, sim.carol, "K 9")
    for friend in (sim.alice, sim.bob, sim.alice):
        await friend.slash("blackjack", solo=True)
        while "Play again" not in sim.buttons():
            await friend.click("No insurance" if "No insurance" in sim.buttons() else "Stand")
    assert [board.embeds[0].title.split(" · ")[1] for board in sim.boards()] == [
        "round 1",
        "round 3",
        "round 4",
    ]


@pytest.mark.parametrize("label", ["Play again", "Keep my seat", "×2", "Change bet"])
async def test_a_button_that_was_not_tidied_stakes_nothing_once_the_next_round_is_over(sim, label):
    stop_tidying(sim)
    await play_alone(sim, sim.alice, "K 9")
    old = sim.board()
    await play_alone(sim, sim.bob, "K 9")
    assert "That round is over" in private(await sim.alice.click(label, old))
    await sim.carol.slash("blackjack")
    assert "That round is over" in private(await sim.alice.click(label, old))
    assert sim.alice.chips == 1100


async def test_a_lobby_that_is_called_off_leaves_the_last_cards_until_the_next_result(sim):
    await play_alone(sim, sim.alice, "K 9")
    await sim.bob.click("Play again")
    await sim.bob.click("Leave")
    result, _ = sim.messages()
    assert ("→ 1,100" in text_of(result), result.components) == (True, [])
    await play_alone(sim, sim.alice, "K 9")
    assert len(sim.messages()) == 1
