"""A server's own days and weeks, which follow its time zone."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.casino.session import Session
from bot.casino.settings import USUAL_ZONE
from bot.store import servers


def zone_of(s: Session, guild: int) -> ZoneInfo:
    return ZoneInfo(servers.options(s.db, guild).get("timezone", USUAL_ZONE))


def local_time(moment: float, zone: ZoneInfo) -> datetime:
    """Returns what a clock in the zone shows at that moment."""
    return datetime.fromtimestamp(moment, zone).replace(tzinfo=None)
