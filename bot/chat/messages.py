"""Pages and buttons as discord.py's objects, and what a button's id holds."""

import re
from collections.abc import Iterable
from io import BytesIO
from typing import NamedTuple

import discord

from bot.casino.table import Table
from bot.chat.painter import Painter
from bot.render import board
from bot.render.page import Button, Page, Style
from bot.render.sight import scene_of

PICTURE = "table.png"
# Posted buttons outlive the version that posted them, so this form stays.
_ID = re.compile(r"bj:([a-z_]+):([0-9]{1,19}):([0-9]{1,9})")
_STYLES = {
    Style.MAIN: discord.ButtonStyle.primary,
    Style.GO: discord.ButtonStyle.success,
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.DANGER: discord.ButtonStyle.danger,
}


class Press(NamedTuple):
    action: str
    number: int
    """The round of a board, or the season of a reset."""
    step: int = 0

    @property
    def custom_id(self) -> str:
        return f"bj:{self.action}:{self.number}:{self.step}"

    @staticmethod
    def parse(custom_id: str) -> "Press | None":
        match = _ID.fullmatch(custom_id)
        return match and Press(match[1], int(match[2]), int(match[3]))


class BoardMessage(NamedTuple):
    embed: discord.Embed
    view: discord.ui.View
    files: list[discord.File]
    """Good for one call only."""


def embed_of(page: Page) -> discord.Embed:
    embed = discord.Embed(title=page.title, description=page.description, colour=int(page.colour))
    for name, value in page.fields:
        embed.add_field(name=name, value=value, inline=False)
    return embed.set_footer(text=page.footer) if page.footer else embed


def view_of(buttons: Iterable[Button], number: int, step: int = 0) -> discord.ui.View:
    """Stopped before it is sent, so discord.py keeps nothing; the id says all about a press."""
    view = discord.ui.View(timeout=None)
    for action, label, style, enabled, row in buttons:
        custom_id = Press(action, number, step).custom_id
        view.add_item(
            discord.ui.Button(
                style=_STYLES[style],
                label=label,
                disabled=not enabled,
                custom_id=custom_id,
                row=row,
            )
        )
    view.stop()
    return view


async def board_message(table: Table, painter: Painter | None) -> BoardMessage:
    scene = scene_of(table)
    pictured = painter and table.settings.pictures and not table.closed
    png = await painter.paint(scene) if painter and pictured else None
    embed = embed_of(board.board(table, scene))
    files = []
    if png:
        # Nobody knows which of the two descriptions Discord's apps read out, so both are set.
        alt = board.alt_text(scene)
        image = {"url": f"attachment://{PICTURE}", "description": alt}
        embed = discord.Embed.from_dict({**embed.to_dict(), "image": image})
        files.append(discord.File(BytesIO(png), PICTURE, description=alt))
    return BoardMessage(embed, view_of(board.buttons(table), table.number, table.step), files)
