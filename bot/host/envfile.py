"""Saving the token in `.env`."""

import os
import re
import tempfile
from pathlib import Path

# The pattern works on bytes, so that other lines, line ends and a byte order mark are preserved.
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
    # Write to a temporary file, which only its owner can read. A full disk then leaves the old file
    # intact.
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".env-")
    try:
        with open(descriptor, "wb") as file:
            file.write(new)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
