"""Each player's totals, and the rankings. Winnings count only play at the table."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.casino import days
from bot.casino.players import NOBODY, Player
from bot.casino.session import Session
from bot.casino.settings import USUAL_ZONE
from bot.game import Outcome, Round
from bot.game.payouts import outcome
from bot.match import Match
from bot.store import champions, rankings, restrictions, totals
from bot.store.rankings import SKILL_DECISIONS as SKILL_DECISIONS
from bot.store.rankings import Measure as Measure
from bot.store.rankings import Place as Place
from bot.store.restrictions import Restriction
from bot.store.totals import ALL_TIME
from bot.store.totals import Habit as Habit
from bot.store.totals import Totals as Totals

CURVE_POINTS = 24
TOP = 10
CHAMPIONS = 3
SEASONS_SHOWN = 4


class Period(StrEnum):
    TODAY = "today"
    THIS_WEEK = "week"
    LAST_WEEK = "last week"
    ALL_TIME = "all"


class Season(NamedTuple):
    number: int
    champions: list[Place]


class Ranking(NamedTuple):
    by: Measure
    period: Period
    places: list[Place]
    """One page of places, with the viewer's own before or after them if it is on another."""
    viewer: int
    """The id of the user who asked for the ranking."""
    past: list[Season]
    excluded: bool = False
    """True if the viewer can't be ranked now, because of a ban or a recent `/forget`."""
    decisions: int = 0
    """How many graded decisions the viewer has made in the period."""
    page: int = 0
    has_next_page: bool = False
    zone: str = USUAL_ZONE
    """The name of the time zone that the period follows."""


def week_of(day: int) -> int:
    """Returns the week's number. Weeks begin on Monday, and 1970 began on a Thursday."""
    return (day + 3) // 7 + 1


def period_key(period: Period, today: int) -> int:
    """Returns the period's stored key: 0 for all time, positive for a week, negative for a day."""
    return {
        Period.TODAY: -1 - today,
        Period.THIS_WEEK: week_of(today),
        Period.LAST_WEEK: week_of(today) - 1,
        Period.ALL_TIME: ALL_TIME,
    }[period]


def periods_at(moment: float, zone: ZoneInfo) -> list[int]:
    """Returns the keys of the periods that a round played at this moment counts toward."""
    day = days.day_at(moment, zone)
    return [period_key(p, day) for p in (Period.ALL_TIME, Period.THIS_WEEK, Period.TODAY)]


def drop_old_periods(s: Session, most: int) -> None:
    """Deletes the periods that no zone shows any more, since a server may change to any zone."""
    today = days.earliest_day_anywhere(s.now)
    old_weeks = ALL_TIME, period_key(Period.LAST_WEEK, today)
    old_days = period_key(Period.TODAY, today), ALL_TIME
    for between in (old_weeks, old_days):
        totals.delete_periods(s.db, *between, most)


def count_match(s: Session, guild: int, match: Match[Player]) -> None:
    if match.ranked:
        count_contest(s, guild, {match.entrants[n].player.id: rank for rank, n in match.standings})


def count_contest(s: Session, guild: int, ranks: Mapping[int, int]) -> None:
    """Counts a match or a tournament, given each user's rank in it."""
    won = {user: rank == 1 for user, rank in ranks.items() if user != NOBODY.id}
    for period in periods_at(s.now, days.zone_of(s, guild)):
        totals.add_contest(s.db, guild, period, won)


def count_round(s: Session, guild: int, user: int, round_: Round, seat: int) -> None:
    net = round_.payout(seat) - round_.seats[seat].staked
    for period in periods_at(s.now, days.zone_of(s, guild)):
        so_far = totals.find(s.db, guild, period, user)
        for hand in round_.seats[seat].hands:
            so_far = _add_hand(so_far, outcome(hand, round_.dealer))
            so_far = so_far._replace(naturals=so_far.naturals + hand.natural)
        totals.save(s.db, guild, period, user, _add_round(so_far, net))


def of_player(s: Session, guild: int, user: int) -> tuple[Totals, Habit | None]:
    return totals.find(s.db, guild, ALL_TIME, user), totals.costliest_habit(s.db, guild, user)


def ranking(
    s: Session, guild: int, viewer: int, by: Measure, period: Period, page: int = 0
) -> Ranking:
    """Returns one page, counted from 0. A page past the end gives the last one."""
    if by is Measure.CHIPS:
        period = Period.ALL_TIME
    zone = days.zone_of(s, guild)
    key = period_key(period, days.day_at(s.now, zone))
    scope = rankings.Scope(guild, key, by, s.now)
    if page:
        page = min(page, max(rankings.size(s.db, scope) - 1, 0) // TOP)
    found = rankings.places(s.db, scope, TOP + 1, skip=page * TOP)
    places, has_next_page = found[:TOP], len(found) > TOP
    if viewer not in (place.user for place in places):
        places += filter(None, [rankings.place_of(s.db, scope, viewer)])
        places.sort(key=lambda place: (place.rank, place.user))
    past = champions.latest(s.db, guild, SEASONS_SHOWN, s.now)
    excluded = restrictions.find(s.db, guild, viewer, s.now).keys() & {
        Restriction.BAN,
        Restriction.FORGOT,
    }
    decisions = totals.find(s.db, guild, key, viewer).decisions
    seasons = [Season(*top) for top in past.items()]
    return Ranking(
        by,
        period,
        places,
        viewer,
        seasons,
        bool(excluded),
        decisions,
        page,
        has_next_page,
        zone.key,
    )


def save_champions(s: Session, guild: int, season: int) -> Season:
    """Saves the season's top players by winnings. Call it before the totals are deleted.

    Players who tie share a rank, but at most `TOP` players are saved.
    """
    places = rankings.places(s.db, rankings.Scope(guild, ALL_TIME, Measure.WINNINGS, s.now), TOP)
    top = [place for place in places if place.rank <= CHAMPIONS]
    champions.add(s.db, guild, season, top)
    return Season(season, top)


def _add_hand(t: Totals, result: Outcome) -> Totals:
    """A push neither adds to a streak nor ends it."""
    if result is Outcome.PUSH:
        return t._replace(pushes=t.pushes + 1)
    if result.is_win:
        streak = max(t.streak, 0) + 1
        return t._replace(wins=t.wins + 1, streak=streak, best_streak=max(t.best_streak, streak))
    streak = min(t.streak, 0) - 1
    return t._replace(losses=t.losses + 1, streak=streak, worst_streak=max(t.worst_streak, -streak))


def _add_round(t: Totals, net: int) -> Totals:
    """Adds a round to the totals.

    The curve of winnings gets a point every 1, 2, 4… rounds. Each time that it fills up, every
    other point is dropped and the interval doubles.
    """
    rounds, total, curve = t.rounds + 1, t.net + net, t.curve
    if rounds % 2 ** (t.rounds // CURVE_POINTS).bit_length() == 0:
        curve = (*curve, total)
    if len(curve) == CURVE_POINTS:
        curve = curve[1::2]
    return t._replace(rounds=rounds, net=total, biggest_win=max(t.biggest_win, net), curve=curve)
