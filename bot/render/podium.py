"""The end of a match in words, and the figures of its chart."""

from collections.abc import Mapping, Sequence

from bot.casino.people import Player
from bot.match import Entrant, Match, best_comeback, biggest_win
from bot.render import words
from bot.render.namesakes import told_apart
from bot.render.page import LONGEST_DESCRIPTION, Colour, Page


def podium(match: Match[Player]) -> Page:
    winners = [match.entrants[n].player for n in match.leaders]
    who = words.names(winners, bold=True)
    places = [
        words.dotted([f"{words.rank(rank)} {words.bold(e.player)} {e.stack:,}", _fate(match, e)])
        for rank, e in ((rank, match.entrants[n]) for rank, n in match.standings)
    ]
    highlights = []
    if win := biggest_win(match):
        name = words.bold(match.entrants[win.entrant].player)
        highlights.append(f"Biggest win: {name}, +{win.chips:,} in round {win.round}")
    if climb := best_comeback(match):
        name = words.bold(match.entrants[climb.entrant].player)
        highlights.append(f"Best comeback: {name}, from {climb.low:,} to {climb.high:,}")
    parts = [
        f"🏆 {who} {'share the win' if winners[1:] else 'wins the match'}!",
        "\n".join(places),
        "\n".join(highlights),
    ]
    footer = "/leaderboard by:matches counts the wins."
    return Page("", "\n\n".join(filter(None, parts)), footer=footer, colour=Colour.GOLD)


def chart_alt_text(match: Match[Player]) -> str:
    ends = [f"{match.entrants[n].stack:,}" for _, n in match.standings]
    return (
        f"A chart of each stack over {words.count(match.played, 'round')}. From first place to "
        f"last they end on {'; '.join(ends)}. The Round by round button gives every figure."
    )


def round_by_round(stacks: Mapping[Player, Sequence[int]]) -> Page:
    names = told_apart(stacks)
    longest_first = sorted(stacks, key=lambda p: (len(stacks[p]), stacks[p][-1]), reverse=True)
    lines = [
        f"{words.bold(names[player.id])} {' → '.join(f'{stack:,}' for stack in stacks[player])}"
        for player in longest_first
    ]
    text = "\n\n".join(lines) or "No round of that match is on record."
    return Page("Stacks, round by round", text[:LONGEST_DESCRIPTION], colour=Colour.GOLD)


def _fate(match: Match[Player], entrant: Entrant[Player]) -> str:
    """Says why a larger stack may be ranked below a smaller one."""
    played = len(entrant.stacks) - 1
    if entrant.forfeited:
        return "left"
    if entrant.out:
        last = "a play-off" if played > match.rounds else f"round {played}"
        return f"out in {last}, from {entrant.stacks[-2]:,}"
    return "after a play-off" * (played > match.rounds)
