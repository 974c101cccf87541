"""Converts pages and buttons to discord.py's objects."""

from collections.abc import Iterable
from io import BytesIO
from typing import Any, NamedTuple

import discord

from bot.casino.players import Player
from bot.chat.transport import custom_ids
from bot.language import Language
from bot.render.board import board_text, controls
from bot.render.board.view import TableView
from bot.render.page import Button, Page, Style

PICTURE = "table.png"
_STYLES = {
    Style.MAIN: discord.ButtonStyle.primary,
    Style.GO: discord.ButtonStyle.success,
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.DANGER: discord.ButtonStyle.danger,
}


class BoardMessage(NamedTuple):
    content: str | None
    embed: discord.Embed
    view: discord.ui.View
    files: list[discord.File]
    """A file can be sent only once."""
    allowed_mentions: discord.AllowedMentions

    def to_send(self, *, notify: bool = False) -> dict[str, Any]:
        return self._asdict() | ({} if notify else {"allowed_mentions": _allowing(())})

    def to_edit(self) -> dict[str, Any]:
        """An edit notifies nobody, but a mention loses its highlight unless it is allowed again."""
        edit = self._asdict()
        edit["attachments"] = edit.pop("files")
        return edit


class Buttons(discord.ui.View):
    """A view for display only. Presses are routed by custom id, so discord.py need not store it."""

    def __init__(self, buttons: Iterable[Button]) -> None:
        super().__init__(timeout=None)
        for button in buttons:
            self.add_item(
                discord.ui.Button(
                    style=_STYLES[button.style],
                    label=button.label,
                    disabled=not button.enabled,
                    custom_id=custom_ids.encode(button.press),
                    row=button.row,
                )
            )
        self.stop()


def embed_of(page: Page, **extras: Any) -> discord.Embed:
    return discord.Embed.from_dict(
        {
            **({"title": page.title} if page.title else {}),
            "description": page.description,
            "color": int(page.colour),
            "fields": [{"name": n, "value": value, "inline": False} for n, value in page.fields],
            **({"footer": {"text": page.footer}} if page.footer else {}),
            **extras,
        }
    )


def board_message(tr: Language, view: TableView, pinged: bool, png: bytes | None) -> BoardMessage:
    page, buttons = (
        board_text.board(tr, view),
        Buttons(controls.buttons(tr, view)),
    )
    content = board_text.mentions(tr, view, pinged) or None
    allowed = _allowing(board_text.mentioned(view, pinged))
    if png is None:
        return BoardMessage(content, embed_of(page), buttons, [], allowed)
    embed, file = with_picture(page, png, board_text.alt_text(tr, view))
    return BoardMessage(content, embed, buttons, [file], allowed)


def with_picture(page: Page, png: bytes, alt: str) -> tuple[discord.Embed, discord.File]:
    # Nobody knows which of the two descriptions Discord's apps read out, so both are set.
    embed = embed_of(page, image={"url": f"attachment://{PICTURE}", "description": alt})
    return embed, discord.File(BytesIO(png), PICTURE, description=alt)


def _allowing(players: Iterable[Player]) -> discord.AllowedMentions:
    users = [discord.Object(player.id) for player in players]
    return discord.AllowedMentions(everyone=False, roles=False, users=users)
