"""A server's own days, which follow its time zone.

A day is a date's number, counted from 1 January 1970. A date has the same number in every zone,
so a stored day keeps its meaning when a server changes its zone.
"""

import logging
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from bot.casino.session import DAY, Session
from bot.casino.settings import USUAL_ZONE
from bot.store import servers

log = logging.getLogger(__name__)

_DAY_ZERO = datetime(1970, 1, 1)
# The offsets from UTC, in seconds, of the zones that are furthest behind and furthest ahead.
_FURTHEST_BEHIND, _FURTHEST_AHEAD = -12 * 3600, 14 * 3600
MOST_DAYS_APART = 2
"""The most by which the dates in two zones can differ at one moment."""


def zone_of(s: Session, guild: int) -> ZoneInfo:
    """Returns the server's zone, or UTC if this host doesn't know that zone."""
    return _zone_named(servers.options(s.db, guild).get("timezone", USUAL_ZONE))


def local_time(moment: float, zone: ZoneInfo) -> datetime:
    """Returns what a clock in the zone shows at that moment."""
    return datetime.fromtimestamp(moment, zone).replace(tzinfo=None)


def day_at(moment: float, zone: ZoneInfo) -> int:
    return (local_time(moment, zone) - _DAY_ZERO).days


def start_of(day: int, zone: ZoneInfo) -> float:
    """Returns the day's first moment, even where summer time skips or repeats midnight."""
    return (_DAY_ZERO + timedelta(day)).replace(tzinfo=zone).timestamp()


def earliest_day_anywhere(moment: float) -> int:
    return int((moment + _FURTHEST_BEHIND) // DAY)


def latest_day_anywhere(moment: float) -> int:
    return int((moment + _FURTHEST_AHEAD) // DAY)


@cache  # ZoneInfo itself keeps only eight zones, and reads any other from the disk again.
def _zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        log.warning("This host doesn't know the time zone %r, so UTC is used in its place.", name)
        return ZoneInfo(USUAL_ZONE)
