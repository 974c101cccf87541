"""The log: on standard error, and free of secrets at every level."""

import logging
import re

# An interaction's token is part of the address called, which errors and warnings may quote.
_IN_ADDRESS = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/?\s'\"]+")


class RedactingFormatter(logging.Formatter):
    """Hides the bot's token and the tokens of interactions."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = re.compile(rf"(?<![A-Za-z0-9]){re.escape(token)}(?![A-Za-z0-9])")

    def format(self, record: logging.LogRecord) -> str:
        return self.redact(super().format(record))

    def redact(self, text: str) -> str:
        return _IN_ADDRESS.sub(r"\1[hidden]", self._token.sub("[hidden]", text))


def start(level: int, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    # Libraries never log below INFO. At DEBUG, discord.py logs tokens, and aiosqlite logs stored
    # values, including seeds.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler])
    logging.getLogger("bot").setLevel(level)
