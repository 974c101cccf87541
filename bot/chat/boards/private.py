"""Shows a tournament's private board.

Only an interaction's token can edit a private message, and its player can dismiss it. So such a
board has no writer and no timer: it is drawn anew in answer to each request.
"""

import discord

from bot.casino.table.storage import TableSaved
from bot.chat.boards.pictures import Pictures, PictureState
from bot.chat.transport.messages import Buttons, with_picture
from bot.chat.transport.reply import Reply
from bot.render.board import board_text, controls
from bot.render.board.from_table import view_of


async def answer_with_board(reply: Reply, pictures: Pictures, saved: TableSaved) -> None:
    """Replaces the pressed message if that is private, and otherwise sends a new one."""
    tr, view = reply.tr, view_of(saved.table, saved.available_moves, deadline=None)
    page, buttons = board_text.board(tr, view), Buttons(controls.buttons(tr, view))
    state = PictureState(saved.table.guild, reply.interaction.app_permissions.attach_files)
    if (png := await pictures.draw(tr, view, state, reply.waited)) is None:
        await reply.replace_or_say(page, buttons)
        return
    embed, file = with_picture(page, png, board_text.alt_text(tr, view))

    async def without_picture(refusal: discord.HTTPException) -> None:
        await reply.replace_or_say(page, buttons)
        pictures.note_refusal(state, refusal.code)

    await reply.with_file(lambda: reply.replace_or_say(embed, buttons, file), without_picture)
