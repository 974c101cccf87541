"""A reset and /forget in a big server, as its players see them."""

import sqlite3
from contextlib import closing
from functools import partial

import pytest

from bot.store import deletions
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


async def test_a_reset_is_whole_by_the_time_that_it_is_announced(big):
    await big.manager.confirm("casino reset", "Start a new season")
    assert not_reset(big) == 0
    ranked, _, _ = (await big.bob.reads("leaderboard")).partition("Champions")
    assert "Member" not in ranked
    assert "Meg" in private(await big.manager.slash("casino history"))


async def test_a_reset_that_fails_at_its_last_step_changes_nothing(big, errors, monkeypatch):
    before = big.rows()
    monkeypatch.setattr("bot.store.totals.delete_all", lambda *_: 1 / 0)
    await big.manager.confirm("casino reset", "Start a new season")
    assert "ZeroDivisionError" in errors.pop()
    assert big.rows() == before


async def test_forget_says_that_it_is_done_only_when_no_row_is_left(big):
    assert "deleted" in await big.alice.confirm("forget", "Delete my data")
    for table in ("ledger", "round_seats"):
        assert big.sql(f"SELECT count(*) FROM {table} WHERE user = ?", big.alice.id) == [(0,)]


async def test_a_start_finishes_a_purge_that_a_crash_interrupted(big):
    await big.bot.casino.database.transact(
        partial(deletions.delete_part_of_server, guild=big.guild.id)
    )
    assert 0 < not_reset(big) < ACCOUNTS
    await big.restart()
    assert big.sql("SELECT count(*) FROM accounts") == [(0,)]
