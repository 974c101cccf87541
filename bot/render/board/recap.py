"""The text of an evening's recap, and the chart that goes with it."""

from bot.casino.table.evening import Evening, Moment
from bot.language import Language
from bot.match import tournament
from bot.render import words
from bot.render.board import result
from bot.render.board.view import Chart, ChartLine
from bot.render.page import EmbedColour, Page

MOST_LISTED = 30
"""More lines than this might not fit in an embed."""
MOST_CHARTED = 10


def page(tr: Language, evening: Evening) -> Page:
    title = tr.plural("The evening · {n} round", "The evening · {n} rounds", evening.rounds)
    listed = evening.standings[:MOST_LISTED]
    ranks = tournament.ranks([standing.net for standing in listed])
    lines = [
        f"{words.rank(rank)} {words.bold(tr, standing.player)} {words.signed(tr, standing.net)}"
        for rank, standing in zip(ranks, listed, strict=True)
    ]
    if more := len(evening.standings) - len(listed):
        lines.append(tr.plural("{n} more", "{n} more", more))
    moment = _best_moment(tr, evening.best_moment) if evening.best_moment else ""
    parts = [_winner(tr, evening), "\n".join(lines), moment]
    return Page(title, "\n\n".join(filter(None, parts)), colour=EmbedColour.GOLD)


def chart(evening: Evening) -> Chart:
    lines = [ChartLine(player, nets) for player, nets in evening.standings[:MOST_CHARTED]]
    return Chart(evening.charted_rounds, tuple(lines))


def alt_text(tr: Language, evening: Evening) -> str:
    return tr.plural(
        "A chart of each player's winnings over {n} round. The text gives where each one ends.",
        "A chart of each player's winnings over {n} rounds. The text gives where each one ends.",
        evening.rounds,
    )


def _winner(tr: Language, evening: Evening) -> str:
    best = max((standing.net for standing in evening.standings), default=0)
    winners = [standing.player for standing in evening.standings if standing.net == best]
    who = words.names(tr, winners, bold=True)
    if best <= 0:
        return who and tr("🏆 Nobody ended ahead. The best result: {names}.", names=who)
    return tr.plural(
        "🏆 {names} wins the evening!", "🏆 {names} share the evening!", len(winners), names=who
    )


def _best_moment(tr: Language, moment: Moment) -> str:
    player, feat, figure = moment
    if feat is None:
        line = tr("{name} won {chips} in one round.", name=words.bold(tr, player), chips=figure)
    else:
        line = result.highlight_line(tr, feat, player, figure)
    return f"{tr('**Best moment**')}\n{line}"
