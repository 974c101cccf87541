import logging
import os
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
    # Setting a name, unlike deleting an absent one, makes monkeypatch undo what `read` passes on.
    for name in settings.NAMES + settings.PASSED_ON:
        monkeypatch.setenv(name, "")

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
    with pytest.raises(SetupError, match=r"line 1: .* Save it again as UTF-8"):
        read(f"# café\nDISCORD_TOKEN={TOKEN}", encoding)


def test_the_line_that_is_not_utf8_is_named(read):
    with pytest.raises(SetupError, match="line 3: This is not UTF-8"):
        read("A=1\r\n\r\nBLACKJACK_DB=é.db", "cp1252")


def appended_by_powershell(line):
    return f"{line}\r\n".encode("utf-16-le").decode()


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (appended_by_powershell("BLACKJACK_DB=secret"), "NUL characters"),
        ("# no line end" + appended_by_powershell("BLACKJACK_DB=secret"), "NUL characters"),
        ("secret.Ab1.c-2", "not a setting"),
        ("BLACKJACK_DB", "not a setting"),
        ("DISCORD_TOKEN: secret", "not a setting"),
        ("DISCORD_TOKEN:secret", "not a setting"),
        ("set BLACKJACK_DB=secret", "not a setting"),
        ('$env:BLACKJACK_DB = "secret"', "not a setting"),
        ("$env:HTTPS_PROXY=secret", "not a setting"),
        ('"BLACKJACK_DB=secret"', "not a setting"),
        ('BLACKJACK_DB="secret', "not a setting"),
        ('BLACKJACK_DB="secret" and more', "not a setting"),
        (f"{BOM}BLACKJACK_DB=secret", "invisible"),
        ("BLАCKJАCK_DB=secret", "non-ASCII"),
        ("BLACKJACK_DATABASE=secret", "no setting of this name"),
        ("BLAKCJACK_DB=secret", "no setting of this name"),
        ("BLACK_JACK_DB=secret", "no setting of this name"),
        ("blackjack_db=secret", "no setting of this name"),
        ("discord_token=secret", "no setting of this name"),
        ("DISCORD-TOKEN=secret", "no setting of this name"),
        ('OTHER="secret\nBLACKJACK_DB=a.db\nMORE=b"', "runs on into BLACKJACK_DB"),
        ("OTHER=secretBLACKJACK_DB=a.db", "runs on into BLACKJACK_DB"),
        ("DISCORD_TOKEN=secret BLACKJACK_DB=a.db", "runs on into BLACKJACK_DB"),
        ('HTTPS_PROXY="secret\nMORE=b"', "runs on into the next line"),
        (r'BLACKJACK_BACKUPS="\\server\secret"', "Leave the quotes out"),
        (r'BLACKJACK_DB="C:\new\secret"', "control character"),
        ("BLACKJACK_DB=“secret”", "stray"),
        ('BLACKJACK_DB=secret"', "stray"),
        ("BLACKJACK_DB==secret", "stray"),
        ("BLACKJACK_DB=secret;", "stray"),
        ("BLACKJACK_BACKUPS=\u202aC:/secret", "stray"),
        ("BLACKJACK_LOG_LEVEL=secret", "not a level"),
        ("DISCORD_TOKEN=<secret>", "holds '<' at place 1"),
    ],
)
def test_a_faulty_line_is_refused_by_its_number_and_never_shown(read, caplog, lines, cause, end):
    with pytest.raises(SetupError, match=cause) as refusal:
        given = read(f"# Mine\nPANEL=1\n\n  \n{lines}\n".replace("\n", end))
        given.token(), given.database(), given.backups(), given.log_level()
    place, fault = str(refusal.value).split(": ", 1)
    assert place == f"{Path('.env').absolute()}, line 5"
    assert "secret" not in fault and "\n" not in fault
    assert not caplog.records


@pytest.mark.parametrize("second", ["b.db", ""])
def test_a_setting_that_is_given_another_value_is_refused_with_both_lines(read, second):
    with pytest.raises(SetupError, match=r"line 3: BLACKJACK_DB already has .* on line 1\."):
        read(f"BLACKJACK_DB=a.db\n\nBLACKJACK_DB={second}")


def test_a_setting_may_be_repeated_or_added_below_its_empty_line(read):
    example = (ROOT / ".env.example").read_text()
    assert read(f"{example}DISCORD_TOKEN={TOKEN}\nDISCORD_TOKEN='{TOKEN}'").token() == TOKEN


@pytest.mark.parametrize(
    "lines",
    [
        "SERVER_PORT=1\nSERVER_PORT=2",
        "panel.start-file=main.py",
        "DISCORD_TOKEN2=x\nDISCORD_TOKEN_OLD=x\nDISCORD_BOT_TOKEN=x\nDISCORD_CLIENT_ID=1",
        "HTTP_PROXY=x\nSSL_CERT_DIR=x\nLOG_LEVEL=x",
        'KEY="-----BEGIN\nAb1==\n-----END"',
        'STARTUP="BLACKJACK_LOG_LEVEL=INFO BLACKJACK_DB=b.db python -m bot"',
        "#BLACKJACK_DB=b.db\n  # it's a comment",
    ],
)
def test_lines_for_other_programs_do_no_harm(read, lines):
    given = read(f"DISCORD_TOKEN={TOKEN}\n{lines}\nBLACKJACK_DB=a.db\n")
    assert (given.token(), given.database()) == (TOKEN, Path("a.db"))


def test_a_proxy_is_passed_on_in_lower_case_too_unless_the_environment_has_one(read, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "set.example")
    read("https_proxy=http://proxy.example:3128\nNO_PROXY=saved.example")
    assert os.environ["HTTPS_PROXY"] == "http://proxy.example:3128"
    assert os.environ["NO_PROXY"] == "set.example"


@pytest.mark.parametrize("name", ["BLACKJACK_LOG_LEVEL", "BLACKJACK_DB"])
def test_a_faulty_value_from_the_environment_is_not_shown_or_blamed_on_the_file(
    read, monkeypatch, name
):
    monkeypatch.setenv(name, f"{TOKEN}\t{TOKEN}")
    given = read(f"{name}=info")
    with pytest.raises(SetupError, match=f"^{name} ") as refusal:
        given.database(), given.log_level()
    assert TOKEN not in str(refusal.value)


def test_a_folder_called_env_gives_no_settings(read):
    Path(".env").mkdir()
    assert settings.read().database() == Path("blackjack.db")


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
