"""Snowflakes, and who the bot is."""

import itertools
import time
from datetime import UTC, datetime, timedelta

EPOCH_MS = 1_420_070_400_000
LONG_AGO = "2024-01-01T00:00:00+00:00"
BOT_ID = 1_100_000_000_000_000_001  # also the application's id, as on Discord

_latest = 0


def snowflake():
    """A new, larger id. It carries the real time, which discord.py reads to expire tokens."""
    global _latest
    _latest = max(_latest + 1, (time.time_ns() // 1_000_000 - EPOCH_MS) << 22)
    return _latest


def timestamp(of):
    """The time that an id carries, as Discord writes times."""
    since_1970 = timedelta(milliseconds=(of >> 22) + EPOCH_MS)
    return (datetime.fromtimestamp(0, UTC) + since_1970).isoformat(timespec="microseconds")


def guild_ids():
    """Ids one millisecond apart, so that guilds fall on shards 0, 1, 2 … in turn."""
    return (ms << 22 for ms in itertools.count(720_720 * 400_000))  # divisible by 1 to 16


def user_json(user_id, username, global_name=None, bot=False):
    return {
        "id": str(user_id),
        "username": username,
        "global_name": global_name,
        "discriminator": "0",
        "avatar": None,
        "bot": bot,
    }


def member_json(user, nick=None):
    return {"user": user, "nick": nick, "roles": [], "joined_at": LONG_AGO, "flags": 0}


BOT_USER = user_json(BOT_ID, "Dealer", bot=True)
OWNER = user_json(BOT_ID + 1, "host")
