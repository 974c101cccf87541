"""The host's settings: from the environment, else from `.env` in the working folder."""

import logging
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

from bot.host.exits import SetupError

ENV_FILE = Path(".env")
NAMES = ("DISCORD_TOKEN", "BLACKJACK_DB", "BLACKJACK_BACKUPS", "BLACKJACK_LOG_LEVEL")
# Python reads these from the environment, so `read` copies them there from `.env`.
PASSED_ON = ("HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE")
LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
NEW_TOKEN = "Get a new one at https://discord.com/developers/applications (Bot, Reset Token)"


@dataclass(frozen=True)
class HostSettings:
    """Each setting is checked only when it is read, so that a bad token can't stop a backup."""

    values: dict[str, str] = field(repr=False)

    def token(self) -> str:
        """Returns the token, or an empty string if none is set."""
        return clean_token(self.values["DISCORD_TOKEN"])

    def database(self) -> Path:
        return self._path("BLACKJACK_DB") or Path("blackjack.db")

    def backups(self) -> Path | None:
        """Returns the folder for daily backups, or None if they are off."""
        if self.values["BLACKJACK_BACKUPS"].lower() == "off":
            return None
        return self._path("BLACKJACK_BACKUPS") or self.database().parent / "backups"

    def log_level(self) -> int:
        text = self.values["BLACKJACK_LOG_LEVEL"] or "INFO"
        if text.upper() not in LEVELS:
            raise SetupError(
                f"BLACKJACK_LOG_LEVEL is {text!r:.20}. Set it to one of {', '.join(LEVELS)}."
            )
        return logging.getLevelNamesMapping()[text.upper()]

    def _path(self, name: str) -> Path | None:
        text = self.values[name]
        if re.search(r"[\x00-\x1f]", text):
            raise SetupError(
                f"{name} is {text!r}, which holds a control character. In .env, a backslash "
                "between double quotes makes one: leave the quotes out, or use / instead."
            )
        return Path(os.path.expanduser(text)) if text else None


def no_token() -> str:
    return (
        f"DISCORD_TOKEN is not set, in the environment or in {ENV_FILE.absolute()}. The usual "
        "causes: the bot was started from another folder, the file was saved as .env.txt, or its "
        "line doesn't begin with DISCORD_TOKEN=. Start the bot in a terminal to be guided, or play "
        "without a token: `./run demo` or `blackjack-bot demo`."
    )


def read() -> HostSettings:
    try:
        saved = dotenv_values(ENV_FILE, encoding="utf-8-sig", interpolate=False)
    except UnicodeDecodeError:
        raise SetupError(
            f"{ENV_FILE.absolute()} is not UTF-8 text. "
            "Save it again as UTF-8 (in Notepad: Save As, Encoding)."
        ) from None
    except OSError as error:
        raise SetupError(
            f"Can't read {ENV_FILE.absolute()} ({error.strerror}). Check who owns it."
        ) from None
    for name in PASSED_ON:
        if value := _unquoted(os.getenv(name)) or _unquoted(saved.get(name)):
            os.environ[name] = value
    return HostSettings(
        {name: _unquoted(os.getenv(name)) or _unquoted(saved.get(name)) for name in NAMES}
    )


def clean_token(pasted: str) -> str:
    token = _unquoted(re.sub(r"(?i)^bot\s+", "", _unquoted(pasted)))
    if "\x16" in token:
        raise SetupError("Ctrl+V doesn't paste in this console. Right-click to paste the token.")
    if stray := re.search(r"[^A-Za-z0-9._-]", token):
        raise SetupError(
            f"DISCORD_TOKEN holds {stray[0]!a} at place {stray.start() + 1}, but a token has only "
            "letters, digits, dots, dashes and underscores. Copy it again, with nothing around it."
        )
    return token


def _unquoted(value: str | None) -> str:
    """Strips spaces and quotes. Windows' `set` and Docker's `--env-file` leave the quotes in."""
    text = (value or "").strip()
    quoted = re.fullmatch(r"""(["'])(.*)\1""", text)
    return quoted[2].strip() if quoted else text
