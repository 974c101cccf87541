"""A player's statistics."""

from collections.abc import Sequence

from bot.casino.accounts.chips import Purse
from bot.casino.accounts.stats import SKILL_DECISIONS, Habit, Totals
from bot.casino.players import Player
from bot.coach.chart import Kind
from bot.game import Move
from bot.language import N_, Language
from bot.render import words
from bot.render.page import Page

_BARS = "▁▂▃▄▅▆▇█"
_HABITS = {
    "": N_("most costly habit: **{made}**, when **{best}** was better"),
    # Translators: {made} and {best} are moves. A hard hand has no ace that counts 11.
    Kind.HARD: N_("most costly habit: **{made}** on hard {value}, when **{best}** was better"),
    Kind.SOFT: N_("most costly habit: **{made}** on soft {value}, when **{best}** was better"),
    Kind.PAIRS: N_(
        "most costly habit: **{made}** on a pair of {value}s, when **{best}** was better"
    ),
    "pairs:1": N_("most costly habit: **{made}** on a pair of aces, when **{best}** was better"),
}


def stats_page(
    tr: Language, player: Player, t: Totals, habit: Habit | None, purse: Purse | None = None
) -> Page:
    """A player who has no account has no `purse`."""
    fields = [(tr("Balance"), _balance(tr, purse))] if purse else []
    if t.hands:
        fields += [
            (tr("Hands"), _hands(tr, t)),
            (tr("Winnings"), _winnings(tr, t)),
            (tr("Streaks"), _streaks(tr, t)),
        ]
    if t.matches:
        record = tr("{played} played · {won} won", played=t.matches, won=t.matches_won)
        fields.append((tr("Matches and tournaments"), record))
    if t.hands and t.decisions:
        fields.append((tr("Skill"), _skill(tr, t, habit)))
    who = words.bold(tr, player)
    if t.hands or t.matches:
        lead = tr("{name}, this season in this server", name=who)
    else:
        lead = tr(
            "{name} has no ranked results here this season. `/blackjack` starts a round.", name=who
        )
    return Page(tr("Statistics"), lead, tuple(fields))


def sparkline(points: Sequence[int]) -> str:
    low, span = min(points), max(points) - min(points) or 1
    return "".join(_BARS[round((point - low) * (len(_BARS) - 1) / span)] for point in points)


def wins(tr: Language, n: int) -> str:
    return tr.plural("{n} win", "{n} wins", n)


def chips(tr: Language, n: int) -> str:
    return tr.plural("{n} chip", "{n} chips", n)


def _balance(tr: Language, purse: Purse) -> str:
    if not purse.staked:
        return chips(tr, purse.balance)
    return tr.plural(
        "{n} chip, and {staked} more on the table",
        "{n} chips, and {staked} more on the table",
        purse.balance,
        staked=purse.staked,
    )


def _losses(tr: Language, n: int) -> str:
    return tr.plural("{n} loss", "{n} losses", n)


def _hands(tr: Language, t: Totals) -> str:
    # Translators: Counts of hands, or in the like message of matches. Any may be 0 or 1.
    results = tr(
        "{played} played · {won} won · {pushed} pushed · {lost} lost",
        played=t.hands,
        won=t.wins,
        pushed=t.pushes,
        lost=t.losses,
    )
    naturals = tr.plural("{n} blackjack", "{n} blackjacks", t.naturals)
    return f"{results}\n{naturals}"


def _winnings(tr: Language, t: Totals) -> str:
    points = [0, *t.curve] if t.curve[-1:] == (t.net,) else [0, *t.curve, t.net]
    net = tr("net {net} · biggest win {chips}", net=words.signed(tr, t.net), chips=t.biggest_win)
    curve = tr.plural(
        "`{graph}` over {n} round", "`{graph}` over {n} rounds", t.rounds, graph=sparkline(points)
    )
    return f"{net}\n{curve}"


def _streaks(tr: Language, t: Totals) -> str:
    # Translators: Each placeholder is such as "3 wins" or "1 loss".
    return tr(
        "now {current} · longest: {wins}, {losses}",
        current=_losses(tr, -t.streak) if t.streak < 0 else wins(tr, t.streak),
        wins=wins(tr, t.best_streak),
        losses=_losses(tr, t.worst_streak),
    )


def _skill(tr: Language, t: Totals, habit: Habit | None) -> str:
    accuracy = tr.plural(
        "accuracy {share} over {n} decision",
        "accuracy {share} over {n} decisions",
        t.decisions,
        share=tr.percent(1 - t.mistakes / t.decisions, 1),
    )
    # Translators: {cost} always has a decimal, as in 12.5.
    mistakes = tr.plural(
        "{n} mistake, costing {cost} chips",
        "{n} mistakes, costing {cost} chips",
        t.mistakes,
        cost=tr.decimal(t.mistake_cost),
    )
    lines = [accuracy, mistakes if t.mistakes else tr("no mistakes")]
    if (more := SKILL_DECISIONS - t.decisions) > 0:
        lines.append(
            tr.plural(
                "{n} more decision to be ranked by skill",
                "{n} more decisions to be ranked by skill",
                more,
            )
        )
    if habit:
        lines.append(_habit(tr, habit))
    return "\n".join(lines)


def _habit(tr: Language, habit: Habit) -> str:
    kind, _, value = habit.hand.partition(":")
    what = tr(
        _HABITS.get(habit.hand) or _HABITS[kind],
        made=words.move(tr, Move(habit.made)),
        best=words.move(tr, Move(habit.best)),
        value=value,
    )
    often = tr.plural(
        "({n} time, {cost} chips)",
        "({n} times, {cost} chips)",
        habit.times,
        cost=tr.decimal(habit.cost),
    )
    return f"{what} {often}"
