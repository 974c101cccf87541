"""The releases that wrote the old formats, taken from git and run as real processes."""

import shutil
import subprocess
import sys

import pytest

from bot.casino.admin.audit import audit
from tests.host.database.files import NEXT_RELEASE, dump, in_format, log_of
from tests.host.hosting import BOT, ROOT, after, complaints, refused

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("number", [1, 2])]

COMMITS = {1: "2d65dce", 2: "5b7ef7d"}
DROPPED_DEPENDENCIES = {1: [], 2: ["isal==1.9.1"]}
"""What each release needs that the bot no longer installs."""


@pytest.fixture
def earlier(number, launch, tmp_path_factory):
    """Starts the release that wrote format `number`."""
    if not shutil.which("git"):
        pytest.skip("needs git")
    code = tmp_path_factory.mktemp("release") / "code.zip"
    command = ["git", "archive", "--output", code, COMMITS[number], "bot"]
    if subprocess.run(command, cwd=ROOT, capture_output=True).returncode:
        pytest.skip("needs the project's git history")
    shutil.unpack_archive(code, code.parent)
    for package in DROPPED_DEPENDENCIES[number]:
        install = [sys.executable, "-m", "pip", "install", "--target", code.parent, package]
        subprocess.run(install, check=True)
    return lambda *arguments: launch(
        sys.executable, "-m", "bot", *arguments, PYTHONPATH=code.parent
    )


async def killed_after_a_bet(bot, discord):
    guild = discord.add_guild()
    channel, player = guild.add_channel(), guild.add_player("Zoe")
    await bot.ready()
    await discord.until(lambda: not log_of(bot.database).stat().st_size)  # its hourly clean-up
    await player.slash(channel, "blackjack", bet="100")
    await bot.kill()
    assert log_of(bot.database).stat().st_size


async def test_it_opens_the_copy_made_before_the_upgrade(earlier, number, launch, tmp_path):
    before = audit(in_format(number, tmp_path / "blackjack.db"))
    await (await launch(*after(NEXT_RELEASE)).ready()).stop()
    assert "newer blackjack-bot" in await refused(earlier())
    (copy,) = tmp_path.glob("blackjack-before-upgrade-*")
    assert await launch(BOT, "restore", copy).wait() == 0
    check = earlier("check")
    assert await check.wait() == 0 and f"its {before.accounts} account(s)" in check.output
    assert await (await earlier().ready()).stop() == 0


async def test_the_log_that_it_left_when_killed_is_applied_and_copied(
    earlier, number, launch, discord, tmp_path
):
    accounts = audit(in_format(number, tmp_path / "blackjack.db")).accounts
    await killed_after_a_bet(earlier(), discord)
    bot = await launch(*after(NEXT_RELEASE)).ready()
    (copy,) = tmp_path.glob("blackjack-before-upgrade-*")
    assert audit(copy) == (accounts + 1, []) and dump(copy)[0] == number
    assert not any("-wal" in line for line in complaints(bot))


async def test_the_log_that_it_left_on_a_new_host_is_not_applied_to_the_real_file(
    earlier, number, launch, discord, tmp_path
):
    database = in_format(number, tmp_path / "blackjack.db")
    await (await earlier().ready()).stop()
    real = database.rename(tmp_path / "real.db")
    await killed_after_a_bet(earlier(), discord)
    shutil.copy(real, database)
    await launch().logged("(?s)was left by another database.*Ready")
    assert audit(database) == audit(real)
