"""A match's biggest win and best comeback. A tie goes to the better-placed player."""

from itertools import pairwise
from typing import NamedTuple

from bot.match.match import FIRST_STACK, Match, P


class BigWin(NamedTuple):
    entrant: int
    chips: int
    round: int


class Comeback(NamedTuple):
    entrant: int
    low: int
    high: int


def biggest_win(match: Match[P]) -> BigWin | None:
    wins = [
        BigWin(n, after - before, round_)
        for _, n in match.standings
        for round_, (before, after) in enumerate(pairwise(match.entrants[n].stacks), start=1)
        if after > before
    ]
    return max(wins, key=lambda win: win.chips, default=None)


def best_comeback(match: Match[P]) -> Comeback | None:
    """Returns the biggest climb from a stack that was below the starting one."""
    climbs = [
        Comeback(n, low, high)
        for _, n in match.standings
        for at, low in enumerate(match.entrants[n].stacks)
        if low < min(FIRST_STACK, high := max(match.entrants[n].stacks[at:]))
    ]
    return max(climbs, key=lambda climb: climb.high - climb.low, default=None)
