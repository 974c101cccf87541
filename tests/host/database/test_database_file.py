"""Files that the bot must refuse, backups, and the check."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.host import data_commands
from bot.host.exits import FAILED
from bot.store import Database, StoreError
from bot.store.file import files
from tests.host.database.files import contents
from tests.host.hosting import BOT, ScriptedRound, refused, sql
from tests.support.loopback import BotProcess, LoopbackDiscord

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group(__name__)]

PAGE = 4096


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The bytes of a database with a hand in progress."""

    async def play():
        async with LoopbackDiscord() as discord:
            game = ScriptedRound(discord)
            async with BotProcess(discord, tmp_path_factory.mktemp("played")) as bot:
                await game.begin(bot.database)
                await bot.stop()
        return bot.database.read_bytes()

    return asyncio.run(play())


@pytest.fixture
def database(played, tmp_path, monkeypatch):
    path = tmp_path / "blackjack.db"
    path.write_bytes(played)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BLACKJACK_DB", str(path))
    return path


def garbage(path):
    path.write_bytes(b"shopping list\n" * 500)


def truncated(path):
    path.write_bytes(path.read_bytes()[: 5 * PAGE + 100])


def emptied(path):
    path.write_bytes(b"")


def one_byte(path):
    path.write_bytes(b"S")


def scribbled(path, table="ledger"):
    [(page,)] = sql(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"\xa5" * PAGE)


def scribbled_schema(path):
    path.write_bytes(
        path.read_bytes().replace(b"CREATE TABLE ledger", b"CREATE \xff\xfeBLE ledger")
    )


def foreign(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


def foreign_and_empty(path):
    path.unlink()
    sql(path, "PRAGMA application_id = 7")


def newer(path):
    sql(path, "PRAGMA user_version = 999")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (garbage, "is damaged"),
        (truncated, "is damaged"),
        (scribbled, "is damaged"),
        (foreign, "belongs to another program"),
        (newer, "newer blackjack-bot"),
    ],
)
async def test_a_bad_file_is_refused_and_left_untouched(launch, discord, database, spoil, words):
    spoil(database)
    before = database.read_bytes()
    assert words in await refused(launch())
    assert data_commands.check() == data_commands.backup(database.with_name("copy.db")) == FAILED
    assert database.read_bytes() == before
    assert not discord.calls and not database.with_name("copy.db").exists()


@pytest.mark.parametrize("spoil", [one_byte, scribbled_schema, foreign_and_empty])
async def test_a_file_that_sqlite_would_misjudge_is_refused_too(database, spoil):
    spoil(database)
    before = database.read_bytes()
    with pytest.raises(StoreError, match="left as it is"):
        async with Database.open(database):
            pass
    assert database.read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (Path.unlink, "There is no file"),
        (emptied, "is empty"),
        (one_byte, "is damaged"),
        (garbage, "is damaged"),
        (truncated, "is damaged"),
        (scribbled, "is damaged"),
        (scribbled_schema, "is damaged"),
        (foreign, "belongs to another program"),
        (foreign_and_empty, "belongs to another program"),
        (newer, "newer blackjack-bot"),
    ],
)
def test_restore_refuses_a_bad_file_and_changes_nothing(database, played, capsys, spoil, words):
    backup = database.with_name("copy.db")
    backup.write_bytes(played)
    spoil(backup)
    before = contents(database.parent)
    assert data_commands.restore(backup) == FAILED
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line and str(backup) in line and line.endswith("Nothing was changed.")
    assert contents(database.parent) == before


async def test_a_large_file_starts_on_a_partial_check_that_check_completes(database, monkeypatch):
    monkeypatch.setattr(files, "WHOLE_CHECK_BYTES", PAGE)
    scribbled(database, "habits")
    async with Database.open(database):
        pass
    assert data_commands.check() == FAILED
    scribbled(database, "accounts")
    with pytest.raises(StoreError, match="is damaged"):
        async with Database.open(database):
            pass


async def test_a_database_that_cannot_be_written_gives_one_line(launch, tmp_path):
    (tmp_path / "file").touch()  # nobody, not even root, can create a file inside a file
    line = await refused(launch(BLACKJACK_DB=tmp_path / "file" / "blackjack.db"))
    assert "Can't use the database" in line and "BLACKJACK_DB" in line


