"""Moving the database to another host, and the `-wal` file that a killed bot leaves behind."""

import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from bot import __version__
from bot.casino.admin.audit import audit
from bot.store import Database, servers
from bot.store.file import copies
from tests.host.database.files import NEWEST, dump, in_format, log_of, with_players
from tests.host.hosting import BOT, ScriptedRound, after, complaints, sql

pytestmark = pytest.mark.slow

CLOSE_THAT_HANGS = """
import asyncio, bot.chat, bot.host.serving
bot.host.serving.DISCONNECTING_SECONDS = 0.1
bot.chat.BlackjackBot.close = lambda self: asyncio.sleep(600)
bot.host.serving.CLOSING_SECONDS = 5
"""


def next_round(db):
    return servers.next_round(db, 1)


def as_if_killed(database, folder):
    """Copy an open database and its log, which gives the files that a kill would leave."""
    folder.mkdir(exist_ok=True)
    for path in (database, log_of(database)):
        shutil.copy(path, folder)
    assert log_of(folder / database.name).stat().st_size
    return folder / database.name


def killed_without_stamps(database, script, folder):
    """As an earlier release or another program would leave the files."""
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.executescript(f"PRAGMA journal_mode = WAL; {script}")
        return as_if_killed(database, folder)


async def last_round_after_a_start(path):
    async with Database.open(path) as database:
        return await database.transact(next_round) - 1


async def test_the_first_line_tells_a_new_database_from_the_real_one(launch, tmp_path):
    bot = await launch(BLACKJACK_DB=None).ready()
    await bot.stop()
    start = f"blackjack-bot {__version__}. The database {bot.database}"
    assert bot.output.splitlines()[0].endswith(f"{start} is new and empty.")
    in_format(1, bot.database)
    await bot.start().ready()
    assert bot.output.splitlines()[0].endswith(f"{start} has 1 server(s) and 3 player(s).")


@pytest.mark.parametrize(
    ("command", "how"),
    [((), signal.SIGTERM), ((), signal.SIGHUP), (after(CLOSE_THAT_HANGS), signal.SIGTERM)],
    ids=["stopped", "terminal closed", "connection hangs"],
)
async def test_a_stopped_bots_file_is_complete_by_itself(launch, discord, tmp_path, command, how):
    game = ScriptedRound(discord)
    bot = await launch(*command).ready()
    await game.begin(bot.database)
    # While another program has the file open, SQLite's own close leaves the moves in the log.
    with closing(sqlite3.connect(bot.database)) as viewer:
        viewer.execute("SELECT * FROM accounts").fetchall()
        assert await bot.stop(how) == 0
        shutil.copy(bot.database, tmp_path / "moved.db")
    await launch(BLACKJACK_DB="moved.db").ready()
    await game.finish()


