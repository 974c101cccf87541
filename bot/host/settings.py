"""The host's settings: from the environment, else from `.env` in the working folder."""

import logging
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from bot.host import envfile
from bot.host.exits import SetupError

ENV_FILE = Path(".env")
NAMES = ("DISCORD_TOKEN", "BLACKJACK_DB", "BLACKJACK_BACKUPS", "BLACKJACK_LOG_LEVEL")
# Python reads these from the environment, so `read` copies them there from `.env`.
PASSED_ON = ("HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE")
LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
NEW_TOKEN = "Get a new one at https://discord.com/developers/applications (Bot, Reset Token)"
# Matches what typing or pasting leaves around a path, which would then name another file: a lone or
# curly quote, an invisible character, a second equals sign or a closing semicolon.
_AROUND = r"""["'`“”„‘’«»\u200b-\u200f\u202a-\u202e\u2060\ufeff]"""
_STRAY_IN_PATH = re.compile(rf"^(=|{_AROUND})|(;|{_AROUND})$")


@dataclass(frozen=True)
class HostSettings:
    """Each setting is checked only when it is read, so that a bad token can't stop a backup."""

    values: dict[str, str] = field(repr=False)
    lines: dict[str, int] = field(default_factory=dict)
    """The line's number, for each value that came from `.env`."""

    def token(self) -> str:
        """Returns the token, or an empty string if none is set."""
        try:
            return clean_token(self.values["DISCORD_TOKEN"])
        except SetupError as error:
            raise self._refusal("DISCORD_TOKEN", str(error)) from None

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
            # The value is left out, since it could be a secret that was pasted in the wrong place.
            advice = f"Set it to one of {', '.join(LEVELS)}."
            raise self._refusal(
                "BLACKJACK_LOG_LEVEL", f"BLACKJACK_LOG_LEVEL is not a level. {advice}"
            )
        return logging.getLevelNamesMapping()[text.upper()]

    def _path(self, name: str) -> Path | None:
        text = self.values[name]
        if re.search(r"[\x00-\x1f]", text):
            raise self._refusal(
                name,
                f"{name} holds a control character. In .env, a backslash between double quotes "
                "makes one: leave the quotes out, or use / instead.",
            )
        if stray := _STRAY_IN_PATH.search(text):
            raise self._refusal(
                name,
                f"{name} has a stray {stray[0]!a} at place {stray.start() + 1}. "
                "Type the path again, with nothing around it.",
            )
        return Path(os.path.expanduser(text)) if text else None

    def _refusal(self, name: str, fault: str) -> SetupError:
        line = self.lines.get(name)
        return SetupError(f"{envfile.place(ENV_FILE, line)}: {fault}" if line else fault)


def no_token() -> str:
    return (
        f"DISCORD_TOKEN is not set, in the environment or in {ENV_FILE.absolute()}. The usual "
        "causes: the bot was started from another folder, the file was saved as .env.txt, or its "
        "line doesn't begin with DISCORD_TOKEN=. Start the bot in a terminal to be guided, or play "
        "without a token: `./run demo` or `blackjack-bot demo`."
    )


def read() -> HostSettings:
    values = {name: _unquoted(os.getenv(name)) for name in NAMES + PASSED_ON}
    lines = {}
    for name, saved in envfile.read_settings(ENV_FILE, NAMES, PASSED_ON).items():
        if not values[name]:
            values[name], lines[name] = _unquoted(saved.value), saved.line
    os.environ.update({name: values[name] for name in PASSED_ON if values[name]})
    return HostSettings({name: values[name] for name in NAMES}, lines)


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
