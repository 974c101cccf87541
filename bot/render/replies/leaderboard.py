"""The leaderboard, and the end of a season."""

from collections.abc import Sequence

from bot.casino.accounts.stats import SKILL_DECISIONS, Measure, Period, Place, Ranking, Season
from bot.casino.players import Player
from bot.language import N_, NP_, Language
from bot.render import words
from bot.render.namesakes import told_apart
from bot.render.page import Button, EmbedColour, Page
from bot.render.presses import TurnLeaderboard
from bot.render.replies.statistics import chips, wins

MEASURES = {
    # Translators: What the leaderboard ranks by. These and its periods are in its title too.
    Measure.WINNINGS: NP_("choice", "winnings"),
    Measure.WINS: NP_("choice", "wins"),
    Measure.SKILL: NP_("choice", "skill"),
    Measure.MATCHES: NP_("choice", "matches"),
    Measure.CHIPS: NP_("choice", "chips"),
}
PERIODS = {
    Period.TODAY: NP_("choice", "today"),
    Period.THIS_WEEK: NP_("choice", "this week"),
    Period.LAST_WEEK: NP_("choice", "last week"),
    Period.ALL_TIME: NP_("choice", "all time"),
}
_PLAY = N_("Only play at the table counts, not gifts, matches or tournaments.")
_WHAT_COUNTS = {
    Measure.WINNINGS: _PLAY,
    Measure.WINS: _PLAY,
    Measure.SKILL: N_(
        "The share of moves that were the best ones. "
        "Hints, timeouts, matches and tournaments don't count."
    ),
    Measure.MATCHES: N_(
        "A tournament with three or more entrants counts as a match. "
        "A shared win counts for each winner."
    ),
    Measure.CHIPS: N_("The chips held now, with stakes and gifts. This ranking has no period."),
}


def leaderboard_page(tr: Language, ranking: Ranking) -> Page:
    lines = []
    for place, player in _named(ranking.places):
        line = _place(tr, ranking.by, place, player)
        lines.append(f"{line} ← {tr('you')}" if place.user == ranking.viewer else line)
    if all(place.user != ranking.viewer for place in ranking.places):
        lines.append(f"\n{_not_ranked(tr, ranking)}")
    footer = [tr(_WHAT_COUNTS[ranking.by])]
    if ranking.period is Period.TODAY:
        footer.append(tr("Days begin at midnight ({zone}).", zone=ranking.zone))
    elif ranking.period is not Period.ALL_TIME:
        footer.append(tr("Weeks begin on Monday ({zone}).", zone=ranking.zone))
    return Page(
        _title(tr, ranking),
        "\n".join(lines).strip(),
        tuple(_champions(tr, season) for season in ranking.past),
        " ".join(footer),
        EmbedColour.GOLD,
    )


def page_buttons(tr: Language, ranking: Ranking) -> list[Button]:
    """Returns no buttons for a ranking that fits on one page."""
    if not (ranking.page or ranking.has_next_page):
        return []
    before = TurnLeaderboard(ranking.by, ranking.period, max(ranking.page - 1, 0))
    after = TurnLeaderboard(ranking.by, ranking.period, ranking.page + 1)
    return [
        # Translators: This and "Next" turn the pages of the leaderboard.
        Button(before, tr.context("button", "Previous"), enabled=ranking.page > 0),
        Button(after, tr.context("button", "Next"), enabled=ranking.has_next_page),
    ]


def season_page(tr: Language, season: Season, manager: Player) -> Page:
    top = "\n".join(_place(tr, Measure.WINNINGS, *named) for named in _named(season.champions))
    fresh = tr(
        "Season {season} begins: {name} has put everyone back to the starting chips.",
        season=season.number + 1,
        name=words.bold(tr, manager),
    )
    return Page(
        tr("Season {season} is over", season=season.number),
        f"{top}\n\n{fresh}".strip(),
        footer=tr("The top three stay under /leaderboard as past champions.") if top else "",
        colour=EmbedColour.GOLD,
    )


def _title(tr: Language, ranking: Ranking) -> str:
    parts = [tr("Leaderboard"), tr.context("choice", MEASURES[ranking.by])]
    if ranking.by is not Measure.CHIPS:
        parts.append(tr.context("choice", PERIODS[ranking.period]))
    if ranking.page:
        parts.append(tr("page {page}", page=ranking.page + 1))
    return words.dotted(parts)


def _not_ranked(tr: Language, ranking: Ranking) -> str:
    if ranking.excluded:
        return tr("You're off the rankings for now.")
    if ranking.period is Period.LAST_WEEK:
        return tr("You weren't ranked last week.")
    if ranking.by is Measure.MATCHES:
        return tr(
            "You're not ranked yet. Finish a `/match` in which two players last three rounds, "
            "or enter a tournament."
        )
    if ranking.by is Measure.SKILL:
        return tr.plural(
            "You're not ranked yet. Make {n} more move without a hint to get on the board.",
            "You're not ranked yet. Make {n} more moves without a hint to get on the board.",
            SKILL_DECISIONS - ranking.decisions,
        )
    return tr("You're not ranked yet. Play a round to get on the board.")


def _named(places: Sequence[Place]) -> list[tuple[Place, Player]]:
    names = told_apart(Player(place.user, place.name, place.username) for place in places)
    return [(place, names[place.user]) for place in places]


def _champions(tr: Language, season: Season) -> tuple[str, str]:
    top = [f"{words.rank(p.rank)} {words.name(tr, who)}" for p, who in _named(season.champions)]
    return tr("Champions of season {season}, by winnings", season=season.number), " ".join(top)


def _place(tr: Language, by: Measure, place: Place, player: Player) -> str:
    value = {
        Measure.WINNINGS: words.signed(tr, place.value),
        Measure.WINS: wins(tr, int(place.value)),
        Measure.SKILL: tr.percent(place.value, 1),
        Measure.MATCHES: tr.plural("{n} match won", "{n} matches won", int(place.value)),
        Measure.CHIPS: chips(tr, int(place.value)),
    }[by]
    has_nothing = by in (Measure.WINS, Measure.MATCHES, Measure.CHIPS) and not place.value
    rank = f"`#{place.rank}`" if has_nothing else words.rank(place.rank)
    return f"{rank} {words.bold(tr, player)} · {value}"
