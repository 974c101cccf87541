"""Points discord.py at the loopback Discord, in a process that has this folder on PYTHONPATH.

It acts when discord.py is imported, so the program starts in its usual order. Python would only
print an exception from this file and carry on, so every failure ends the process instead.
"""

import mmap
import os
import struct
import sys
import time
from datetime import UTC, datetime
from importlib.machinery import PathFinder

EXIT_CODE = 97
HOST = "127.0.0.1"


def give_up(reason):
    print(f"loopback override: {reason}", file=sys.stderr, flush=True)
    os._exit(EXIT_CODE)


def redirect(discord):
    address = f"{HOST}:{int(os.environ['LOOPBACK_PORT'])}"
    gateway, s = discord.gateway.DiscordWebSocket, "s" * ("LOOPBACK_TLS" in os.environ)
    gateway.DEFAULT_GATEWAY = type(gateway.DEFAULT_GATEWAY)(f"ws{s}://{address}/ws")
    discord.http.Route.BASE = f"http{s}://{address}/api/v10"
    if not discord.webhook.async_.Route("GET", "/").url.startswith(f"http{s}://{address}/"):
        give_up("this discord.py doesn't take its address from Route.BASE")


def forbid_lookups():
    """A last line of defence: the loopback Discord is reached without looking up any name."""
    import socket

    look_up = socket.getaddrinfo

    def getaddrinfo(host, *args, **kwargs):
        if host != HOST:
            give_up(f"refusing to look up {host}")
        return look_up(host, *args, **kwargs)

    socket.getaddrinfo = getaddrinfo


def shorten_waits(discord):
    create_state = discord.state.ConnectionState.__init__

    def create_impatient_state(self, **options):
        create_state(self, **{"guild_ready_timeout": 0.1, **options})

    async def identify_at_once(self, shard_id, *, initial=False):
        pass

    discord.state.ConnectionState.__init__ = create_impatient_state
    discord.Client.before_identify_hook = identify_at_once


def offset_wall_clock(path):
    """By the seconds in a file, which the test may change at any moment."""
    with open(path, "rb") as file:
        offset = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    true_time = time.time
    time.time = lambda: true_time() + struct.unpack("d", offset)[0]
    time.time_ns = lambda: int(time.time() * 1e9)


def follow_wall_clock(discord):
    """`datetime.now` doesn't go through `time.time`."""
    discord.utils.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)


class DiscordFinder:
    def find_spec(self, name, path=None, target=None):
        if name != "discord":
            return None
        spec = PathFinder.find_spec(name) or give_up("discord.py is not on sys.path")
        load = spec.loader.exec_module

        def load_and_override(discord):
            load(discord)
            try:
                redirect(discord)
                forbid_lookups()
                shorten_waits(discord)
                if "LOOPBACK_CLOCK" in os.environ:
                    follow_wall_clock(discord)
            except Exception as error:
                give_up(repr(error))

        spec.loader.exec_module = load_and_override
        return spec


if "discord" in sys.modules:
    give_up("discord.py was imported first")
sys.meta_path.insert(0, DiscordFinder())

# Before the program's imports, which may keep a reference to `time.time`.
if "LOOPBACK_CLOCK" in os.environ:
    try:
        offset_wall_clock(os.environ["LOOPBACK_CLOCK"])
    except Exception as error:
        give_up(repr(error))

# The token arrives under another name, so a process that skips this file has none to log in with.
if "LOOPBACK_TOKEN" in os.environ:
    os.environ["DISCORD_TOKEN"] = os.environ["LOOPBACK_TOKEN"]
