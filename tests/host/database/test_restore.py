"""`blackjack-bot restore`. Its refusals of bad files are in test_database_file.py."""

import pytest

from bot.casino.admin.audit import audit
from bot.host.exits import FAILED
from bot.store import StoreError
from bot.store.file import copies, dated
from tests.host.database.files import contents, dump, in_format, log_of, with_players
from tests.host.hosting import BOT, ScriptedRound, refused, sql


@pytest.fixture
def backup(tmp_path):
    return in_format(1, tmp_path / "backup.db")


async def test_a_restore_waits_for_the_bot_to_stop_and_can_be_undone(launch, discord, backup):
    game, original = ScriptedRound(discord), backup.read_bytes()
    bot = await launch().ready()
    await game.begin(bot.database)
    assert "The bot is running" in await refused(launch(BOT, "restore", backup), FAILED)
    await bot.kill()
    killed = {path.name: path.read_bytes() for path in (bot.database, log_of(bot.database))}

    restore = launch(BOT, "restore", backup, DISCORD_TOKEN=None)
    assert await restore.wait() == 0
    (aside,) = backup.parent.glob("*-before-restore-*")
    assert str(aside) in restore.output and contents(aside) == killed
    assert not log_of(bot.database).exists()
    assert dump(bot.database) == dump(backup) and backup.read_bytes() == original

    assert await launch(BOT, "restore", aside / "blackjack.db").wait() == 0
    assert len(list(backup.parent.glob("*-before-restore-*"))) == 2
    await bot.start().ready()
    await game.finish()


def test_a_new_host_has_nothing_to_set_aside(backup, tmp_path):
    assert copies.restore(backup, tmp_path / "blackjack.db", dated.today()) is None
    assert audit(tmp_path / "blackjack.db") == (3, [])


def test_a_damaged_database_is_set_aside_as_it_is(backup, tmp_path):
    database = tmp_path / "blackjack.db"
    database.write_bytes(b"scribbles")
    aside = copies.restore(backup, database, dated.today())
    assert contents(aside) == {"blackjack.db": b"scribbles"}
    assert dump(database) == dump(backup)


async def test_a_link_to_the_database_stays_a_link(backup, tmp_path):
    real, link = await with_players(tmp_path / "real.db"), tmp_path / "blackjack.db"
    link.symlink_to(real)
    with pytest.raises(StoreError, match="is the bot's present database"):
        copies.restore(real, link, dated.today())
    copies.restore(backup, link, dated.today())
    assert link.is_symlink() and dump(real) == dump(backup)


async def test_the_host_is_told_if_the_restored_chips_dont_add_up(launch, backup):
    sql(backup, "UPDATE accounts SET balance = balance + 1")
    restore = launch(BOT, "restore", backup)
    assert await restore.wait() == 0
    assert "with 3 account(s). Its chips don't add up" in restore.output


def test_a_folder_is_refused_with_what_to_name_instead(tmp_path):
    with pytest.raises(StoreError, match=r"is a folder\. Name a \.db file"):
        copies.restore(tmp_path, tmp_path / "blackjack.db", dated.today())
