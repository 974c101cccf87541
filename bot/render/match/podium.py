"""The text of a match's podium, and of the stacks that its chart shows."""

from collections.abc import Iterator, Mapping, Sequence

from bot.casino.players import Player
from bot.language import Language
from bot.match import Entrant, Match, best_comeback, biggest_win
from bot.render import words
from bot.render.board.view import Chart, ChartLine
from bot.render.namesakes import told_apart
from bot.render.page import LONGEST_DESCRIPTION, EmbedColour, Page


def podium(tr: Language, match: Match[Player]) -> Page:
    winners = [match.entrants[n].player for n in match.leaders]
    headline = tr.plural(
        "🏆 {names} wins the match!",
        "🏆 {names} share the win!",
        len(winners),
        names=words.names(tr, winners, bold=True),
    )
    places = [_place(tr, match, rank, match.entrants[n]) for rank, n in match.standings]
    parts = [headline, "\n".join(places), "\n".join(_highlights(tr, match))]
    footer = tr(
        "/leaderboard by:{matches} counts the wins.", matches=tr.context("choice", "matches")
    )
    if not match.ranked:
        footer = tr("Not ranked: a match counts once two players have played three rounds.")
    return Page("", "\n\n".join(filter(None, parts)), footer=footer, colour=EmbedColour.GOLD)


def chart(match: Match[Player]) -> Chart:
    ranked = [match.entrants[n] for _, n in match.standings]
    lines = tuple(ChartLine(entrant.player, entrant.stacks) for entrant in ranked)
    return Chart(tuple(range(match.played + 1)), lines)


def stacks_alt_text(tr: Language, match: Match[Player]) -> str:
    ends = "; ".join(tr.number(match.entrants[n].stack) for _, n in match.standings)
    return tr.plural(
        "A chart of each stack over {n} round. From first place to last they end on {stacks}. "
        "The {Round_by_round} button gives every figure.",
        "A chart of each stack over {n} rounds. From first place to last they end on {stacks}. "
        "The {Round_by_round} button gives every figure.",
        match.played,
        stacks=ends,
    )


def round_by_round(tr: Language, stacks: Mapping[Player, Sequence[int]]) -> Page:
    names = told_apart(stacks)
    longest_first = sorted(stacks, key=lambda p: (len(stacks[p]), stacks[p][-1]), reverse=True)
    lines = [
        f"{words.bold(tr, names[player.id])} {' → '.join(map(tr.number, stacks[player]))}"
        for player in longest_first
    ]
    text = "\n\n".join(lines) or tr("No round of that match is on record.")
    return Page(tr("Stacks, round by round"), text[:LONGEST_DESCRIPTION], colour=EmbedColour.GOLD)


def _highlights(tr: Language, match: Match[Player]) -> Iterator[str]:
    if win := biggest_win(match):
        yield tr(
            "Biggest win: {name}, +{chips} in round {round}",
            name=words.bold(tr, match.entrants[win.entrant].player),
            chips=win.chips,
            round=win.round,
        )
    if climb := best_comeback(match):
        yield tr(
            "Best comeback: {name}, from {low} to {high}",
            name=words.bold(tr, match.entrants[climb.entrant].player),
            low=climb.low,
            high=climb.high,
        )


def _place(tr: Language, match: Match[Player], rank: int, entrant: Entrant[Player]) -> str:
    line = f"{words.rank(rank)} {words.bold(tr, entrant.player)} {tr.number(entrant.stack)}"
    return words.dotted([line, _how_it_ended(tr, match, entrant)])


def _how_it_ended(tr: Language, match: Match[Player], entrant: Entrant[Player]) -> str:
    """Says how an entrant's match ended, which explains a larger stack below a smaller one."""
    played = len(entrant.stacks) - 1
    if entrant.forfeited:
        return tr("left")
    if entrant.out and played > match.rounds:
        return tr("out in a play-off, from {chips}", chips=entrant.stacks[-2])
    if entrant.out:
        # Translators: {chips} is what they had before that round.
        return tr("out in round {round}, from {chips}", round=played, chips=entrant.stacks[-2])
    return tr("after a play-off") if played > match.rounds else ""
