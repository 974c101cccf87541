"""Checks that players are offered the commands, and that the bot has a channel to play in."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import discord
from discord.app_commands import CommandTree

from bot.chat import invite_url
from bot.chat.client import FEATURES
from bot.chat.transport import internals
from bot.host.doctor import sample
from bot.host.doctor.report import Finding, fault, note, ok

MOST_SERVERS = 200
MOST_NAMES = 3
_VIEW_CHANNEL = "View Channel"


async def commands(client: discord.Client) -> Finding:
    tree = CommandTree(discord.Client(intents=discord.Intents(guilds=True)))
    for feature in FEATURES:
        feature.add_commands_to(tree)
    own = list(_names(command.to_dict(tree) for command in tree.get_commands()))
    registered = set(_names(await internals.fetch_commands(client)))
    missing = [name for name in own if name not in registered]
    if not missing:
        return ok(f"Discord has all {len(tree.get_commands())}")
    some = ", ".join(missing[:MOST_NAMES]) + (" and more" if missing[MOST_NAMES:] else "")
    what = "all of them" if missing == own else some
    return fault(
        f"Discord lacks {what}. Start or restart the bot, which registers them. If it can't, its "
        "log says why."
    )


def _names(commands: Iterable[Mapping[str, Any]], prefix: str = "/") -> Iterator[str]:
    """Yields each command, subcommand and option as it is typed, such as `/casino reset`."""
    for command in commands:
        yield (name := prefix + command["name"])
        yield from _names(command.get("options", ()), f"{name} ")


async def fetch_servers(client: discord.Client) -> list[discord.Guild]:
    return [server async for server in client.fetch_guilds(limit=MOST_SERVERS, with_counts=False)]


async def servers(
    client: discord.Client, servers: list[discord.Guild], remove_leftovers: bool
) -> list[Finding]:
    """Looks for commands that belong to one server. The bot registers none of that kind."""
    if not servers:
        return [fault(f"the bot is in none. {_invite(client)}")]
    found, empty_tree = [], CommandTree(client)
    for server in servers:
        try:
            leftovers = await empty_tree.fetch_commands(guild=server)
        except discord.Forbidden:
            found.append(
                fault(f"{server.name!r} doesn't allow the bot any commands. {_invite(client)}")
            )
            continue
        names = ", ".join(f"/{command.name}" for command in leftovers)
        if leftovers and remove_leftovers:
            await empty_tree.sync(guild=server)
            found.append(note(f"removed {names} from {server.name!r}."))
        elif leftovers:
            found.append(
                fault(
                    f"another program left {names} in {server.name!r}, where they show twice or "
                    "do nothing. Run this again with --remove-leftovers."
                )
            )
    or_more = " or more" if len(servers) == MOST_SERVERS else ""
    return found or [ok(f"the bot is in {len(servers)}{or_more}, and no command is doubled")]


async def channels_for_play(client: discord.Client, servers: list[discord.Guild]) -> list[Finding]:
    """A server with no channel for play is a fault only if no other server has one either."""
    lacking = {server: await _least_lacking(client, server) for server in servers}
    can_play_somewhere = any(set(names) <= {sample.ATTACH_FILES} for names in lacking.values())
    found = [
        (note if can_play_somewhere else fault)(
            f"in {server.name!r}, even the best channel denies the bot {', '.join(names)}. "
            f"{sample.HOW_TO_ALLOW} To check a thread, use --channel."
        )
        for server, names in lacking.items()
        if names
    ]
    return found or [ok("each server has a channel in which the bot can play")]


async def _least_lacking(client: discord.Client, listed: discord.Guild) -> list[str]:
    """Returns the permissions that the bot lacks in the server's most open channel."""
    assert client.user
    try:
        server = await client.fetch_guild(listed.id, with_counts=False)
        member, channels = await server.fetch_member(client.user.id), await server.fetch_channels()
    except (discord.NotFound, discord.Forbidden):
        return [_VIEW_CHANNEL]
    lacking = [
        sample.lacking(channel.permissions_for(member), channel)
        for channel in channels
        if isinstance(channel, discord.TextChannel | discord.VoiceChannel)
    ]
    return min(
        lacking,
        key=lambda names: (len(set(names) - {sample.ATTACH_FILES}), len(names)),
        default=[_VIEW_CHANNEL],
    )


def _invite(client: discord.Client) -> str:
    assert client.application_id
    return f"Open {invite_url(client.application_id)}"
