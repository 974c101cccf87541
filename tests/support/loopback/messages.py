"""The messages of the bot, and of the players who chat."""

import copy
from dataclasses import dataclass, field, replace

from .errors import ApiError
from .identity import BOT_USER, member_json, snowflake, timestamp
from .limits import check_message

EPHEMERAL = 1 << 6
LOADING = 1 << 7


@dataclass(frozen=True)
class Upload:
    """An uploaded file. `data` is None unless the server was asked to keep uploads."""

    name: str
    size: int
    data: bytes | None = field(default=None, repr=False)
    description: str | None = None
    id: int = field(default_factory=snowflake)

    @property
    def reference(self):
        return f"attachment://{self.name}"


class Message:
    """A message that follows the bot's edits. `embeds` and `components` are the JSON as sent.

    `player` is who said it, or None if it is the bot's.
    """

    def __init__(self, channel, flags=0, player=None):
        self.id = snowflake()
        self.player = player
        self.channel = channel
        self.private = bool(flags & EPHEMERAL)
        self.loading = False
        self.deleted = False
        self.version = 0
        self.content = ""
        self.embeds = []
        self.components = []
        self.last_components = []
        """The components as they are, or as they were before an edit removed them all."""
        self.files = []
        self.allowed_mentions = None
        self.nonce = None
        self.live = self
        self._edited = None

    def __repr__(self):
        return f"<Message {self.id} {self.text!r} {self.buttons}>"

    def snapshot(self):
        """The message as it is now, for clicking after it has changed."""
        return copy.copy(self)

    def delete(self):
        self.live.deleted = True
        self.channel.forget(self)
        self.channel.announce_message("DELETE", self)

    @property
    def embed(self):
        return self.embeds[0] if self.embeds else None

    @property
    def text(self):
        """All the words of the content and the embeds, one part a line.

        The invisible selector after each suit is left out.
        """
        parts = [self.content]
        for embed in self.embeds:
            parts += [embed.get("title"), embed.get("description")]
            for entry in embed.get("fields", []):
                parts += [entry["name"], entry["value"]]
            parts.append(embed.get("footer", {}).get("text"))
        return "\n".join(filter(None, parts)).replace("\N{VARIATION SELECTOR-15}", "")

    @property
    def buttons(self):
        """The labels of the buttons that can be pressed."""
        return [item.get("label") for item in self._items() if not item.get("disabled")]

    def button(self, label):
        for item in self._items():
            if item.get("label") == label:
                return item
        raise LookupError(f"No button {label!r} on {self!r}")

    def _items(self):
        return (item for row in self.components for item in row["components"])

    def write(self, body, uploads):
        """Apply a send or an edit, whole or not at all. What `body` leaves out is kept."""
        content = body.get("content", self.content) or ""
        embeds = body.get("embeds", self.embeds) or []
        components = body.get("components", self.components) or []
        files = self._files_after(body, uploads)
        check_message(content, embeds, components, files)
        if uploads and self.channel.guild.upload_error:
            raise ApiError(self.channel.guild.upload_error)
        # Filling in a deferred response doesn't count as an edit.
        self._edited = timestamp(snowflake()) if self.version else None
        self.content, self.embeds, self.components, self.files = content, embeds, components, files
        self.last_components = components or self.last_components
        self.allowed_mentions = body.get("allowed_mentions")
        was_posted = self.version or self.loading
        self.loading = False
        self.version += 1
        if was_posted:
            self.channel.announce_message("UPDATE", self)
        self.channel.notify()

    def _files_after(self, body, uploads):
        if "attachments" not in body:
            return self.files + uploads
        listed = {int(entry["id"]): entry for entry in body["attachments"] or []}
        return [file for file in self.files if file.id in listed] + [
            replace(upload, description=listed.get(index, {}).get("description"))
            for index, upload in enumerate(uploads)
        ]

    def to_event(self):
        """Without a privileged intent, a bot is not told what anyone else's message says."""
        member = self.player.to_json() if self.player else member_json(BOT_USER)
        member.pop("permissions", None)
        event = self.to_json() | {"author": member.pop("user"), "member": member}
        return event | {"content": ""} if self.player else event

    def to_json(self):
        # Discord leaves a file out of `attachments` when an embed shows it.
        shown = {embed.get("image", {}).get("url") for embed in self.embeds}
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": BOT_USER,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [
                {
                    "id": str(file.id),
                    "filename": file.name,
                    "size": file.size,
                    "url": file.reference,
                    "proxy_url": file.reference,
                }
                for file in self.files
                if file.reference not in shown
            ],
            "flags": EPHEMERAL * self.private | LOADING * self.loading,
            "timestamp": timestamp(self.id),
            "edited_timestamp": self._edited,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }
