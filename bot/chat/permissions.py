"""What the bot must be allowed to do."""

import discord

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


def invite_url(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED)


def missing(interaction: discord.Interaction[discord.Client]) -> list[str]:
    """Answers work without these, but the edits made by timers and restarts would not."""
    has, channel = interaction.app_permissions, interaction.channel
    needed = {"View Channel": has.view_channel}
    if isinstance(channel, discord.Thread):
        needed["Send Messages in Threads"] = has.send_messages_in_threads
    else:
        needed["Send Messages"] = has.send_messages
    needed["Embed Links"] = has.embed_links
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed["Connect"] = has.connect
    return [name for name, allowed in needed.items() if not allowed]


def can_attach(client: discord.Client, channel_id: int) -> bool:
    """For a message with no interaction behind it. A channel that isn't cached is worth a try."""
    channel = client.get_channel(channel_id)
    if isinstance(channel, discord.Thread):
        channel = channel.parent
    if isinstance(channel, discord.abc.GuildChannel) and channel.guild.me:
        return channel.permissions_for(channel.guild.me).attach_files
    return True
