"""Saving the token in `.env`."""

import os
import re
import tempfile
from pathlib import Path

# On bytes, so that the other lines, the line ends and a byte order mark stay as they are.
_TOKEN_LINE = re.compile(
    rb"(?m)(^|\A\xef\xbb\xbf)[ \t]*(?:export[ \t]+)?DISCORD_TOKEN\b[^\r\n]*",
)


def save_token(path: Path, token: str) -> None:
    path = path.resolve()
    old = path.read_bytes() if path.exists() else b""
    line = f"DISCORD_TOKEN={token}".encode()
    new, replaced = _TOKEN_LINE.subn(lambda match: match[1] + line, old)
    if not replaced:
        end = b"\r\n" if b"\r\n" in old else b"\n"
        new = old + (end if old and not old.endswith(b"\n") else b"") + line + end
    # mkstemp's file is the owner's alone from the start, and a full disk leaves the old one whole.
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".env-")
    try:
        with open(descriptor, "wb") as file:
            file.write(new)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
