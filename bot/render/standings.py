"""A player's statistics, and the leaderboard."""

from collections.abc import Sequence

from bot.casino.people import Player
from bot.casino.stats import SKILL_DECISIONS, Habit, Measure, Period, Place, Ranking, Season, Totals
from bot.game import Move
from bot.render import words
from bot.render.namesakes import told_apart
from bot.render.page import Colour, Page

_BARS = "▁▂▃▄▅▆▇█"
PERIODS = {
    Period.TODAY: ("today", " Days begin at midnight, UTC."),
    Period.THIS_WEEK: ("this week", " Weeks begin on Monday, UTC."),
    Period.LAST_WEEK: ("last week", " Weeks begin on Monday, UTC."),
    Period.ALL_TIME: ("all time", ""),
}
_PLAY = "Play a round", "Only play at the table counts, not gifts or matches."
_MEASURES = {
    Measure.WINNINGS: _PLAY,
    Measure.WINS: _PLAY,
    Measure.SKILL: (
        f"Make {SKILL_DECISIONS} moves without a hint",
        "The share of moves that were the best ones. Hints, timeouts and matches don't count.",
    ),
    Measure.MATCHES: ("Finish a `/match`", "A shared win counts for each winner."),
}


def stats_page(player: Player, t: Totals, habit: Habit | None) -> Page:
    who = words.bold(player)
    matches = [("Matches", f"{t.matches:,} played · {t.matches_won:,} won")] * bool(t.matches)
    if matches and not t.hands:
        return Page("Statistics", f"{who}, this season in this server", tuple(matches))
    if not t.hands:
        return Page(
            "Statistics",
            f"{who} has no ranked results here this season. `/blackjack` starts a round.",
        )
    hands = (
        f"{t.hands:,} played · {t.wins:,} won · {t.pushes:,} pushed · {t.losses:,} lost\n"
        + words.count(t.naturals, "natural blackjack")
    )
    points = [0, *t.curve] if t.curve[-1:] == (t.net,) else [0, *t.curve, t.net]
    winnings = f"net {words.signed(t.net)} · biggest win {t.biggest_win:,}\n`{sparkline(points)}`"
    winnings += f" over {words.count(t.rounds, 'round')}"
    streaks = (
        f"now {_run(t.streak)} · longest: {words.count(t.best_streak, 'win')}, "
        + words.count(t.worst_streak, "loss", "losses")
    )
    fields = [("Hands", hands), ("Winnings", winnings), ("Streaks", streaks), *matches]
    if t.decisions:
        fields.append(("Skill", _skill(t, habit)))
    return Page("Statistics", f"{who}, this season in this server", tuple(fields))


def sparkline(points: Sequence[int]) -> str:
    low, span = min(points), max(points) - min(points) or 1
    return "".join(_BARS[round((point - low) * (len(_BARS) - 1) / span)] for point in points)


def leaderboard_page(ranking: Ranking) -> Page:
    (period, begins), (need, counts) = PERIODS[ranking.period], _MEASURES[ranking.by]
    lines = [
        _place(ranking.by, place, player) + " ← you" * (place.user == ranking.caller)
        for place, player in _named(ranking.places)
    ]
    if all(place.user != ranking.caller for place in ranking.places):
        too_late = ranking.period is Period.LAST_WEEK
        advice = f"You're not ranked yet. {need} to get on the board."
        advice = "You're off the rankings for now." if ranking.barred else advice
        lines.append("\n" + ("You weren't ranked last week." if too_late else advice))
    return Page(
        f"Leaderboard · {ranking.by} · {period}",
        "\n".join(lines).strip(),
        tuple(map(_champions, ranking.past)),
        counts + begins,
        Colour.GOLD,
    )


def season_page(season: Season, manager: Player) -> Page:
    top = "\n".join(_place(Measure.WINNINGS, *named) for named in _named(season.champions))
    fresh = (
        f"Season {season.number + 1} begins: {words.bold(manager)} has put everyone back to the "
        "starting chips."
    )
    return Page(
        f"Season {season.number} is over",
        f"{top}\n\n{fresh}".strip(),
        footer="The top three stay under /leaderboard as past champions." * bool(top),
        colour=Colour.GOLD,
    )


def _named(places: Sequence[Place]) -> list[tuple[Place, Player]]:
    names = told_apart(Player(place.user, place.name, place.username) for place in places)
    return [(place, names[place.user]) for place in places]


def _champions(season: Season) -> tuple[str, str]:
    top = [f"{words.rank(p.rank)} {words.name(player)}" for p, player in _named(season.champions)]
    return f"Champions of season {season.number}", " ".join(top)


def _place(by: Measure, place: Place, player: Player) -> str:
    value = {
        Measure.WINNINGS: words.signed(place.value),
        Measure.WINS: words.count(int(place.value), "win"),
        Measure.SKILL: f"{place.value:.1%}",
        Measure.MATCHES: f"{words.count(int(place.value), 'match', 'matches')} won",
    }[by]
    won_nothing = by in (Measure.WINS, Measure.MATCHES) and not place.value
    rank = f"`#{place.rank}`" if won_nothing else words.rank(place.rank)
    return f"{rank} {words.bold(player)} · {value}"


def _run(streak: int) -> str:
    if streak < 0:
        return words.count(-streak, "loss", "losses")
    return words.count(streak, "win")


def _skill(t: Totals, habit: Habit | None) -> str:
    lines = [
        f"accuracy {1 - t.mistakes / t.decisions:.1%} over {words.count(t.decisions, 'decision')}",
        f"{words.count(t.mistakes, 'mistake')}, costing {t.mistake_cost:,.1f} chips"
        if t.mistakes
        else "no mistakes",
    ]
    if (more := SKILL_DECISIONS - t.decisions) > 0:
        lines.append(f"{words.count(more, 'more decision')} to be ranked by skill")
    if habit:
        made, best = words.MOVES[Move(habit.made)], words.MOVES[Move(habit.best)]
        where = f" on {habit.hand}" if habit.hand else ""
        lines.append(
            f"most costly habit: **{made}**{where}, when **{best}** was better "
            f"({words.count(habit.times, 'time')}, {habit.cost:,.1f} chips)"
        )
    return "\n".join(lines)
