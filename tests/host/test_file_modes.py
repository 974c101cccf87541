"""Only their owner can read the files that hold the token, the seeds and the players' data."""

from pathlib import Path

from bot.store.file import disk
from tests.host.database.files import in_format
from tests.host.hosting import ScriptedRound, after

USUAL_UMASK = "import os; os.umask(0o022)"


def open_to_others(folder):
    """The test's own logs are left out."""
    paths = (path for path in folder.rglob("*") if path.suffix != ".log")
    return {path.name for path in paths if path.stat().st_mode & 0o077}


async def test_new_files_are_private_under_the_usual_umask(launch, discord, tmp_path):
    bot = await launch(*after(USUAL_UMASK)).ready()
    await ScriptedRound(discord).begin(bot.database)
    await bot.logged("Made the backup")
    assert len(list(tmp_path.glob("blackjack.db*"))) == 4
    assert open_to_others(tmp_path) == set()


async def test_what_a_restore_and_an_upgrade_save_is_private(launch, tmp_path):
    for name in ("blackjack.db", "backup.db"):
        in_format(1, tmp_path / name).chmod(0o644)
    assert await launch(*after(USUAL_UMASK, "restore", "backup.db")).wait() == 0
    assert open_to_others(tmp_path) == {"backup.db"}
    await launch(*after(USUAL_UMASK)).logged("(?s)Upgrading.*Made the backup")
    assert open_to_others(tmp_path) == {"backup.db"}


async def test_existing_files_are_tightened_at_the_start(launch, discord, tmp_path):
    bot = await launch().ready()
    await ScriptedRound(discord).begin(bot.database)
    await bot.logged("Made the backup")
    await bot.kill()
    (tmp_path / ".env").touch()
    (backup,) = (tmp_path / "backups").iterdir()
    backup.rename(backup.with_name("blackjack-daily-2020-01-01.db"))
    for path in filter(Path.is_file, tmp_path.rglob("*")):
        path.chmod(0o664)
    await bot.start().logged("Made the backup")
    assert open_to_others(tmp_path) == set()


def test_a_file_that_cannot_be_tightened_gets_a_warning(tmp_path, monkeypatch, caplog):
    def refuse(path, mode):
        raise PermissionError(1, "Operation not permitted")

    (tmp_path / ".env").touch()
    (tmp_path / ".env").chmod(0o644)
    monkeypatch.setattr(Path, "chmod", refuse)
    disk.make_private(tmp_path / ".env")
    assert f"may be able to read {tmp_path / '.env'}" in caplog.text
