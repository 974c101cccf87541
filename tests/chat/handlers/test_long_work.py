"""What players see while a big server's long work is under way."""

import sqlite3
from contextlib import closing

import pytest

from bot.casino.admin import managing
from bot.casino.players import Player, Visit
from tests.support import big_server
from tests.support.simcord_driver import private

ACCOUNTS, PAST = 200, 2000


@pytest.fixture
def big(sim):
    """Alice is the veteran, with the long past."""
    with closing(sqlite3.connect(sim.path, isolation_level=None)) as db:
        big_server.fill(db, sim.guild.id, ACCOUNTS, PAST, sim.env.now().timestamp())
        for table in ("accounts", "ledger", "round_seats", "totals", "habits"):
            db.execute(
                f"UPDATE {table} SET user = ? WHERE user = ?", (sim.alice.id, big_server.VETERAN)
            )
    return sim


def not_reset(sim):
    return sim.sql("SELECT count(*) FROM accounts WHERE balance != 1000")[0][0]


async def begin_reset(sim):
    """As a crash would leave it: counted, with most accounts still to reach."""
    visit = Visit(sim.guild.id, sim.channel.id, Player(sim.manager.id, "Meg", "meg"))
    await sim.bot.casino.run(managing.reset, visit, 1)
    assert 0 < not_reset(sim) < ACCOUNTS


async def test_a_reset_goes_on_to_its_end_by_itself(big):
    await big.manager.confirm("casino reset", "Start a new season")
    assert not_reset(big) == 0


async def test_a_restart_takes_up_a_reset(big):
    await begin_reset(big)
    await big.restart()
    assert not_reset(big) == 0


async def test_the_leaderboard_never_shows_a_season_half_reset(big):
    await begin_reset(big)
    ranked, _, _ = (await big.bob.reads("leaderboard")).partition("Champions")
    assert "Member" not in ranked
    assert not_reset(big) == 0


async def test_the_history_has_the_whole_of_a_reset(big):
    await begin_reset(big)
    assert "Meg" in private(await big.manager.slash("casino history"))
    assert not_reset(big) == 0


async def test_forget_says_that_it_is_done_only_when_no_row_is_left(big):
    assert "deleted" in await big.alice.confirm("forget", "Delete my data")
    for table in ("ledger", "round_seats"):
        assert big.sql(f"SELECT count(*) FROM {table} WHERE user = ?", big.alice.id) == [(0,)]
