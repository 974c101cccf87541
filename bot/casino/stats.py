"""Each player's totals, and the rankings. Only play at the table counts."""

from typing import NamedTuple

from bot.casino.session import DAY, Session
from bot.game import Outcome, Round
from bot.game.payouts import outcome
from bot.store import totals
from bot.store.totals import ALL_TIME
from bot.store.totals import Habit as Habit
from bot.store.totals import Measure as Measure
from bot.store.totals import Place as Place
from bot.store.totals import Totals as Totals

CURVE_POINTS = 24
TOP = 10
SKILL_DECISIONS = 20


class Ranking(NamedTuple):
    by: Measure
    this_week: bool
    places: list[Place]
    caller: int


def week_of(moment: float) -> int:
    """Weeks begin on Monday, UTC; 1970 began on a Thursday."""
    return (int(moment // DAY) + 3) // 7 + 1


def count_round(s: Session, guild: int, user: int, round_: Round, seat: int) -> None:
    net = round_.payout(seat) - round_.seats[seat].staked
    for period in (ALL_TIME, week_of(s.now)):
        so_far = totals.find(s.db, guild, period, user)
        for hand in round_.seats[seat].hands:
            so_far = _add_hand(so_far, outcome(hand, round_.dealer))
            so_far = so_far._replace(naturals=so_far.naturals + hand.natural)
        totals.save(s.db, guild, period, user, _add_round(so_far, net))


def of_player(s: Session, guild: int, user: int) -> tuple[Totals, Habit | None]:
    return totals.find(s.db, guild, ALL_TIME, user), totals.costliest_habit(s.db, guild, user)


def ranking(s: Session, guild: int, caller: int, by: Measure, this_week: bool) -> Ranking:
    period = week_of(s.now) if this_week else ALL_TIME
    decisions = SKILL_DECISIONS if by is Measure.SKILL else 0
    places = totals.ranking(s.db, guild, period, by, decisions, TOP, caller)
    return Ranking(by, this_week, places, caller)


def _add_hand(t: Totals, result: Outcome) -> Totals:
    """A push neither adds to a streak nor ends it."""
    if result is Outcome.PUSH:
        return t._replace(pushes=t.pushes + 1)
    if result in (Outcome.WIN, Outcome.NATURAL):
        streak = max(t.streak, 0) + 1
        return t._replace(wins=t.wins + 1, streak=streak, best_streak=max(t.best_streak, streak))
    streak = min(t.streak, 0) - 1
    return t._replace(losses=t.losses + 1, streak=streak, worst_streak=max(t.worst_streak, -streak))


def _add_round(t: Totals, net: int) -> Totals:
    """The curve keeps a point every 1, 2, 4… rounds, dropping every other one as it fills."""
    rounds, total, curve = t.rounds + 1, t.net + net, t.curve
    if rounds % 2 ** (t.rounds // CURVE_POINTS).bit_length() == 0:
        curve = (*curve, total)
    if len(curve) == CURVE_POINTS:
        curve = curve[1::2]
    return t._replace(rounds=rounds, net=total, biggest_win=max(t.biggest_win, net), curve=curve)
