"""Reading settings from `.env`, and saving the token in it.

A line that is ignored can make the bot use another database, so a faulty line is refused. Any line
may hold a secret, so a refusal gives the line's number and repeats nothing that it says.
"""

import os
import re
import tempfile
from collections.abc import Collection
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from dotenv.parser import Binding, parse_stream

from bot.host.exits import SetupError

# The pattern works on bytes, so that other lines, line ends and a byte order mark are preserved.
_TOKEN_LINE = re.compile(
    rb"(?m)(^|\A\xef\xbb\xbf)[ \t]*(?:export[ \t]+)?DISCORD_TOKEN\b[^\r\n]*",
)


class Setting(NamedTuple):
    value: str
    line: int


def read_settings(
    path: Path, names: Collection[str], shared: Collection[str]
) -> dict[str, Setting]:
    """Returns the settings that have a value. Well-formed lines for other programs are skipped.

    `names` are the bot's own. Other programs read the `shared` names too, often in lower case.
    """
    found: dict[str, Setting] = {}
    for binding in parse_stream(StringIO(_text(path))):
        # The parser counts the blank lines before a line as its start.
        text, start = binding.original
        line = start + text.removesuffix(text.lstrip()).count("\n")
        if fault := _fault(binding, names, shared):
            raise SetupError(f"{place(path, line)}: {fault}")
        key, value = binding.key or "", (binding.value or "").strip()
        name = key.upper()
        if name in found and found[name].value != value:
            raise SetupError(
                f"{place(path, line)}: {name} already has another value, on line "
                f"{found[name].line}. Delete the line that you don't want."
            )
        if value and (name in names or name in shared):
            found[name] = Setting(value, line)
    return found


def place(path: Path, line: int) -> str:
    return f"{path.absolute()}, line {line}"


def _text(path: Path) -> str:
    try:
        # A folder called .env is usually a virtual environment.
        return "" if path.is_dir() else path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise SetupError(
            f"{place(path, line)}: This is not UTF-8 text. "
            "Save it again as UTF-8 (in Notepad: Save As, Encoding)."
        ) from None
    except OSError as error:
        raise SetupError(
            f"Can't read {path.absolute()} ({error.strerror}). Check who owns it."
        ) from None


def _fault(binding: Binding, names: Collection[str], shared: Collection[str]) -> str | None:
    """Returns what is wrong with a line and how to fix it, or None if nothing is."""
    key, value = binding.key, binding.value
    if "\0" in binding.original.string:
        return (
            "This line holds NUL characters, as when PowerShell's >> adds UTF-16 text. Delete it "
            "and what was added after it, type them again in an editor, and save as UTF-8."
        )
    if key is None and not binding.error:
        return None  # The line is blank, or a comment.
    if key and not (key.isascii() and key.isprintable()):
        return (
            "This line starts with an invisible or non-ASCII character, or has one in its name. "
            "Delete the line and type it again."
        )
    if key is None or value is None or not re.fullmatch(r"[\w.-]+", key):
        return (
            "This line is not a setting. Write it as NAME=value, with nothing before the name "
            "and with any quotes closed, or put # before it."
        )
    ours = key in names or key.upper() in shared
    if not ours and _resembles(key, names):
        return (
            "The bot has no setting of this name. "
            f"Write one of {', '.join(names)}, in capitals, or put # before the line."
        )
    # A panel's start command may set one of the names, but not directly after a letter or a digit.
    before = "" if ours or "\n" in value else r"(?<=[^\s_\"'=;&(])"
    if inner := re.search(rf"{before}({'|'.join([*names, *shared])})\s*=", value):
        return (
            f"This line's value runs on into {inner[1]}. "
            "Close its quotes, and give each setting a line of its own."
        )
    if ours and "\n" in binding.original.string.strip():
        return f"The value of {key} runs on into the next line. Close its quotes."
    if ours and re.match(r"""[^=]*=\s*["']\\\\[^\\]""", binding.original.string):
        return f"Quotes turn the \\\\ at the start of {key} into \\. Leave the quotes out."
    return None


def _resembles(key: str, names: Collection[str]) -> bool:
    """Returns whether a name that the bot doesn't know was probably meant as one of its own."""
    upper = key.upper()
    if re.match(r"DISCORD_TOKEN.", upper):
        return False  # This is a spare token, or another bot's.
    return upper.startswith("BLACKJACK") or bool(get_close_matches(upper, names, cutoff=0.9))


def save_token(path: Path, token: str) -> None:
    path = path.resolve()
    old = path.read_bytes() if path.exists() else b""
    line = f"DISCORD_TOKEN={token}".encode()
    new, replaced = _TOKEN_LINE.subn(lambda match: match[1] + line, old)
    if not replaced:
        end = b"\r\n" if b"\r\n" in old else b"\n"
        new = old + (end if old and not old.endswith(b"\n") else b"") + line + end
    # Write to a temporary file, which only its owner can read. A full disk then leaves the old file
    # intact.
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".env-")
    try:
        with open(descriptor, "wb") as file:
            file.write(new)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
