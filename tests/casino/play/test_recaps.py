from contextlib import closing

import pytest

from bot.casino.play import recaps
from bot.casino.play.recaps import QUIET_SECONDS
from bot.language import ENGLISH
from bot.render import picture
from bot.render.board import board_text
from bot.render.board.from_table import view_of
from tests.support.bare_casino import CHANNEL, BareCasino
from tests.support.scenarios import forget, play_alone
from tests.support.simcord_driver import text_of


async def play_together(sim, rounds):
    """Alice wins 100 and Bob loses 100 in each round."""
    for _ in range(rounds):
        await sim.deal({sim.alice: "K Q", sim.bob: "K 7"}, dealer="10 9")
        await sim.alice.click("Stand")
        await sim.bob.click("Stand")


def recaps_in(sim):
    return [text for text in map(text_of, sim.messages()) if text.startswith("The evening")]


@pytest.mark.parametrize(("seats", "rounds"), [(2, 5), (3, 61), (7, 130)])
def test_a_recaps_figures_are_the_ledgers(seats, rounds):
    with closing(BareCasino(seats, seed=rounds)) as casino:
        for _ in range(rounds):
            last = casino.play_round()
        casino.run(recaps.end_evening, CHANNEL, last.id)
        evening = casino.table.phase.evening
        query = "SELECT ifnull(sum(amount), 0) FROM ledger WHERE user = ? AND round <= ?"
        for player, nets in evening.standings:
            by_ledger = [casino.db.execute(query, (player.id, n)) for n in evening.charted_rounds]
            assert list(nets) == [each.fetchone()[0] for each in by_ledger]
        assert (len(evening.standings), evening.rounds) == (seats, rounds)
        view = view_of(casino.table, (), None)
        assert picture.draw(view).startswith(b"\x89PNG")
        assert f"{rounds} rounds" in board_text.alt_text(ENGLISH, view)


async def test_one_recap_follows_five_rounds_once_the_table_is_quiet(sim):
    await play_together(sim, 5)
    await sim.wait(QUIET_SECONDS - 10)
    assert recaps_in(sim) == []
    await sim.wait(11)
    assert recaps_in(sim) == [
        "The evening · 5 rounds\n🏆 **Alice** wins the evening!\n\n"
        "🥇 **Alice** +500\n🥈 **Bob** −500\n\n"
        "**Best moment**\n🔥 **Alice** reached 5 wins in a row!"
    ]
    assert sim.picture()
    await sim.restart()
    await sim.wait(2 * QUIET_SECONDS)
    assert len(recaps_in(sim)) == 1
    assert sim.sql("SELECT * FROM evening_results") == []


@pytest.mark.parametrize("down_for", [1, 3600])
async def test_a_recap_survives_a_restart(sim, down_for):
    await play_together(sim, 5)
    await sim.restart(after=down_for)
    assert len(recaps_in(sim)) == (down_for > QUIET_SECONDS)
    await sim.wait(QUIET_SECONDS)
    assert len(recaps_in(sim)) == 1


async def test_play_again_on_a_recap_deals_from_the_sealed_shoe_and_starts_a_new_evening(sim):
    await play_together(sim, 5)
    seal = sim.text()[-32:]
    await sim.wait(QUIET_SECONDS)
    await sim.bob.click("Play again")
    assert "**Bob** bet 100" in sim.text()
    assert sim.text().endswith(seal)
    await sim.bob.click("Leave")
    await play_together(sim, 4)
    await sim.wait(QUIET_SECONDS)
    assert len(recaps_in(sim)) == 1


async def test_no_recap_comes_while_a_long_turn_is_being_played(sim):
    await play_together(sim, 5)
    await sim.deal({sim.alice: "K 7"}, dealer="10 9")
    await sim.wait(2 * QUIET_SECONDS)
    assert recaps_in(sim) == []
    await sim.alice.click("Stand")
    await sim.wait(QUIET_SECONDS)
    assert "**Alice** +400" in sim.text()


async def test_rounds_played_alone_earn_no_recap(sim):
    await play_together(sim, 4)
    await play_alone(sim, sim.alice, "K 9")
    await sim.wait(QUIET_SECONDS)
    assert recaps_in(sim) == []
    assert sim.sql("SELECT * FROM evening_results") == []


async def test_a_new_season_ends_the_evening_without_a_recap(sim):
    await play_together(sim, 5)
    await sim.manager.confirm("casino reset", "Start a new season")
    await sim.wait(QUIET_SECONDS)
    assert recaps_in(sim) == []


@pytest.mark.parametrize("quiet_first", [0, QUIET_SECONDS])
async def test_a_forgotten_player_is_in_no_stored_evening(sim, quiet_first):
    await sim.alice.slash("chips")
    await play_together(sim, 5)
    await sim.wait(quiet_first)
    await forget(sim.alice)
    await sim.wait(QUIET_SECONDS)
    assert not any(word in str(sim.rows()) for word in (str(sim.alice.id), "Alice"))
