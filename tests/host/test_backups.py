import sqlite3
from datetime import date, timedelta

import pytest

from bot.casino.audit import audit
from bot.host.backups import back_up
from bot.store import Database, StoreError
from tests.host.hosting import Game, after, sql
from tests.loopback import BotProcess

DAYS = [date(2026, 12, 28) + timedelta(n) for n in range(9)]


@pytest.fixture
async def database(tmp_path):
    async with Database.open(tmp_path / "blackjack.db") as opened:
        yield opened.path


def held(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


async def test_a_new_day_brings_a_backup_while_people_play(discord, tmp_path):
    often = after("from bot.host import backups; backups.LOOK_SECONDS = 0.05")
    game, env = Game(discord), {"BLACKJACK_BACKUPS": "my/backups"}
    async with BotProcess(discord, tmp_path, often, env=env, clock_off=0) as bot:
        await game.begin(bot.database)
        bot.step_clock(86_400)
        await bot.logged("(?s)Made the backup.*Made the backup")
        await game.finish()
    first, second = sorted((tmp_path / "my/backups").iterdir())
    assert (audit(first), audit(second)) == ((0, []), (2, []))
    assert sql(second, "SELECT sum(staked) FROM accounts") == [(200,)]


def test_the_eighth_days_replaces_the_first_and_no_other_file(database, tmp_path):
    folder = tmp_path / "backups"
    folder.mkdir()
    others = ["before-upgrade.db", "blackjack-2020-01-01.db", "other-daily-2020-01-01.db"]
    for name in others:
        (folder / name).touch()
    for day in DAYS[:8]:
        assert back_up(database, folder, day)
        assert back_up(database, folder, day) is None
    assert held(folder).keys() == {*others, *(f"blackjack-daily-{day}.db" for day in DAYS[1:8])}


def test_a_full_disk_costs_no_older_backup(database, tmp_path, monkeypatch):
    folder, connect = tmp_path / "backups", sqlite3.connect
    for day in DAYS[:7]:
        back_up(database, folder, day)
    before = held(folder)

    def with_no_room(path, **options):
        db = connect(path, **options)
        if str(folder) in str(path):
            db.execute("PRAGMA max_page_count = 3")
        return db

    with monkeypatch.context() as patch, pytest.raises(StoreError, match="disk is full"):
        patch.setattr(sqlite3, "connect", with_no_room)
        back_up(database, folder, DAYS[7])
    assert held(folder) == before
    assert back_up(database, folder, DAYS[7])


async def test_a_backup_that_fails_is_logged_and_the_bot_plays_on(launch, discord, tmp_path):
    (tmp_path / "taken").touch()
    game = Game(discord)
    bot = await launch(BLACKJACK_BACKUPS="taken").ready()
    await bot.logged("ERROR .* backup failed")
    await game.begin(bot.database)
    await game.finish()
