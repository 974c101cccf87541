"""A REST call of the bot's, as read from the wire."""

import json
import re
from dataclasses import dataclass, field
from time import perf_counter

from .messages import Upload


@dataclass(eq=False)
class Call:
    """`status` and `code` are the reply's. `status` is None while held, or if it was dropped.

    `at` is when it arrived, `applied_at` when it took effect, and `ended_at` when it was answered
    or dropped, all by `perf_counter`.
    """

    method: str
    path: str
    route: str | None = None
    status: int | None = None
    code: int | None = None
    applied: bool = False
    body: object = field(default=None, repr=False)
    uploads: list = field(default_factory=list, repr=False)
    size: int = field(default=0, repr=False)
    channel: object = field(default=None, repr=False)
    interaction: object = field(default=None, repr=False)
    message_id: str | None = field(default=None, repr=False)
    at: float = field(default_factory=perf_counter, repr=False)
    applied_at: float | None = field(default=None, repr=False)
    ended_at: float | None = field(default=None, repr=False)

    @property
    def message_body(self):
        """The message that it sends or edits, which a callback has one level down."""
        return self.body.get("data") or self.body if isinstance(self.body, dict) else {}

    def read(self, content_type, raw, keep_uploads):
        self.size = len(raw)
        if not content_type.startswith("multipart/"):
            self.body = json.loads(raw) if raw else {}
            return
        # Split by hand: aiohttp's streaming reader would weigh on the latencies being measured.
        boundary = content_type.partition("boundary=")[2].strip('"').encode()
        for part in raw.split(b"--" + boundary)[1:-1]:
            head, _, data = part[:-2].partition(b"\r\n\r\n")
            if filename := re.search(rb'filename="(.*?)"', head):
                kept = data if keep_uploads else None
                self.uploads.append(Upload(filename[1].decode(), len(data), kept))
            else:
                self.body = json.loads(data)
