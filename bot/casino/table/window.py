"""When a tournament is open, and when its repeat will be, by the server's own clocks."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta, tzinfo

from bot.match.tournament import Terms


@dataclass(frozen=True, slots=True)
class Window:
    """When one tournament of a series is open."""

    local_start: datetime
    """What the server's clocks show when it opens. A repeat opens at that time on a later date."""
    opens_at: float
    closes_at: float

    @staticmethod
    def of(local_start: datetime, terms: Terms, zone: tzinfo) -> "Window":
        opens_at = local_start.replace(tzinfo=zone).timestamp()
        closes_at = opens_at + terms.hours * 3600
        if days := terms.repeat.days:  # the day that summer time begins has only 23 hours
            repeat = (local_start + timedelta(days)).replace(tzinfo=zone, fold=0)
            closes_at = min(closes_at, repeat.timestamp())
        return Window(local_start, opens_at, closes_at)

    def following(self, terms: Terms, zone: tzinfo, now: float) -> "Window":
        """Returns the first repeat that has yet to close. No date comes twice, in any zone."""
        window = self
        while window is self or window.closes_at <= now:
            window = Window.of(window.local_start + timedelta(terms.repeat.days), terms, zone)
        return replace(window, opens_at=max(window.opens_at, now))
