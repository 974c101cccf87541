import sqlite3
from datetime import date, timedelta

import pytest

from bot.casino.admin.audit import audit
from bot.host.backups import back_up
from bot.host.settings import HostSettings
from bot.store import Database, StoreError
from bot.store.file import copies, dated
from tests.host.database.files import contents, with_players
from tests.host.hosting import ScriptedRound, after, sql
from tests.support.loopback import BotProcess

pytestmark = pytest.mark.slow

DAYS = [date(2026, 12, 28) + timedelta(n) for n in range(40)]

BUG_IN_THE_FIRST_BACKUP = """
from bot.host import backups
from bot.store.file import disk
backups.INTERVAL_SECONDS, publish = 0.05, disk.publish
def fail_once(draft, target):
    disk.publish = publish
    raise ZeroDivisionError("a bug")
disk.publish = fail_once
"""


@pytest.fixture
async def database(tmp_path):
    async with Database.open(tmp_path / "blackjack.db") as opened:
        yield opened.path


def names(folder):
    return {path.name for path in folder.iterdir()}


def daily(days):
    return {f"blackjack-daily-{day}.db" for day in days}


async def test_backups_are_made_beside_the_database_by_default(launch, tmp_path):
    (tmp_path / "data").mkdir()
    await launch(BLACKJACK_DB="data/chips.db").logged("Made the backup")
    assert names(tmp_path / "data/backups") == {f"chips-daily-{dated.today()}.db"}


@pytest.mark.parametrize("word", ["off", "OFF", "Off"])
def test_off_is_not_the_name_of_a_folder(word):
    assert HostSettings({"BLACKJACK_BACKUPS": word}).backups() is None


async def test_a_new_day_brings_a_backup_while_people_play(discord, tmp_path):
    often = after("from bot.host import backups; backups.INTERVAL_SECONDS = 0.05")
    game, env = ScriptedRound(discord), {"BLACKJACK_BACKUPS": "my/backups"}
    async with BotProcess(discord, tmp_path, often, env=env, clock_off=0) as bot:
        await game.begin(bot.database)
        await bot.logged("(?s)Made the backup.*Made the backup")  # the second has the first player
        bot.step_clock(86_400)
        await bot.logged(f"Made the backup .*{dated.today() + timedelta(1)}")
        await game.finish()
    first, second = sorted((tmp_path / "my/backups").iterdir())
    assert audit(first).accounts and audit(second) == (2, [])
    assert sql(second, "SELECT sum(staked) FROM accounts") == [(200,)]


def test_the_eighth_days_replaces_the_first_and_no_other_file(database, tmp_path):
    folder = tmp_path / "backups"
    folder.mkdir()
    others = ["before-upgrade.db", "blackjack-2020-01-01.db", "other-daily-2020-01-01.db"]
    for name in others:
        (folder / name).touch()
    for day in DAYS[:8]:
        back_up(database, folder, day)
    assert names(folder) == {*others, *daily(DAYS[1:8])}


async def test_a_restart_does_not_replace_the_days_backup(tmp_path):
    database, folder = await with_players(tmp_path / "blackjack.db"), tmp_path / "backups"
    back_up(database, folder, DAYS[0])
    before = contents(folder)
    sql(database, "DELETE FROM accounts")
    back_up(database, folder, DAYS[0])
    assert contents(folder) == before


@pytest.mark.parametrize("players", [0, 2])
async def test_a_new_database_never_pushes_out_the_real_ones_backups(tmp_path, caplog, players):
    database, folder = await with_players(tmp_path / "blackjack.db"), tmp_path / "backups"
    for day in DAYS[:7]:
        back_up(database, folder, day)
    assert not caplog.messages
    database.unlink()
    await with_players(database, players)
    for day in DAYS[7:]:
        back_up(database, folder, day)
    assert names(folder) == daily(DAYS[:7] + DAYS[-7:])
    assert f"{DAYS[6]}.db is a backup of another database" in caplog.messages[-1]


@pytest.mark.parametrize(("players", "kept"), [(0, 7), (2, 8)])
async def test_backups_stay_bounded_if_the_database_is_wiped_every_day(tmp_path, players, kept):
    database, folder = tmp_path / "blackjack.db", tmp_path / "backups"
    for day in DAYS[:10]:
        back_up(await with_players(database, players), folder, day)
        database.unlink()
    assert names(folder) == daily(DAYS[10 - kept : 10])


async def test_the_last_players_deleted_data_leaves_the_backups_in_a_week(tmp_path):
    database, folder = await with_players(tmp_path / "blackjack.db"), tmp_path / "backups"
    back_up(database, folder, DAYS[0])
    sql(database, "DELETE FROM accounts")
    for day in DAYS[1:8]:
        back_up(database, folder, day)
    assert names(folder) == daily(DAYS[1:8])


def test_backups_dated_by_a_wrong_clock_do_not_push_out_todays(database, tmp_path):
    for day in DAYS[-7:] + DAYS[:7]:
        back_up(database, tmp_path / "backups", day)
    assert names(tmp_path / "backups") == daily(DAYS[:7])


def test_a_full_disk_costs_no_older_backup(database, tmp_path, monkeypatch):
    folder, connect = tmp_path / "backups", sqlite3.connect
    for day in DAYS[:7]:
        back_up(database, folder, day)
    before = contents(folder)

    def with_no_room(path, **options):
        db = connect(path, **options)
        if str(folder) in str(path):
            db.execute("PRAGMA max_page_count = 3")
        return db

    with monkeypatch.context() as patch, pytest.raises(StoreError, match="disk is full"):
        patch.setattr(sqlite3, "connect", with_no_room)
        back_up(database, folder, DAYS[7])
    assert contents(folder) == before
    back_up(database, folder, DAYS[7])
    assert names(folder) == daily(DAYS[1:8])


async def test_a_backup_that_fails_is_logged_and_the_bot_plays_on(launch, discord, tmp_path):
    (tmp_path / "taken").touch()
    game = ScriptedRound(discord)
    bot = await launch(BLACKJACK_BACKUPS="taken").ready()
    await bot.logged("ERROR .* backup failed")
    await game.begin(bot.database)
    await game.finish()


async def test_a_backup_that_meets_a_bug_is_retried_and_leaves_no_partial_file(launch, tmp_path):
    bot = launch(*after(BUG_IN_THE_FIRST_BACKUP))
    await bot.logged("(?s)ERROR .* backup failed.*ZeroDivisionError.*Made the backup")
    assert names(tmp_path / "backups") == daily([dated.today()])


@pytest.mark.parametrize("players_before", [0, 1])
async def test_a_database_that_was_moved_in_today_is_backed_up_today(tmp_path, players_before):
    database, folder = tmp_path / "blackjack.db", tmp_path / "backups"
    back_up(await with_players(database, players_before), folder, DAYS[0])
    copies.restore(await with_players(tmp_path / "moved.db", 3), database, DAYS[0])
    for _ in range(2):
        back_up(database, folder, DAYS[0])
    saved = sorted(audit(path).accounts for path in folder.iterdir())
    assert saved == [1] * players_before + [3]
