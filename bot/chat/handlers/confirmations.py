"""Asking "are you sure?" before something that can't be undone.

A confirmation's buttons stay on screen if its answer is lost. So each handler first checks whether
the thing has been done already.
"""

import zlib
from dataclasses import replace

import discord

from bot.casino.refusals import Expired
from bot.chat.handlers.context import Context
from bot.chat.transport.messages import Buttons
from bot.chat.transport.reply import Declined
from bot.render.page import Button, Style
from bot.render.presses import Confirmation
from bot.render.replies import short_replies

CONFIRM_SECONDS = 300


async def ask(ctx: Context, question: str, yes: Confirmation, label: str) -> None:
    """`label` is the English label of the button that confirms."""
    buttons = [
        Button(yes, ctx.tr.context("button", label), Style.DANGER),
        Button(replace(yes, confirmed=False), ctx.tr.context("button", "Cancel")),
    ]
    await ctx.say(question, view=Buttons(buttons))


async def is_confirmed(ctx: Context, press: Confirmation) -> bool:
    """Answers a press of Cancel by itself, and refuses a confirmation that comes too late."""
    if not press.confirmed:
        await ctx.replace(ctx.tr(short_replies.CANCELLED))
        return False
    pressed, asked = ctx.interaction, ctx.interaction.message
    if asked is None or (pressed.created_at - asked.created_at).total_seconds() > CONFIRM_SECONDS:
        raise Expired
    return True


def check_roles(ctx: Context, checksum: int) -> None:
    """Refuses a press by someone who may no longer be allowed the command that made the button."""
    interaction = ctx.interaction
    if not (interaction.permissions.manage_guild or checksum == roles_checksum(interaction)):
        raise Declined(ctx.tr(short_replies.ROLES_CHANGED))


def roles_checksum(interaction: discord.Interaction) -> int:
    """Discord checks who may use a command, but not who may press its buttons.

    Admins can open `/casino` to any role, so all that can be known is whether roles have changed.
    """
    roles = sorted(role.id for role in getattr(interaction.user, "roles", ()))
    return zlib.crc32(f"{interaction.permissions.manage_guild} {roles}".encode())
