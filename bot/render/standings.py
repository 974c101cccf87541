"""A player's statistics, and the leaderboard."""

from collections.abc import Sequence

from bot.casino.stats import SKILL_DECISIONS, Habit, Measure, Place, Ranking, Totals
from bot.casino.table import Player
from bot.game import Move
from bot.render import words
from bot.render.namesakes import told_apart
from bot.render.page import Colour, Page

_BARS = "▁▂▃▄▅▆▇█"
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def stats_page(player: Player, t: Totals, habit: Habit | None) -> Page:
    who = words.bold(player)
    if not t.hands:
        return Page("Statistics", f"{who} hasn't played here yet. `/blackjack` starts a round.")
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
    fields = [("Hands", hands), ("Winnings", winnings), ("Streaks", streaks)]
    if t.decisions:
        fields.append(("Skill", _skill(t, habit)))
    return Page("Statistics", f"{who}, this season in this server", tuple(fields))


def sparkline(points: Sequence[int]) -> str:
    low, span = min(points), max(points) - min(points) or 1
    return "".join(_BARS[round((point - low) * (len(_BARS) - 1) / span)] for point in points)


def leaderboard_page(ranking: Ranking) -> Page:
    title = f"Leaderboard · {ranking.by} · {'this week' if ranking.this_week else 'all time'}"
    names = told_apart(Player(place.user, place.name, place.username) for place in ranking.places)
    lines = [_place(ranking, place, names[place.user]) for place in ranking.places]
    skill = ranking.by is Measure.SKILL
    if all(place.user != ranking.caller for place in ranking.places):
        need = f"Make {SKILL_DECISIONS} moves without a hint" if skill else "Play a round"
        lines.append(f"\nYou're not ranked yet. {need} to get on the board.")
    footer = (
        "The share of moves that were the best ones. Hints and timeouts don't count."
        if skill
        else "Only play at the table counts, not gifts."
    )
    footer += " Weeks begin on Monday, UTC." if ranking.this_week else ""
    return Page(title, "\n".join(lines).strip(), footer=footer, colour=Colour.GOLD)


def _place(ranking: Ranking, place: Place, player: Player) -> str:
    value = {
        Measure.WINNINGS: words.signed(place.value),
        Measure.WINS: words.count(int(place.value), "win"),
        Measure.SKILL: f"{place.value:.1%}",
    }[ranking.by]
    rank = _MEDALS.get(place.rank, f"`#{place.rank}`")
    you = " ← you" if place.user == ranking.caller else ""
    return f"{rank} {words.bold(player)} · {value}{you}"


def _run(streak: int) -> str:
    if streak < 0:
        return words.count(-streak, "loss", "losses")
    return words.count(streak, "win")


def _skill(t: Totals, habit: Habit | None) -> str:
    lines = [
        f"accuracy {1 - t.mistakes / t.decisions:.1%} over {words.count(t.decisions, 'decision')}",
        f"about {words.chips(round(t.mistake_cost))} lost to mistakes",
    ]
    if habit:
        made, best = words.MOVES[Move(habit.made)], words.MOVES[Move(habit.best)]
        where = f" on {habit.hand}" if habit.hand else ""
        lines.append(
            f"most costly habit: **{made}**{where}, when **{best}** was better "
            f"({words.count(habit.times, 'time')}, {words.chips(round(habit.cost))})"
        )
    return "\n".join(lines)
