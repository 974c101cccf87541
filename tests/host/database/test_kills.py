"""The real process is killed at each step of a backup, an upgrade and a restore in turn."""

import itertools
import shutil
import signal
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from bot.casino.admin.audit import audit
from bot.host import backups
from bot.store import Database, servers
from bot.store.file import copies, dated
from tests.host.database.files import NEWEST, dump, in_format, log_of, with_players
from tests.host.hosting import after

pytestmark = pytest.mark.slow

# A step is a change to a file in the folder, a new connection, or one of some SQL statements.
KILL_AT_STEP = """
import itertools, os, signal, sqlite3
steps, connect = itertools.count(), sqlite3.connect
def step():
    if next(steps) == {step}:
        os.kill(os.getpid(), signal.SIGKILL)
def on_event(event, arguments):
    if event in ("open", "os.mkdir", "os.rename", "os.remove") and {where!r} in str(arguments):
        step()
def on_statement(sql):
    if any(words in sql for words in ("mode = ", "integrity", "DROP T", "COMMIT", "checkpoint")):
        step()
def traced(path, **options):
    db = connect(path, **options)
    if {where!r} in str(path):
        db.set_trace_callback(on_statement)
        step()
    return db
sqlite3.connect = traced
sys.addaudithook(on_event)
"""


@pytest.fixture
def kills(launch, discord, tmp_path):
    async def at_each_step(original, *arguments, within="", done="Restored", **env):
        """Yields the database in a copy of the folder `original`, as each kill has left it."""
        for step in itertools.count():
            folder = shutil.copytree(original, tmp_path / f"killed-{step}")
            setup = KILL_AT_STEP.format(step=step, where=str(folder / within))
            env["BLACKJACK_DB"] = folder / "blackjack.db"
            process = launch(*after(setup, *arguments), **env)
            await discord.until(lambda p=process: not p.running or done in p.output, 30)
            if done in process.output:
                await process.kill()
                assert step > 5
                return
            assert process.exit_code == -signal.SIGKILL, process.output
            yield folder / "blackjack.db"

    return at_each_step


@pytest.fixture
def original(tmp_path):
    (tmp_path / "original").mkdir()
    return tmp_path / "original"


def as_the_bot_reads_it(database):
    copy = database.with_name("as-read.db")
    copies.back_up(database, copy)
    return dump(copy)


async def test_a_kill_during_a_backup_costs_no_backup_and_leaves_no_partial_one(kills, original):
    before = dump(await with_players(original / "blackjack.db"))
    for day in range(1, 8):
        backups.back_up(original / "blackjack.db", original / "backups", date(2020, 1, day))
    async for database in kills(original, within="backups", done="Made the backup"):
        folder = database.with_name("backups")
        whole = list(folder.glob("blackjack-*"))
        assert len(whole) >= 7 and all(dump(path) == before for path in whole)
        backups.back_up(database, folder, dated.today())
        assert dated.daily_backups(database, folder).path(dated.today()).exists()
        assert not list(folder.glob(".*/*"))


async def test_a_kill_during_an_upgrade_leaves_the_old_format_or_the_new_with_one_copy(
    kills, original, tmp_path
):
    with closing(sqlite3.connect(in_format(1, tmp_path / "blackjack.db"))) as db:
        db.executescript("PRAGMA journal_mode = WAL; UPDATE servers SET last_round = 99")
        for path in (tmp_path / "blackjack.db", log_of(tmp_path / "blackjack.db")):
            shutil.copy(path, original)
    before, formats = dump(tmp_path / "blackjack.db"), set()
    async for database in kills(original, done="Ready", BLACKJACK_BACKUPS="off"):
        found = as_the_bot_reads_it(database)
        formats.add(found[0])
        assert found == before or found[0] == NEWEST
        async with Database.open(database) as opened:
            assert await opened.transact(lambda db: servers.next_round(db, 1)) > 99
        (copy,) = database.parent.glob("blackjack-before-upgrade-*")
        assert dump(copy) == before
        assert audit(database) == (3, [])
    assert formats == {1, NEWEST}


async def test_a_kill_during_a_restore_leaves_the_old_database_or_the_new_and_the_old(
    kills, original, tmp_path
):
    async with Database.open(await with_players(tmp_path / "blackjack.db")) as opened:
        await opened.transact(lambda db: servers.next_round(db, 1))
        for path in (opened.path, log_of(opened.path)):
            shutil.copy(path, original)
    backup = in_format(1, tmp_path / "backup.db")
    old, new, formats = dump(opened.path), dump(backup), set()
    async for database in kills(original, "restore", backup):
        found = as_the_bot_reads_it(database)
        formats.add(found[0])
        if found != old:
            (aside,) = database.parent.glob("blackjack-before-restore-*")
            assert (found, as_the_bot_reads_it(aside / "blackjack.db")) == (new, old)
    assert formats == {1, NEWEST}