async def test_the_host_is_told_if_a_reader_keeps_moves_in_the_log(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("bot.store.database.READER_WAIT_MS", 1)
    path = await with_players(tmp_path / "blackjack.db")
    with closing(sqlite3.connect(path)) as viewer:
        async with Database.open(path) as database:
            viewer.executescript("BEGIN; SELECT * FROM accounts")
            await database.transact(next_round)
        assert "newest moves are still in blackjack.db-wal" in caplog.text


async def test_a_file_uploaded_over_a_killed_bots_keeps_every_account(launch, discord, tmp_path):
    real = await with_players(tmp_path / "real.db", 3)
    bot = await launch().ready()
    await ScriptedRound(discord).begin(bot.database)
    await bot.kill()
    leftover = log_of(bot.database).read_bytes()
    shutil.copy(real, bot.database)

    check, doctor = launch(BOT, "check"), launch(BOT, "doctor")
    assert await launch(BOT, "backup", "copy.db").wait() == await check.wait() == 0
    await doctor.wait()
    assert "its 3 account(s)" in check.output and "with 3 account(s)" in doctor.output
    assert dump(tmp_path / "copy.db") == dump(real)
    assert bot.database.read_bytes() == real.read_bytes()

    await bot.start().ready()
    assert "3 player(s)" in bot.output.splitlines()[0]
    assert "blackjack.db-wal was left by another database" in complaints(bot)[0]
    assert [path.read_bytes() for path in tmp_path.glob("*-foreign-*")] == [leftover]
    assert audit(bot.database) == (3, [])


async def test_a_killed_bots_own_log_is_read_by_check_backup_and_the_bot(launch, discord, tmp_path):
    game = ScriptedRound(discord)
    bot = await launch().ready()
    await game.begin(bot.database)
    await bot.kill()
    assert await launch(BOT, "backup", "copy.db").wait() == 0
    assert audit(bot.database) == audit(tmp_path / "copy.db") == (2, [])
    await bot.start().ready()
    await game.finish()
    assert not complaints(bot)


@pytest.mark.parametrize("checkpoint", ["PASSIVE", "RESTART", "TRUNCATE"])
async def test_a_log_fits_its_file_after_any_checkpoint_and_no_older_copy(tmp_path, checkpoint):
    path = tmp_path / "blackjack.db"
    async with Database.open(path) as database:
        for _ in range(4):
            await database.transact(next_round)
        older = as_if_killed(path, tmp_path / "older")
        sql(older, "PRAGMA wal_checkpoint")
        await database.transact(next_round)
        sql(path, f"PRAGMA wal_checkpoint({checkpoint})")
        await database.transact(next_round)
        own, replaced = (as_if_killed(path, tmp_path / name) for name in ("own", "replaced"))
    shutil.copy(older, replaced)
    assert await last_round_after_a_start(own) == 6
    assert await last_round_after_a_start(replaced) == 4


async def test_a_log_does_not_undo_a_later_copy_of_the_same_database(tmp_path):
    path = tmp_path / "blackjack.db"
    async with Database.open(path) as database:
        await database.transact(next_round)
        killed = as_if_killed(path, tmp_path / "killed")
        await database.transact(next_round)
    shutil.copy(path, killed)
    assert await last_round_after_a_start(killed) == 2


async def test_a_backup_copied_into_place_by_hand_is_not_given_the_old_log(tmp_path):
    path = tmp_path / "blackjack.db"
    async with Database.open(path) as database:
        await database.transact(next_round)
        copies.back_up(path, tmp_path / "copy.db")
        await database.transact(next_round)
        killed = as_if_killed(path, tmp_path / "killed")
    shutil.copy(tmp_path / "copy.db", killed)
    assert await last_round_after_a_start(killed) == 1


async def test_a_log_whose_database_was_deleted_is_set_aside(tmp_path):
    async with Database.open(tmp_path / "blackjack.db") as database:
        await database.transact(next_round)
        killed = as_if_killed(database.path, tmp_path / "killed")
    killed.unlink()
    assert await last_round_after_a_start(killed) == 0
    assert len(list(killed.parent.glob("*-foreign-*"))) == 1


@pytest.mark.parametrize("number", range(1, NEWEST + 1))
async def test_a_files_own_log_without_stamps_is_applied(tmp_path, number):
    path = in_format(number, tmp_path / "blackjack.db")
    killed = killed_without_stamps(path, "UPDATE servers SET last_round = 99", tmp_path / "killed")
    assert await last_round_after_a_start(killed) == 99


@pytest.mark.parametrize(
    "other_history",
    [
        "DELETE FROM servers",
        "UPDATE servers SET last_round = 1",
        "UPDATE ledger SET at = at + 1",
        "DELETE FROM accounts",
    ],
)
@pytest.mark.parametrize("number", range(1, NEWEST + 1))
async def test_another_files_log_without_stamps_is_not_applied(tmp_path, number, other_history):
    real = in_format(number, tmp_path / "real.db")
    sql(real, "PRAGMA journal_mode = WAL")
    other = in_format(number, tmp_path / "blackjack.db")
    killed = killed_without_stamps(other, other_history, tmp_path / "killed")
    shutil.copy(real, killed)
    copies.back_up(killed, tmp_path / "copy.db")
    assert dump(tmp_path / "copy.db") == dump(real)


@pytest.mark.parametrize(("current_servers", "accounts"), [([2], 0), ([], 3)])
def test_a_log_without_stamps_may_purge_a_server_unless_it_is_the_only_one(
    tmp_path, current_servers, accounts
):
    path = in_format(1, tmp_path / "blackjack.db")
    for guild in current_servers:
        sql(path, f"INSERT INTO servers (guild) VALUES ({guild})")
    sql(path, "UPDATE servers SET removed_at = 0 WHERE guild = 1")
    purge = ";".join(
        f"DELETE FROM {name} WHERE guild = 1" for name in ("servers", "accounts", "ledger")
    )
    assert audit(killed_without_stamps(path, purge, tmp_path / "killed")).accounts == accounts
