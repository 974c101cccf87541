"""The Discord permissions that the bot needs, and the checks for them."""

import discord

from bot.chat.transport import failures
from bot.chat.transport.limiter import Limiter, Priority
from bot.chat.transport.reply import Declined, Reply
from bot.language import NP_
from bot.render.replies import short_replies

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


def invite_url(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED)


async def require(reply: Reply, limiter: Limiter) -> None:
    """Raises `Declined` if the bot can't run a board in the channel.

    Call it before taking a bet.
    """
    interaction, client = reply.interaction, reply.interaction.client
    member = client.get_guild(reply.caller.guild) is not None
    if member and await _cannot_see_thread(interaction, limiter):
        raise Declined(short_replies.private_thread(reply.tr, client.user.id if client.user else 0))
    if lacking := missing(interaction.app_permissions, interaction.channel):
        invite = None if member else invite_url(interaction.application_id)
        raise Declined(short_replies.missing_permissions(reply.tr, lacking, invite))


async def _cannot_see_thread(interaction: discord.Interaction, limiter: Limiter) -> bool:
    """True if the channel is a private thread that the bot has not been added to.

    A command doesn't add the bot, and the interaction's permissions may not show that.
    """
    thread = interaction.channel
    if not (isinstance(thread, discord.Thread) and thread.is_private()):
        return False
    await limiter.wait(Priority.ANSWER)
    try:
        await interaction.client.fetch_channel(thread.id)
    except failures.CALL_ERRORS as error:
        return failures.code(error) == failures.NO_ACCESS
    return False


def missing(has: discord.Permissions, channel: object) -> list[str]:
    """Returns the names of the permissions that the bot lacks in the channel.

    Replies to interactions work without them, but edits after a timeout or a restart don't.
    """
    # Translators: As Discord's own settings name them in your language.
    needed = {NP_("permission", "View Channel"): has.view_channel}
    if isinstance(channel, discord.Thread):
        needed[NP_("permission", "Send Messages in Threads")] = has.send_messages_in_threads
    else:
        needed[NP_("permission", "Send Messages")] = has.send_messages
    needed[NP_("permission", "Embed Links")] = has.embed_links
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed[NP_("permission", "Connect")] = has.connect
    return [name for name, allowed in needed.items() if not allowed]
