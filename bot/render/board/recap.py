"""The text of an evening's recap, and the chart that goes with it."""

from bot.casino.table.evening import Evening, Moment
from bot.language import Language
from bot.render import words
from bot.render.board import result
from bot.render.board.view import Chart, ChartLine
from bot.render.page import EmbedColour, Page

MOST_LISTED = 30
"""More lines than this might not fit in an embed."""
MOST_CHARTED = 10


def page(tr: Language, evening: Evening) -> Page:
    title = tr.plural("The evening · {n} round", "The evening · {n} rounds", evening.rounds)
    nets = [standing.nets[-1] for standing in evening.standings]
    ranks = [1 + sum(other > net for other in nets) for net in nets[:MOST_LISTED]]
    lines = [
        f"{words.rank(rank)} {words.bold(tr, player)} {words.signed(tr, nets_by_round[-1])}"
        for rank, (player, nets_by_round) in zip(ranks, evening.standings, strict=False)
    ]
    if more := len(nets[MOST_LISTED:]):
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
    best = max((standing.nets[-1] for standing in evening.standings), default=0)
    winners = [standing.player for standing in evening.standings if standing.nets[-1] == best]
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
