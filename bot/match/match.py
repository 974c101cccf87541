"""A match: its entrants and a round's outcome give a new match. An entrant is known by index."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, Self, TypeVar

P = TypeVar("P")

FIRST_STACK = 1_000
MIN_BET = 50
FEWEST_PLAYERS, MOST_PLAYERS = 2, 10
FEWEST_ROUNDS, USUAL_ROUNDS, MOST_ROUNDS = 3, 10, 30
PLAY_OFFS = 3
SILENT_ROUNDS = 2
RANKED_ROUNDS = 3


class Played(NamedTuple):
    """One seat of a round."""

    entrant: int
    bet: int
    net: int


@dataclass(frozen=True, slots=True)
class Entrant(Generic[P]):
    player: P
    stacks: tuple[int, ...] = (FIRST_STACK,)
    """The entrant's chips at the start, and after each round that they played."""
    last_bet: int = MIN_BET
    asleep: bool = False
    """The entrant ran out of time, and isn't waited for until they act again."""
    forfeited: bool = False

    @property
    def stack(self) -> int:
        return self.stacks[-1]

    @property
    def out(self) -> bool:
        return self.stack < MIN_BET

    @property
    def default_bet(self) -> int:
        """The bet that is placed for the entrant if they don't choose one."""
        return MIN_BET if self.asleep else min(self.last_bet, self.stack)

    @property
    def merit(self) -> tuple[bool, int, bool, int]:
        """The sort key for the standings, in which higher is better.

        Lasting longer comes before chips, so a play-off's losers stay ahead of those who didn't
        reach it. Entrants who go out in the same round are ordered by their stack before that
        round.
        """
        chips = self.stacks[-2] if self.out else self.stack
        return not self.forfeited, len(self.stacks), not self.out, chips


@dataclass(frozen=True, slots=True)
class Match(Generic[P]):
    number: int
    """Identifies the match within its server."""
    rounds: int
    entrants: tuple[Entrant[P], ...] = ()
    played: int = 0
    first: int = 0
    """The first seat goes to this entrant, or to the next who is playing."""
    last_act: int = 0
    """The last round in which anyone acted."""

    def played_every_round(self, entrant: Entrant[P]) -> bool:
        return len(entrant.stacks) > self.played

    @property
    def left_in(self) -> tuple[int, ...]:
        return tuple(
            n
            for n, entrant in enumerate(self.entrants)
            if self.played_every_round(entrant) and not (entrant.out or entrant.forfeited)
        )

    @property
    def leaders(self) -> tuple[int, ...]:
        """The entrants in first place. Once the match is over, they are its winners."""
        return tuple(n for rank, n in self.standings if rank == 1)

    @property
    def playing(self) -> tuple[int, ...]:
        """The next round's entrants, in seat order. Only the leaders take part in a play-off."""
        left_in = self.left_in
        if self.played >= self.rounds:
            left_in = tuple(n for n in self.leaders if n in left_in)
        return tuple(sorted(left_in, key=lambda n: (n < self.first, n)))

    @property
    def over(self) -> bool:
        return len(self.playing) <= 1 or self.played >= self.rounds + PLAY_OFFS

    @property
    def ranked(self) -> bool:
        """True if enough entrants played enough rounds for the match to count in the rankings.

        Otherwise a second account could hand over wins by leaving.
        """
        return sum(len(e.stacks) > RANKED_ROUNDS for e in self.entrants) >= FEWEST_PLAYERS

    @property
    def abandoned(self) -> bool:
        return self.played - self.last_act >= SILENT_ROUNDS and not self.over

    @property
    def may_end_next(self) -> bool:
        """True if the coming round is the last, or a play-off."""
        return self.played + 1 >= self.rounds and not self.over

    @property
    def standings(self) -> tuple[tuple[int, int], ...]:
        """Pairs of rank and entrant, best first. Entrants who tie share a rank."""
        merits = [entrant.merit for entrant in self.entrants]
        return tuple(
            sorted(
                (1 + sum(other > merit for other in merits), n) for n, merit in enumerate(merits)
            )
        )

    def needs(self, n: int, rival: int, rival_net: int) -> int:
        """Returns the least net win next round that puts entrant `n` ahead of the rival."""
        own, theirs = self.entrants[n].stack, self.entrants[rival].stack
        if theirs + rival_net >= MIN_BET:
            return theirs + rival_net + 1 - own
        return -own if own > theirs else MIN_BET - own

    def joined_by(self, player: P) -> Self:
        return replace(self, entrants=(*self.entrants, Entrant(player)))

    def without(self, n: int) -> Self:
        """Removes an entrant. Use it only before the match starts, since it changes the indexes."""
        return replace(self, entrants=self.entrants[:n] + self.entrants[n + 1 :])

    def acted(self, n: int) -> Self:
        return replace(self.with_entrant(n, asleep=False), last_act=self.played + 1)

    def timed_out(self, n: int) -> Self:
        return self.with_entrant(n, asleep=True)

    def forfeited_by(self, n: int) -> Self:
        """Marks the entrant as having forfeited, unless the match is already over."""
        return self if self.over else self.with_entrant(n, forfeited=True)

    def after(self, seats: Sequence[Played]) -> Self:
        match = self
        for n, bet, net in seats:
            stacks = self.entrants[n].stacks
            match = match.with_entrant(n, stacks=(*stacks, stacks[-1] + net), last_bet=bet)
        return replace(match, played=self.played + 1, first=seats[0].entrant + 1)

    def with_entrant(self, n: int, **changes: Any) -> Self:
        changed = replace(self.entrants[n], **changes)
        return replace(self, entrants=(*self.entrants[:n], changed, *self.entrants[n + 1 :]))
