"""Permission bits, under discord.py's names."""

from discord import Permissions


def bits(*names):
    return Permissions(**dict.fromkeys(names, True)).value


VIEW = bits("view_channel")
SEND = bits("send_messages")
SEND_IN_THREADS = bits("send_messages_in_threads")
EMBED = bits("embed_links")
ATTACH = bits("attach_files")
CONNECT = bits("connect")
MANAGE_THREADS = bits("manage_threads")
MANAGE_GUILD = bits("manage_guild")
EVERYONE = VIEW | SEND | SEND_IN_THREADS | EMBED | ATTACH | CONNECT
