import pytest

from tests.support.scenarios import ban, play_alone
from tests.support.simcord_driver import private, text_of, title


@pytest.fixture
async def panel(sim):
    return (await sim.manager.slash("casino panel")).response


async def test_its_buttons_do_what_the_commands_do_even_after_a_restart(sim, panel):
    assert list(sim.buttons()) == ["Play", "Solo", "Daily chips", "Leaderboard", "Help"]
    before = text_of(panel)
    await sim.restart()
    assert "How to play" in private(await sim.alice.click("Help", panel))
    assert "500" in private(await sim.alice.click("Daily chips", panel))
    await sim.alice.click("Play", panel)
    await sim.bob.click("Play", panel)
    assert "**Alice** bet 10\n**Bob** bet 10" in text_of(sim.messages()[-1])
    await sim.carol.click("Solo", panel)
    assert "solo" in title(sim)
    ranking = (await sim.alice.click("Leaderboard", panel)).response
    assert text_of(ranking) == await sim.alice.reads("leaderboard")
    assert (sim.alice.chips, text_of(panel)) == (1490, before)


async def test_play_joins_the_shared_table_after_a_solo_round(sim, panel):
    await sim.alice.click("Solo", panel)
    while "Play again" not in sim.buttons():
        await sim.alice.click("No insurance" if "No insurance" in sim.buttons() else "Stand")
    await sim.alice.click("Play", panel)
    assert "Deal" in sim.buttons()


async def test_a_double_tap_deals_one_solo_round_and_a_ban_holds(sim, panel):
    await sim.alice.click("Solo", panel)
    await sim.alice.tap("Solo", panel)
    assert sim.sql("SELECT count(*) FROM ledger WHERE reason = 'stake'") == [(1,)]
    await ban(sim, sim.bob)
    assert "banned" in private(await sim.bob.click("Play", panel))


async def test_it_is_never_tidied_and_play_goes_on_without_it(sim, panel):
    for _ in range(2):
        await play_alone(sim, sim.alice, "K 9")
    assert [message.id for message in sim.boards()][:-1] == [panel.id]
    await sim.alice.click("Play", panel)
    await panel.message.delete()
    while "Play again" not in sim.buttons():
        await sim.alice.click("No insurance" if "No insurance" in sim.buttons() else "Stand")
    assert title(sim).endswith("round 3")
