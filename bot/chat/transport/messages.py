"""Pages and buttons as discord.py's objects, and what a button's id holds."""

import re
from collections.abc import Iterable
from io import BytesIO
from typing import Any, NamedTuple

import discord

from bot.language import Language
from bot.render.board import board_text, controls
from bot.render.board.view import TableView
from bot.render.page import Button, Page, Style

PICTURE = "table.png"
# A number of 18 digits fits SQLite's integers.
_ID = re.compile(r"bj:([a-z_]+):([0-9]{1,18}):([0-9]{1,9})(?::(.+))?")
_STYLES = {
    Style.MAIN: discord.ButtonStyle.primary,
    Style.GO: discord.ButtonStyle.success,
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.DANGER: discord.ButtonStyle.danger,
}


class Press(NamedTuple):
    """On a board, `number` is the round and `step` how far it has come.

    Other buttons keep in them what their action needs: a page, a bet, a season, a break's days.
    """

    action: str
    number: int
    step: int = 0
    text: str = ""

    @property
    def extra(self) -> int:
        """The `extra` of the button that was pressed, or 0 if it had none."""
        return int(self.text) if re.fullmatch(r"[0-9]{1,18}", self.text) else 0

    @property
    def custom_id(self) -> str:
        return f"bj:{self.action}:{self.number}:{self.step}" + (self.text and f":{self.text}")

    @staticmethod
    def parse(custom_id: str) -> "Press | None":
        match = _ID.fullmatch(custom_id)
        return match and Press(match[1], int(match[2]), int(match[3]), match[4] or "")


class BoardMessage(NamedTuple):
    content: str | None
    embed: discord.Embed
    view: discord.ui.View
    files: list[discord.File]
    """Good for one call only."""

    def to_send(self) -> dict[str, Any]:
        return self._asdict()

    def to_edit(self) -> dict[str, Any]:
        edit = self._asdict()
        edit["attachments"] = edit.pop("files")
        return edit


class Buttons(discord.ui.View):
    """Only drawn, never listened to: a press is known by its id, so discord.py keeps nothing."""

    def __init__(
        self, buttons: Iterable[Button], number: int, step: int = 0, text: str = ""
    ) -> None:
        super().__init__(timeout=None)
        for button in buttons:
            value = step if button.value is None else button.value
            press = Press(button.action, number, value, str(button.extra or text))
            self.add_item(
                discord.ui.Button(
                    style=_STYLES[button.style],
                    label=button.label,
                    disabled=not button.enabled,
                    custom_id=press.custom_id,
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


def board_message(
    tr: Language, view: TableView, step: int, pinged: bool, png: bytes | None
) -> BoardMessage:
    page, buttons = (
        board_text.board(tr, view),
        Buttons(controls.buttons(tr, view), view.number, step),
    )
    content = board_text.mentions(tr, view, pinged) or None
    if png is None:
        return BoardMessage(content, embed_of(page), buttons, [])
    embed, file = with_picture(page, png, board_text.alt_text(tr, view))
    return BoardMessage(content, embed, buttons, [file])


def with_picture(page: Page, png: bytes, alt: str) -> tuple[discord.Embed, discord.File]:
    # Nobody knows which of the two descriptions Discord's apps read out, so both are set.
    embed = embed_of(page, image={"url": f"attachment://{PICTURE}", "description": alt})
    return embed, discord.File(BytesIO(png), PICTURE, description=alt)
