"""`/daily` and the rankings' periods, in a server's own time zone."""

from datetime import datetime

import pytest

from bot.casino import Session
from bot.casino.accounts import chips, stats
from bot.casino.accounts.stats import Measure, Period
from bot.casino.admin import housekeeping
from bot.casino.learning import reviews
from bot.casino.play import daily
from bot.casino.refusals import DailyClaimed
from bot.store import servers
from tests.casino.accounts.test_stats import ALICE, play_rounds
from tests.support.scenarios import play_alone
from tests.support.simcord_driver import counted_seeds

FURTHEST_AHEAD, FURTHEST_BEHIND = "Pacific/Kiritimati", "Etc/GMT+12"


def moment(text):
    return datetime.fromisoformat(text).timestamp()


def at(db, time, zone):
    servers.set_options(db, ALICE.guild, {"timezone": zone})
    return Session(db, moment(time) if isinstance(time, str) else time, counted_seeds())


def refused_until(s):
    """Claims the daily chips. Returns None if they are paid, or else when the next ones come."""
    try:
        daily.claim(s, ALICE)
    except DailyClaimed as refusal:
        return refusal.next_at
    return None


def periods_played(s):
    return [p for p in Period if stats.ranking(s, ALICE.guild, 0, Measure.WINS, p).places]


@pytest.mark.parametrize(
    ("zone", "first", "hours"),
    [
        ("Europe/Berlin", "2027-03-27T00:00+01:00", [24, 23, 24]),
        ("Europe/Berlin", "2027-10-30T00:00+02:00", [24, 25, 24]),
        # Havana skips its midnight in March, and has it twice in November.
        ("America/Havana", "2024-03-09T00:00-05:00", [24, 23, 24]),
        ("America/Havana", "2024-11-02T00:00-04:00", [24, 25, 24]),
    ],
)
def test_each_day_is_paid_once_across_a_change_of_summer_time(db, zone, first, hours):
    start = moment(first)
    midnights = [start + 3600 * sum(hours[:n]) for n in range(4)]
    for now in range(int(start), int(midnights[-1]), 1800):
        expected = None if now in midnights else min(m for m in midnights if m > now)
        assert refused_until(at(db, now, zone)) == expected


@pytest.mark.parametrize(
    ("old", "new", "claimed", "next_gift"),
    [
        ("UTC", "Europe/Berlin", "2027-01-10T12:00Z", "2027-01-11T00:00+01:00"),
        ("UTC", "Asia/Tokyo", "2027-01-10T20:00Z", "2027-01-12T00:00+09:00"),
        ("UTC", "America/Los_Angeles", "2027-01-10T01:00Z", "2027-01-11T00:00-08:00"),
        (FURTHEST_BEHIND, FURTHEST_AHEAD, "2027-01-10T11:00Z", "2027-01-12T00:00+14:00"),
        (FURTHEST_AHEAD, FURTHEST_BEHIND, "2027-01-10T11:00Z", "2027-01-12T00:00-12:00"),
    ],
)
def test_a_change_of_zone_brings_no_second_gift(db, old, new, claimed, next_gift):
    assert refused_until(at(db, claimed, old)) is None
    for zone in (new, old, new, old):
        assert refused_until(at(db, moment(claimed) + 60, zone))
    assert refused_until(at(db, moment(next_gift) - 1, new)) == moment(next_gift)
    assert refused_until(at(db, next_gift, new)) is None


def test_changing_zone_all_the_time_pays_each_date_once(db):
    start = int(moment("2027-01-10T00:00+14:00"))
    paid = [
        now
        for now in range(start, start + 10 * 86_400, 3600)
        for zone in (FURTHEST_AHEAD, FURTHEST_BEHIND, "UTC")
        if refused_until(at(db, now, zone)) is None
    ]
    assert paid == [start + day * 86_400 for day in range(10)]


