"""`/casino settings` when it is given a `channel`."""

from typing import Any

import discord

from bot.casino.admin import channel_settings
from bot.casino.settings import CHANNEL_OPTIONS
from bot.chat.handlers.context import Context
from bot.chat.transport.reply import Declined
from bot.render.replies import channel_settings as replies
from bot.render.replies import manager_actions

Channel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.ForumChannel
"""What Discord offers for the option. A thread is not offered, as it has its parent's settings."""


async def configure(ctx: Context, channel: int, given: dict[str, Any], *, clear: bool) -> None:
    if server_only := [name for name in given if name not in CHANNEL_OPTIONS]:
        raise Declined(replies.not_for_a_channel(ctx.tr, server_only))
    done = await ctx.run(channel_settings.configure, ctx.caller, channel, given, clear=clear)
    try:
        await ctx.say(replies.page(ctx.tr, channel, done))
    finally:
        if done.changed:
            tr, manager = ctx.public_tr, ctx.caller.player
            news = manager_actions.changed_channel(tr, manager, channel, done.changed)
            await ctx.services.announcer.announce(ctx, news)
