"""Where the best move is not the chart's, and why."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from bot.coach.advice import Advice, advise, on_the_chart
from bot.coach.splits import MOST_SPARE_BETS
from bot.game import Move


class Cause(Enum):
    """What the coach knows of a decision that the chart doesn't."""

    EXACT_CARDS = auto()
    ODD_BET = auto()
    TOO_FEW_CHIPS = auto()


class Departure(NamedTuple):
    charted: Move
    """The chart's move, among those that the player can afford."""
    cause: Cause


def departure_from_chart(advice: Advice) -> Departure | None:
    """Returns None if the best move is the chart's, or if the advice rests on counted cards."""
    decision = advice.decision
    if decision.seen or (charted := on_the_chart(advice)) is advice.best:
        return None
    if charted is Move.SPLIT:
        with_chips = replace(decision, spare_bets=MOST_SPARE_BETS)
        if advise(with_chips, can_pay=True).best is charted:
            return Departure(charted, Cause.TOO_FEW_CHIPS)
    if advice.best is Move.SURRENDER:
        on_an_even_bet = advise(replace(decision, bet=2 * decision.bet), can_pay=True)
        if on_an_even_bet.values[charted] > on_an_even_bet.values[Move.SURRENDER]:
            return Departure(charted, Cause.ODD_BET)
    return Departure(charted, Cause.EXACT_CARDS)