@pytest.mark.parametrize("name", [".", "missing/blackjack.db", "long" * 100])
async def test_a_path_that_cannot_be_a_database_is_explained(tmp_path, name):
    with pytest.raises(StoreError, match="BLACKJACK_DB"):
        async with Database.open(tmp_path / name):
            pass


async def test_the_first_start_writes_no_journal_that_a_crash_could_leave(tmp_path):
    (tmp_path / "new.db-journal").symlink_to("missing/journal")  # makes writing one fail
    with closing(sqlite3.connect(tmp_path / "new.db", isolation_level=None)) as db:
        files.prepare(db)
        assert db.execute("PRAGMA journal_mode").fetchall() == [("wal",)]


async def test_a_second_bot_is_refused_and_the_first_plays_on(launch, discord, tmp_path):
    game = ScriptedRound(discord)
    first = await launch().ready()
    await game.begin(first.database)
    (tmp_path / "link.db").symlink_to(first.database)
    for second in (launch(), launch(BLACKJACK_DB="link.db")):
        assert "already running" in await refused(second)
    await game.finish()
    assert discord.gateway.identifies == 1


async def test_a_backup_taken_during_play_is_restored_and_played_on(launch, discord, tmp_path):
    game = ScriptedRound(discord)
    elsewhere = discord.add_guild()
    channel, carol = elsewhere.add_channel(), elsewhere.add_player("Carol")
    bot = await launch().ready()
    await game.begin(bot.database)
    backup = launch(BOT, "backup", "copy.db", DISCORD_TOKEN=None)
    check = launch(BOT, "check", DISCORD_TOKEN=None)
    while backup.running or check.running:
        await carol.slash(channel, "blackjack")
        await carol.slash(channel, "leave")
    assert (backup.exit_code, check.exit_code) == (0, 0), backup.output + check.output
    await game.finish()
    await bot.kill()

    assert await launch(BOT, "restore", "copy.db", DISCORD_TOKEN=None).wait() == 0
    await bot.start().ready()
    await game.finish()
    assert await launch(BOT, "check").wait() == 0


def test_a_backup_is_one_file_that_only_its_owner_can_read(database, tmp_path):
    database.chmod(0o644)
    (tmp_path / "safe").mkdir()
    assert data_commands.backup(tmp_path / "safe/copy.db") == 0
    assert [file.stat().st_mode & 0o777 for file in (tmp_path / "safe").iterdir()] == [0o600]


@pytest.mark.parametrize(
    ("target", "words"), [("blackjack.db", "exists already"), ("missing/copy.db", "Can't write")]
)
def test_a_backup_needs_a_new_name_in_a_real_folder(database, played, capsys, target, words):
    assert data_commands.backup(database.parent / target) == FAILED
    assert words in capsys.readouterr().err
    assert database.read_bytes() == played


def test_check_passes_on_a_good_file_whatever_the_token(database, capsys, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "not a token")
    assert data_commands.check() == 0
    assert "is sound, and its 2 account(s) agree" in capsys.readouterr().out


def test_check_does_not_create_a_missing_database(database, capsys):
    database.unlink()
    assert data_commands.check() == FAILED
    assert "There is no database" in capsys.readouterr().err
    assert not database.exists()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("UPDATE accounts SET balance = 901", "balance of 901; the ledger says 900"),
        ("UPDATE accounts SET staked = 5", "has 5 staked; the ledger says 100"),
        ("UPDATE ledger SET held = 0", "has 100 staked; the ledger says 0"),
        ("DELETE FROM tables", "the tables hold 0"),
        ("DELETE FROM accounts", "balance of 0; the ledger says 900"),
        ("DELETE FROM accounts; DELETE FROM ledger", "100 on a table, and no account"),
        ("UPDATE tables SET state = '{'", "A table can't be read"),
    ],
)
def test_check_names_each_kind_of_mismatch(database, capsys, change, words):
    for statement in change.split(";"):
        sql(database, statement)
    assert data_commands.check() == FAILED
    assert words in capsys.readouterr().out
