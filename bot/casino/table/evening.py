"""An evening: the rounds at a channel's shared table, until that table has been quiet for a while.

`play/recaps.py` ends it. Solo rounds and matches are no part of it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot.casino.players import Player
from bot.casino.session import Session
from bot.casino.table.dealt_round import DealtRound
from bot.casino.table.highlights import Feat, Highlight
from bot.store import evenings

FIRST_ROUND_WITH_A_NEW_LEADER = 3


class Standing(NamedTuple):
    player: Player
    nets: tuple[int, ...]
    """What the player had won or lost in all, after each of the evening's `charted_rounds`."""

    @property
    def net(self) -> int:
        """What the player won or lost over the whole evening."""
        return self.nets[-1]


class Moment(NamedTuple):
    player: Player
    feat: Feat | None
    """None if the evening had no highlight, so that its best moment is its biggest win."""
    figure: int


@dataclass(frozen=True, slots=True)
class Evening:
    """The results of an evening, as its recap shows them."""

    charted_rounds: tuple[int, ...]
    """Starts at 0 and ends at the number of rounds played. A long evening leaves some out."""
    standings: tuple[Standing, ...]
    """From the biggest winner down."""
    best_moment: Moment | None

    @property
    def rounds(self) -> int:
        return self.charted_rounds[-1]

    def without(self, user: int) -> "Evening":
        standings = tuple(each for each in self.standings if each.player.id != user)
        moment = self.best_moment
        is_theirs = moment is not None and moment.player.id == user
        return Evening(self.charted_rounds, standings, None if is_theirs else moment)


def record(
    s: Session, guild: int, channel: int, dealt: DealtRound, highlight: Highlight | None
) -> None:
    round_ = evenings.rounds(s.db, channel) + 1
    results = [
        evenings.Row(round_, seat.player.id, dealt.net(n)) for n, seat in enumerate(dealt.seats)
    ]
    if highlight:
        feat, n, figure = highlight
        results[n] = results[n]._replace(feat=feat.value, figure=figure)
    evenings.add(s.db, guild, channel, results)


def new_leader(s: Session, channel: int, dealt: DealtRound) -> Iterator[Highlight]:
    """Yields a highlight if the round, which is not yet recorded, puts a new winner in the lead."""
    if evenings.rounds(s.db, channel) + 1 < FIRST_ROUND_WITH_A_NEW_LEADER:
        return
    before = evenings.nets(s.db, channel)
    seats = {seat.player.id: n for n, seat in enumerate(dealt.seats)}
    after = before | {user: before.get(user, 0) + dealt.net(n) for user, n in seats.items()}
    leader = _sole_leader(after)
    if leader not in seats or leader == _sole_leader(before) or len(after) < 2:
        return
    if after[leader] > 0 and dealt.net(seats[leader]) > 0:
        yield Highlight(Feat.NEW_LEADER, seats[leader], after[leader])


def _sole_leader(nets: dict[int, int]) -> int | None:
    most = max(nets.values(), default=0)
    leaders = [user for user, net in nets.items() if net == most]
    return leaders[0] if len(leaders) == 1 else None