@pytest.mark.parametrize("wrong", ["2037-01-10T12:00Z", "2027-01-12T12:00Z", "1970-01-01T00:01Z"])
def test_a_gift_on_a_wrong_date_locks_out_no_day(db, wrong):
    for time in (wrong, "2027-01-10T12:00Z", "2027-01-11T12:00Z"):
        assert refused_until(at(db, time, "Europe/Berlin")) is None
    assert refused_until(at(db, time, "Europe/Berlin"))


def test_stored_days_and_weeks_keep_the_numbers_that_they_had_in_utc(db):
    s = at(db, "2027-01-10T23:59Z", "UTC")
    daily.claim(s, ALICE)
    play_rounds(s, 1)
    assert db.execute("SELECT last_daily FROM accounts").fetchall() == [(20_828,)]
    assert sorted(db.execute("SELECT period FROM totals")) == [(-20_829,), (0,), (2976,)]


def test_a_broke_player_is_told_of_daily_chips_by_the_servers_day(db):
    daily.claim(at(db, "2027-01-10T23:00+09:00", "Asia/Tokyo"), ALICE)
    for time, due in [("2027-01-10T23:59+09:00", 0), ("2027-01-11T00:00+09:00", 500)]:
        db.execute("UPDATE accounts SET balance = 0")
        assert chips.count(at(db, time, "Asia/Tokyo"), ALICE).daily == due


@pytest.mark.parametrize(("zone", "offset"), [(FURTHEST_AHEAD, "+14"), (FURTHEST_BEHIND, "-12")])
def test_periods_end_at_the_servers_midnight_and_the_purge_takes_none_early(db, zone, offset):
    play_rounds(at(db, f"2027-01-10T00:00{offset}", zone), 1)  # on a Sunday
    for time, periods in [
        ("2027-01-10T23:59", [Period.TODAY, Period.THIS_WEEK]),
        ("2027-01-11T00:00", [Period.LAST_WEEK]),
        ("2027-01-17T23:59", [Period.LAST_WEEK]),
        ("2027-01-18T00:00", []),
    ]:
        housekeeping.purge(s := at(db, time + offset, zone))
        assert periods_played(s) == [*periods, Period.ALL_TIME]


def test_grades_go_to_the_servers_day_of_the_round(db):
    play_rounds(s := at(db, "2027-01-11T00:30+09:00", "Asia/Tokyo"), 5)
    rows = reviews.ungraded(s)
    batch = [reviews.Graded(r, reviews.review(reviews.find(s, ALICE, r.number))) for r in rows]
    reviews.save_grades(at(db, "2027-01-12T00:30+09:00", "Asia/Tokyo"), batch)
    assert [n > 0 for (n,) in db.execute("SELECT decisions FROM totals")] == [True] * 3


async def test_the_leaderboard_and_daily_chips_name_the_servers_midnight(sim):
    await sim.manager.slash("casino settings", timezone="tokyo")
    assert "midnight (Asia/Tokyo)." in await sim.alice.reads("leaderboard", period="today")
    assert "Monday (Asia/Tokyo)." in await sim.alice.reads("leaderboard", period="week")
    await sim.alice.slash("daily")
    midnight = sim.env.now().replace(hour=15, minute=0, second=0, microsecond=0)
    assert f"<t:{midnight.timestamp():.0f}:R>" in await sim.alice.hears("daily")


@pytest.mark.parametrize("zone", ["Mars/Olympus_Mons", "Europe", ""])
async def test_a_stored_zone_that_this_host_lacks_gives_way_to_utc(sim, zone):
    await sim.bot.casino.run(lambda s: servers.set_options(s.db, sim.guild.id, {"timezone": zone}))
    await play_alone(sim, sim.alice, "K 9")
    assert "today's 500" in await sim.alice.hears("daily")
    today = await sim.alice.reads("leaderboard", period="today")
    assert "**Alice** · +100" in today
    assert "midnight (UTC)." in today
