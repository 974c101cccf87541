"""The copy that is made before a migration."""

import sqlite3
from datetime import timedelta

import pytest

from bot.host.backups import remove_expired
from bot.store import Database, StoreError
from bot.store.file import dated, files
from tests.host.database.files import NEWEST, NEXT_RELEASE, dump, in_format
from tests.host.hosting import after, sql

RELEASED = files.migrations()


@pytest.fixture
def database(tmp_path):
    return in_format(1, tmp_path / "blackjack.db")


def saved(database):
    return sorted(database.parent.glob("*-before-upgrade-*"))


async def start(path):
    async with Database.open(path):
        pass


@pytest.mark.parametrize("number", range(1, NEWEST + 1))
async def test_an_upgrade_is_copied_first_even_with_backups_off(launch, tmp_path, number):
    before = dump(in_format(number, tmp_path / "blackjack.db"))
    bot = await launch(*after(NEXT_RELEASE), BLACKJACK_BACKUPS="off").ready()
    (copy,) = saved(bot.database)
    assert f"format {number} to {NEWEST + 1}. A copy in the old format is at {copy}" in bot.output
    assert dump(copy) == before
    assert dump(bot.database)[0] == NEWEST + 1
    await bot.stop()
    assert not (tmp_path / "backups").exists() and not (tmp_path / "off").exists()


async def test_a_new_or_current_database_is_not_copied(tmp_path):
    for _ in range(2):
        await start(tmp_path / "blackjack.db")
    assert not saved(tmp_path / "blackjack.db")


async def test_with_no_room_for_the_copy_nothing_is_migrated(database, monkeypatch):
    before, connect = database.read_bytes(), sqlite3.connect

    def with_no_room(path, **options):
        db = connect(path, **options)
        if "before-upgrade" in str(path):
            db.execute("PRAGMA max_page_count = 3")
        return db

    monkeypatch.setattr(sqlite3, "connect", with_no_room)
    with pytest.raises(StoreError, match=r"was not upgraded.*disk is full"):
        await start(database)
    assert database.read_bytes() == before
    assert not list(database.parent.glob("*before-upgrade*"))


async def test_an_upgrade_that_keeps_failing_leaves_one_copy_and_the_old_format(
    database, monkeypatch
):
    before, today = dump(database), dated.today()
    monkeypatch.setattr(files, "migrations", lambda: [*RELEASED, "SELECT nonsense"])
    for day in (today, today, today + timedelta(1), today + timedelta(2)):
        monkeypatch.setattr(dated, "today", lambda day=day: day)
        with pytest.raises(StoreError):
            await start(database)
        (copy,) = saved(database)
        assert dump(copy) == dump(database) == before


async def test_a_second_upgrade_in_one_day_keeps_the_first_copy(database):
    first = dump(database)
    await start(database)
    sql(in_format(1, database), "DELETE FROM accounts")
    second = dump(database)
    await start(database)
    assert sorted(map(dump, saved(database))) == sorted([first, second])


async def test_the_copy_is_removed_on_the_thirtieth_day_and_no_other_file(database):
    await start(database)
    log = dated.foreign_logs(database).path(dated.today())
    others = [
        database.with_name(f"{name}-2020-01-01.db") for name in ("blackjack", "x-before-upgrade")
    ]
    for path in (log, *others):
        path.touch()
    remove_expired(database, dated.today() + timedelta(29))
    assert saved(database)[0].name.startswith("blackjack") and log.exists()
    remove_expired(database, dated.today() + timedelta(30))
    assert {*database.parent.glob("*-20*")} == {*others}


async def test_the_running_bot_removes_an_expired_copy_even_with_backups_off(launch, tmp_path):
    expired = in_format(1, tmp_path / "blackjack-before-upgrade-2020-01-01.db")
    await launch(BLACKJACK_BACKUPS="off").logged(f"Removed {expired}")
    assert not expired.exists()
