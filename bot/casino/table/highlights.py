"""Picks the one moment of a round that is worth a line on its result, if there is one."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.game import Hand, Move, Round, score
from bot.game.payouts import outcome

STREAK, LONG_STREAK = 5, 8
QUIET_ROUNDS = 3
"""A highlight is followed by this many rounds without one, so that about one in five has one."""
SMALL_TABLE = 3
"""With this many seats or fewer, less happens, and so there is one quiet round less."""


class Feat(StrEnum):
    """What a highlight is about, from the most remarkable down. The values are stored."""

    ALL_IN = "all in"
    LONG_STREAK = "long streak"
    FIVE_CARD_21 = "five-card 21"
    TWENTY_BEATEN = "twenty beaten"
    SPLIT_WON = "split won"
    STREAK = "streak"
    NEW_LEADER = "new leader"
    DREW_TO_21 = "drew to 21"
    DOUBLE_WON = "double won"

    @property
    def rank(self) -> int:
        return list(Feat).index(self)


_RARE = (Feat.ALL_IN, Feat.LONG_STREAK, Feat.FIVE_CARD_21)
"""These feats are shown even in the quiet rounds, unless the same one has just been shown."""


class Highlight(NamedTuple):
    feat: Feat
    seat: int
    figure: int
    """Chips, wins, cards, hands or a total. Between equal feats, the higher figure is shown."""


def pick(
    candidates: Iterable[Highlight], recent: Sequence[Feat | None], seats: int
) -> Highlight | None:
    """Returns the highlight to show. `recent` has the feats of the last `QUIET_ROUNDS` rounds."""
    if seats <= SMALL_TABLE:
        recent = recent[1 - QUIET_ROUNDS :]
    if any(recent):
        candidates = [c for c in candidates if c.feat in _RARE and c.feat not in recent]
    return min(candidates, key=lambda c: (c.feat.rank, -c.figure), default=None)


def in_round(round_: Round, balances: Sequence[int]) -> Iterator[Highlight]:
    """Yields the highlights in the cards and the stakes. `balances` are those after the payout."""
    for n, seat in enumerate(round_.seats):
        payout = round_.payout(n)
        if balances[n] == payout > seat.staked:
            yield Highlight(Feat.ALL_IN, n, payout - seat.staked)
        if len(seat.hands) > 1 and all(_won(hand, round_) for hand in seat.hands):
            yield Highlight(Feat.SPLIT_WON, n, len(seat.hands))
        for hand in seat.hands:
            yield from _in_hand(round_, n, hand)


def for_streak(round_: Round, seat: int, wins: int) -> Iterator[Highlight]:
    """Yields a highlight if the round has added to a streak that is now `wins` long."""
    if wins >= STREAK and any(_won(hand, round_) for hand in round_.seats[seat].hands):
        yield Highlight(Feat.LONG_STREAK if wins >= LONG_STREAK else Feat.STREAK, seat, wins)


def _in_hand(round_: Round, n: int, hand: Hand) -> Iterator[Highlight]:
    total, before_last_card = hand.score.total, score(hand.cards[:-1])
    if total == 21 and len(hand.cards) >= 5:
        yield Highlight(Feat.FIVE_CARD_21, n, len(hand.cards))
    could_bust = before_last_card.total >= 12 and not before_last_card.soft
    if total == 21 and could_bust and _won(hand, round_):
        yield Highlight(Feat.DREW_TO_21, n, before_last_card.total)
    if hand.ended_by is Move.DOUBLE and _won(hand, round_):
        yield Highlight(Feat.DOUBLE_WON, n, hand.stake)
    dealer_drew_to_21 = len(round_.dealer) > 2 and score(round_.dealer).total == 21
    if total == 20 and hand.ended_by is not Move.SURRENDER and dealer_drew_to_21:
        yield Highlight(Feat.TWENTY_BEATEN, n, total)


def _won(hand: Hand, round_: Round) -> bool:
    return outcome(hand, round_.dealer).is_win
