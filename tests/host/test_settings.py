import logging
import stat
from pathlib import Path

import pytest

from bot.host import settings
from bot.host.envfile import save_token
from bot.host.exits import SetupError
from bot.host.logs import RedactingFormatter
from tests.host.hosting import ROOT

TOKEN = "Ab1.c-2.D_3"
BOM = "\ufeff"


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in settings.NAMES:
        monkeypatch.delenv(name, raising=False)

    def write_and_read(text, encoding="utf-8"):
        Path(".env").write_bytes(text.encode(encoding))
        return settings.read()

    return write_and_read


@pytest.mark.parametrize(
    "text",
    [
        f"DISCORD_TOKEN={TOKEN}",
        f"{BOM}DISCORD_TOKEN={TOKEN}\r\n",
        f'DISCORD_TOKEN="{TOKEN}"\r\n',
        f"  DISCORD_TOKEN = ' {TOKEN} '  \n",
        f"DISCORD_TOKEN=Bot {TOKEN}\n",
        f'DISCORD_TOKEN=bot  "{TOKEN}"\n',
        f'export DISCORD_TOKEN="Bot {TOKEN}" # mine\n',
        f"DISCORD_TOKEN={TOKEN}\u00a0\n",
    ],
)
def test_a_token_is_read_however_it_was_pasted_and_saved(read, text):
    assert read(text).token() == TOKEN


def test_the_example_file_gives_the_defaults_and_no_token(read):
    given = read((ROOT / ".env.example").read_text())
    assert given.token() == ""
    assert given.database() == Path("blackjack.db")
    assert given.log_level() == logging.INFO


def test_the_environment_wins_unless_it_is_empty(read, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", f'"{TOKEN}" ')
    monkeypatch.setenv("BLACKJACK_LOG_LEVEL", "")
    given = read("DISCORD_TOKEN=older\nBLACKJACK_LOG_LEVEL=debug")
    assert (given.token(), given.log_level()) == (TOKEN, logging.DEBUG)


def test_a_path_is_taken_as_written_but_for_the_home_folder(read):
    assert read("BLACKJACK_DB=${HOME}/é.db").database() == Path("${HOME}/é.db")
    assert read(r"BLACKJACK_DB=C:\new\table.db").database() == Path(r"C:\new\table.db")
    assert read("BLACKJACK_DB=~/chips.db").database() == Path.home() / "chips.db"


def test_a_windows_path_mangled_by_double_quotes_is_refused(read):
    with pytest.raises(SetupError, match="leave the quotes out"):
        read(r'BLACKJACK_DB="C:\new\table.db"').database()


@pytest.mark.parametrize("token", [f"“{TOKEN}”", f"{TOKEN}\u200b", f"<{TOKEN}>", f"my {TOKEN}"])
def test_a_stray_character_is_named_without_showing_the_token(read, token):
    with pytest.raises(SetupError, match=r"holds '.+' at place \d+") as refusal:
        read(f"DISCORD_TOKEN={token}").token()
    assert TOKEN not in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_that_is_not_utf8_is_refused_with_the_fix(read, encoding):
    with pytest.raises(SetupError, match="Save it again as UTF-8"):
        read(f"# café\nDISCORD_TOKEN={TOKEN}", encoding)


@pytest.mark.parametrize(
    ("before", "then"),
    [
        ("", "DISCORD_TOKEN=new\n"),
        ("A=1", "A=1\nDISCORD_TOKEN=new\n"),
        ("DISCORD_TOKEN_OLD=1\n", "DISCORD_TOKEN_OLD=1\nDISCORD_TOKEN=new\n"),
        ("#DISCORD_TOKEN=\r\n", "#DISCORD_TOKEN=\r\nDISCORD_TOKEN=new\r\n"),
        (f"{BOM}DISCORD_TOKEN=\r\nA=é\r\n", f"{BOM}DISCORD_TOKEN=new\r\nA=é\r\n"),
        ('A=1\n export DISCORD_TOKEN = ""\nB=2', "A=1\nDISCORD_TOKEN=new\nB=2"),
    ],
)
def test_saving_the_token_keeps_the_other_lines_and_shuts_other_users_out(read, before, then):
    read(before)
    save_token(settings.ENV_FILE, "new")
    assert settings.ENV_FILE.read_bytes().decode() == then
    assert settings.read().token() == "new"
    assert stat.S_IMODE(settings.ENV_FILE.stat().st_mode) == 0o600
    assert list(Path().iterdir()) == [settings.ENV_FILE]


def test_the_log_hides_tokens_in_messages_and_tracebacks():
    error = OSError("url='/api/v10/webhooks/12/secret/messages/@original'")
    arguments = (f"Bot {TOKEN}", "/api/v10/interactions/34/secret/callback")
    record = logging.LogRecord(
        "x", logging.ERROR, "", 0, "%s %s", arguments, (OSError, error, None)
    )
    line = RedactingFormatter(TOKEN).format(record)
    assert "secret" not in line and TOKEN not in line
    assert "/webhooks/12/[hidden]/messages/@original" in line
