"""The REST routes. A function's name is the route's name, in the call log and for faults."""

import re
from collections.abc import Callable
from typing import NamedTuple

from . import permissions as may
from .errors import ApiError, Violation
from .identity import BOT_ID, BOT_USER, OWNER, member_json, snowflake
from .limits import check_commands
from .messages import Message


class Route(NamedTuple):
    name: str
    method: str
    pattern: re.Pattern
    handle: Callable
    needs_bot_token: bool


ROUTES = []
ENTRY_POINT = 4


def route(method, path):
    pattern = re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path))

    needs_bot_token = "{token}" not in path and path != "/gateway"

    def register(handle):
        ROUTES.append(Route(handle.__name__, method, pattern, handle, needs_bot_token))
        return handle

    return register


def resolve(discord, call):
    """The call's route, if any. Notes on the call what its path refers to."""
    for candidate in ROUTES:
        if candidate.method == call.method and (match := candidate.pattern.fullmatch(call.path)):
            named = match.groupdict()
            call.route = candidate.name
            call.message_id = named.get("message")
            call.interaction = discord.interactions.get(named.get("token"))
            if call.interaction:
                call.channel = call.interaction.channel
            elif "channel" in named:
                call.channel = discord.channels.get(int(named["channel"]))
            return candidate
    return None


# With an interaction's token


@route("POST", "/interactions/{id}/{token}/callback")
def callback(discord, call):
    return _interaction(call, 10062).respond(call.body, call.uploads)


@route("POST", "/webhooks/{application}/{token}")
def followup(discord, call):
    return _interaction(call).follow_up(call.body, call.uploads).to_json()


@route("GET", "/webhooks/{application}/{token}/messages/{message}")
def get_response(discord, call):
    return _interaction(call).find(call.message_id).to_json()


@route("PATCH", "/webhooks/{application}/{token}/messages/{message}")
def edit_response(discord, call):
    message = _interaction(call).find(call.message_id)
    return call.interaction.edit(message, call.body, call.uploads).to_json()


@route("DELETE", "/webhooks/{application}/{token}/messages/{message}")
def delete_response(discord, call):
    _interaction(call).find(call.message_id).delete()


def _interaction(call, otherwise=50027):
    if call.interaction is None:
        raise ApiError(otherwise)
    return call.interaction


# In a channel, with the bot's token


@route("POST", "/channels/{channel}/messages")
def send(discord, call):
    channel = _channel(call)
    channel.check_access(channel.SEND)
    channel.check_open(sending=True)
    nonce = call.body.get("nonce")
    if nonce is not None and call.body.get("enforce_nonce"):
        for message in channel.messages:
            if message.nonce == nonce:
                return message.to_json()
    message = Message(channel)
    message.write(call.body, call.uploads)
    message.nonce = nonce
    channel.post(message)
    return message.to_json()


@route("PATCH", "/channels/{channel}/messages/{message}")
def edit(discord, call):
    message = _own_message(call)
    call.channel.check_open(sending=False)
    message.write(call.body, call.uploads)
    return message.to_json()


@route("DELETE", "/channels/{channel}/messages/{message}")
def delete(discord, call):
    _own_message(call).delete()


@route("GET", "/channels/{channel}")
def get_channel(discord, call):
    return _channel(call).to_json()


def _own_message(call):
    message = _channel(call).find(int(call.message_id))
    if message.player:
        raise Violation(50013, f"the message is {message.player.name}'s")
    return message


def _channel(call):
    if call.channel is None or call.channel.deleted:
        raise ApiError(10003)
    embeds, files = bool(call.body.get("embeds")), bool(call.uploads)
    call.channel.check_access(may.EMBED * embeds | may.ATTACH * files)
    return call.channel


# Starting up


@route("GET", "/users/@me")
def login(discord, call):
    return BOT_USER


@route("GET", "/oauth2/applications/@me")
def application(discord, call):
    return {
        "id": str(BOT_ID),
        "name": BOT_USER["username"],
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": OWNER,
        "verify_key": "0" * 64,
        "flags": 0,
        "interactions_endpoint_url": discord.interactions_endpoint_url,
        **discord.application,
    }


@route("GET", "/gateway/bot")
def gateway(discord, call):
    limit = {
        "total": 1000,
        "remaining": discord.logins_left,
        "reset_after": 3_600_000,
        "max_concurrency": 1,
    }
    return {"url": discord.gateway_url, "shards": discord.shards, "session_start_limit": limit}


@route("GET", "/applications/{application}/commands")
def commands(discord, call):
    return [{"id": str(snowflake()), "application_id": str(BOT_ID), **c} for c in discord.commands]


@route("PUT", "/applications/{application}/commands")
def sync(discord, call):
    check_commands(call.body)
    if _entry_points(discord.commands) - _entry_points(call.body):
        raise ApiError(50240)
    discord.commands = call.body
    discord.syncs += 1
    return commands(discord, call)


def _entry_points(commands):
    return {command["name"] for command in commands if command["type"] == ENTRY_POINT}


# Looking around, as `doctor` does


@route("GET", "/gateway")
def gateway_address(discord, call):
    return {"url": discord.gateway_url}


@route("GET", "/users/@me/guilds")
def guilds(discord, call):
    return [
        {"id": str(guild.id), "name": guild.name, "permissions": str(guild.everyone)}
        for guild in discord.guilds
        if guild.has_bot
    ]


@route("GET", "/guilds/{guild}")
def get_guild(discord, call):
    return _guild(discord, call).to_json() | {"members": [], "channels": [], "threads": []}


@route("GET", "/guilds/{guild}/channels")
def guild_channels(discord, call):
    return _guild(discord, call).to_json()["channels"]


@route("GET", f"/guilds/{{guild}}/members/{BOT_ID}")
def own_member(discord, call):
    return member_json(BOT_USER)


@route("GET", "/applications/{application}/guilds/{guild}/commands")
def guild_commands(discord, call):
    return _guild(discord, call).commands


@route("PUT", "/applications/{application}/guilds/{guild}/commands")
def sync_guild(discord, call):
    _guild(discord, call).commands = list(call.body)
    return list(call.body)


def _guild(discord, call):
    return next(guild for guild in discord.guilds if f"/guilds/{guild.id}" in call.path)
