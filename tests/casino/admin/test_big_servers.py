"""A reset, /forget and the purge in a big server: each leaves the ledger balanced."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.casino import Session
from bot.casino.accounts import chips, stats
from bot.casino.accounts.stats import Measure, Period, Totals
from bot.casino.admin import forgetting, housekeeping, managing, server_history
from bot.casino.admin.audit import audit
from bot.casino.play import daily
from bot.casino.players import Caller, Player
from bot.casino.session import DAY
from bot.store import accounts, rounds
from bot.store.file import files
from tests.support import big_server
from tests.support.big_server import VETERAN
from tests.support.simcord_driver import counted_seeds

BIG, OTHER, NOW = 1, 2, 1.8e9
ACCOUNTS, PAST = 300, 1000


def caller(user, guild=BIG):
    return Caller(guild, 10, Player(user, f"Member {user}", f"member{user}"))


MANAGER = caller(9000)


def at(db, now=NOW):
    return Session(db, now, counted_seeds())


@pytest.fixture
def s(db):
    for guild in (BIG, OTHER):
        big_server.fill(db, guild, ACCOUNTS, PAST, NOW)
    return at(db)


def sql(s, query):
    return s.db.execute(query).fetchall()


def rows_of(s, guild):
    having = "SELECT m.name FROM sqlite_master AS m, pragma_table_info(m.name) AS c"
    names = sql(s, f"{having} WHERE m.type = 'table' AND c.name = 'guild'")
    return [row for (name,) in names for row in sql(s, f"SELECT * FROM {name} WHERE guild={guild}")]


def purge_all(s):
    """Returns the number of batches. A crash could follow any, so each must leave sound books."""
    path, batches = Path(sql(s, "PRAGMA database_list")[0][2]), 0
    while housekeeping.purge(s):
        assert audit(path).problems == []
        batches += 1
    return batches


def test_a_reset_reaches_every_account_once_and_no_other_server(s):
    other, newcomer = rows_of(s, OTHER), caller(ACCOUNTS + 1)
    managing.reset(s, MANAGER, 1)
    managing.configure(s, MANAGER, {"starting_chips": 700})
    assert stats.of_player(s, BIG, ACCOUNTS - 1) == (Totals(), None)
    assert daily.claim(s, caller(ACCOUNTS)).balance == 1500
    assert daily.claim(s, newcomer).balance == 1200
    balances = dict(sql(s, f"SELECT user, balance FROM accounts WHERE guild = {BIG}"))
    assert (balances.pop(ACCOUNTS), balances.pop(ACCOUNTS + 1)) == (1500, 1200)
    assert set(balances.values()) == {1000}
    entered = "SELECT count(*), count(DISTINCT user) FROM ledger WHERE reason = 'season' AND act"
    assert sql(s, entered) == [(ACCOUNTS, ACCOUNTS)]
    assert sql(s, "SELECT guild FROM totals UNION SELECT guild FROM habits") == [(OTHER,)]
    assert stats.ranking(s, BIG, 1, Measure.WINS, Period.TODAY).places == []
    assert stats.ranking(s, OTHER, 1, Measure.WINS, Period.TODAY).places
    assert rows_of(s, OTHER) == other
    assert audit(Path(sql(s, "PRAGMA database_list")[0][2])).problems == []


def test_the_history_has_all_of_a_reset_before_the_play_that_followed_it(s):
    managing.reset(at(s.db, NOW + 10), MANAGER, 1)
    daily.claim(at(s.db, NOW + 20), caller(2))
    entries = server_history.history(s.db, BIG, None, 1000)
    assert [entry.what for entry in entries][: ACCOUNTS + 2] == [
        "daily",
        "reset",
        *["season"] * ACCOUNTS,
    ]


def test_forget_deletes_a_long_past_at_once_and_in_one_server_only(s):
    other = rows_of(s, OTHER)
    forgetting.forget(s, BIG, VETERAN)
    assert rounds.seats(s.db, BIG, 1) == {}
    assert stats.of_player(s, BIG, VETERAN) == (Totals(), None)
    for table in ("ledger", "round_seats"):
        assert sql(s, f"SELECT DISTINCT guild FROM {table} WHERE user = {VETERAN}") == [(OTHER,)]
    assert chips.count(at(s.db, s.now + DAY), caller(VETERAN)).balance == 1000
    assert rows_of(s, OTHER) == other


def test_reading_writes_nothing(s):
    managing.reset(s, MANAGER, 1)
    before = s.db.total_changes
    accounts.find(s.db, BIG, 2)
    stats.of_player(s, BIG, 3)
    stats.ranking(s, BIG, 4, Measure.WINS, Period.TODAY)
    assert s.db.total_changes == before


def test_the_purge_leaves_no_row_of_its_server_and_no_old_period(s):
    managing.ban(s, MANAGER, caller(2).player, None)
    managing.reset(s, MANAGER, 1)
    housekeeping.server_left(s, BIG)
    assert purge_all(at(s.db, NOW + 31 * DAY)) > 5
    assert rows_of(s, BIG) == []
    assert sql(s, "SELECT period, count(*) FROM totals GROUP BY period") == [(0, ACCOUNTS)]


def test_a_server_that_adds_the_bot_again_in_mid_purge_starts_afresh(s):
    other = rows_of(s, OTHER)
    housekeeping.server_left(s, BIG)
    s = at(s.db, NOW + 31 * DAY)
    for _ in range(2):
        housekeeping.purge(s)
    assert 0 < sql(s, f"SELECT count(*) FROM accounts WHERE guild = {BIG}")[0][0] < ACCOUNTS
    housekeeping.server_joined(s, BIG)
    assert (rows_of(s, BIG), rows_of(s, OTHER)) == ([], other)
    assert chips.count(s, caller(ACCOUNTS)).balance == 1000


@pytest.mark.parametrize("by", [by for by in Measure if by is not Measure.CHIPS])
def test_each_rank_is_one_more_than_the_players_who_did_better(s, by):
    def value(t):
        return {
            Measure.WINNINGS: t.net if t.rounds else None,
            Measure.WINS: t.wins if t.rounds else None,
            Measure.SKILL: (t.decisions - t.mistakes) / t.decisions if t.decisions >= 20 else None,
            Measure.MATCHES: t.matches_won if t.matches else None,
        }[by]

    everyone, banned = range(1, ACCOUNTS + 1), range(1, ACCOUNTS + 1, 7)
    for user in banned:
        managing.ban(s, MANAGER, caller(user).player, 1)
    values = {user: value(stats.of_player(s, BIG, user)[0]) for user in everyone}
    ranked = {user: v for user, v in values.items() if v is not None and user not in banned}
    order = sorted((1 + sum(v > ranked[user] for v in ranked.values()), user) for user in ranked)
    for asker in everyone:
        places = stats.ranking(s, BIG, asker, by, Period.ALL_TIME).places
        expected = [place for n, place in enumerate(order) if n < 10 or place[1] == asker]
        assert [(place.rank, place.user) for place in places] == expected


def begin_purge(s):
    housekeeping.server_left(s, BIG)
    housekeeping.purge(at(s.db, NOW + 31 * DAY))


# The rankings are for a caller who has no rank: finding one does grow, with the players ahead.
WORK = {
    **{by.value: lambda s, by=by: stats.ranking(s, BIG, 0, by, Period.TODAY) for by in Measure},
    "forget": lambda s: forgetting.forget(s, BIG, VETERAN),
    "purge": begin_purge,
    "old periods": lambda s: housekeeping.purge(at(s.db, NOW + 31 * DAY)),
}


@pytest.mark.parametrize("name", WORK)
def test_ten_times_the_server_takes_sqlite_no_more_instructions(name):
    def instructions(times):
        counted = []
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
            files.prepare(db)
            big_server.fill(db, BIG, 4 * ACCOUNTS * times, PAST, NOW)
            db.set_progress_handler(lambda: counted.append(1), 1)
            WORK[name](at(db))
        return len(counted)

    assert instructions(10) < 1.2 * instructions(1)
