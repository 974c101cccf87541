from datetime import datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.casino.table.window import Window
from bot.match.tournament import Repeat, Terms

BERLIN, DAILY = ZoneInfo("Europe/Berlin"), Terms(repeat=Repeat.DAILY)


def series(first, zones):
    """The first window and a repeat for each further zone, each worked out as the last closes."""
    windows = [Window.of(first, DAILY, zones[0])]
    for zone in zones[1:]:
        windows.append(windows[-1].following(DAILY, zone, windows[-1].closes_at))
    return windows


@pytest.mark.parametrize(
    ("first", "hours"),
    [(datetime(2027, 3, 26, 20), [24, 23, 24, 24]), (datetime(2027, 10, 29, 20), [24, 25, 24, 24])],
)
def test_a_repeat_keeps_its_local_time_across_a_change_of_summer_time(first, hours):
    windows = series(first, [BERLIN] * 5)
    assert {datetime.fromtimestamp(w.opens_at, BERLIN).hour for w in windows} == {20}
    assert [(b.opens_at - a.opens_at) / 3600 for a, b in pairwise(windows)] == hours
    assert all(a.closes_at <= b.opens_at for a, b in pairwise(windows))


@pytest.mark.parametrize("first", [datetime(2027, 3, 26, 2, 30), datetime(2027, 10, 29, 2, 30)])
def test_a_time_that_summer_time_skips_or_repeats_still_comes_once_a_day(first):
    opened = [datetime.fromtimestamp(w.opens_at, BERLIN) for w in series(first, [BERLIN] * 5)]
    assert [each.day - first.day for each in opened[:3]] == [0, 1, 2]
    assert (len({each.date() for each in opened}), opened[-1].hour) == (5, 2)


def test_no_date_has_two_tournaments_when_the_zone_changes_back_and_forth():
    east, west = ZoneInfo("Pacific/Kiritimati"), ZoneInfo("Pacific/Pago_Pago")
    windows = series(datetime(2027, 1, 1, 12), [BERLIN, east, west, west, east, east, BERLIN])
    assert all(a.local_start.date() < b.local_start.date() for a, b in pairwise(windows))
    assert all(a.closes_at <= b.opens_at < b.closes_at for a, b in pairwise(windows))
