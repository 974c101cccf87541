import sys
from importlib.metadata import version

import pytest

from tests.host.hosting import BOT, ROOT, after, complaints, refused

NO_DISCORD_PY = "sys.modules['discord'] = None"


@pytest.mark.parametrize("command", [(BOT,), (sys.executable, "-m", "bot")])
async def test_help_names_every_command_and_setting(launch, command):
    process = launch(*command, "--help")
    assert await process.wait() == 0
    commands = ("demo", "verify", "backup", "restore", "check", "doctor")
    for word in (*commands, "DISCORD_TOKEN", "BLACKJACK_DB", "BLACKJACK_BACKUPS"):
        assert word in process.output


@pytest.mark.parametrize("arguments", [["--help"], ["verify", ROOT / "tests/data/round-v1.json"]])
async def test_help_and_verify_need_no_discord_py_and_no_settings(launch, tmp_path, arguments):
    (tmp_path / ".env").write_bytes(b"\xff")
    process = launch(*after(NO_DISCORD_PY, *arguments), DISCORD_TOKEN=None)
    assert await process.wait() == 0, process.output


async def test_the_demo_without_its_packages_says_how_to_install_them(launch):
    line = await refused(launch(*after("sys.modules['simcord'] = None", "demo")))
    assert "./run demo" in line and 'pip install ".[demo]"' in line


async def test_the_demo_reads_no_settings_and_leaves_the_database_alone(launch, tmp_path, discord):
    (tmp_path / ".env").write_bytes(b"\xff")
    demo = launch(BOT, "demo", BROWSER="true")
    await demo.logged("http://")
    assert await demo.stop() == 0
    assert not discord.calls and not list(tmp_path.glob("blackjack.db*"))


async def test_no_token_and_no_terminal_gives_one_line_that_says_what_to_do(launch, tmp_path):
    process = launch(DISCORD_TOKEN=None)
    line = await refused(process)
    assert "DISCORD_TOKEN" in line and "demo" in line
    assert f"in the environment or in {tmp_path / '.env'}" in line and ".env.txt" in line
    assert not process.database.exists()


@pytest.mark.parametrize(
    ("env", "words"),
    [
        (
            {"BLACKJACK_LOG_LEVEL": "loud"},
            "BLACKJACK_LOG_LEVEL is not a level. Set it to one of DEBUG",
        ),
        ({"DISCORD_TOKEN": "your token here"}, "DISCORD_TOKEN holds ' ' at place 5"),
    ],
)
async def test_a_bad_setting_gives_one_line_before_discord_is_called(launch, discord, env, words):
    assert words in await refused(launch(**env))
    assert not discord.calls


async def test_the_bot_starts_from_a_file_saved_by_notepad(launch, discord, tmp_path):
    text = f'DISCORD_TOKEN = "Bot {discord.token}" \r\nBLACKJACK_DB=my chips.db\r\n'
    (tmp_path / ".env").write_bytes(text.encode("utf-8-sig"))
    bot = await launch(DISCORD_TOKEN=None, BLACKJACK_DB=None).ready()
    assert "permissions=274877959168" in bot.output
    assert (tmp_path / "my chips.db").exists() and not complaints(bot)


async def test_the_version_is_the_packages(launch):
    process = launch(BOT, "--version")
    assert (await process.wait(), process.output) == (
        0,
        f"blackjack-bot {version('blackjack-bot')}\n",
    )
