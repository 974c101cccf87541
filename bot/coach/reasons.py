"""Why the best move beats another: the one fact of the odds that tells a beginner most."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from bot.coach.advice import TOLERANCE, Advice, advise
from bot.coach.chances import Chances, chances
from bot.coach.dealer import TOTALS
from bot.coach.departures import Departure, departure_from_chart
from bot.coach.splits import MOST_SPARE_BETS
from bot.coach.tally import tally
from bot.coach.unseen import Setup
from bot.game import Move, score

CLOSE = 0.01
"""A gap in value, per chip bet, below which no single chance explains the better move."""
_WEAK_UPCARDS = range(2, 7)


class Why(Enum):
    ONLY_MOVE = auto()
    INSURANCE_LOSES = auto()
    INSURANCE_WINS = auto()
    INSURANCE_IS_EVEN = auto()
    CLOSE_CALL = auto()
    PLAYING_LOSES_MORE = auto()
    PLAYING_LOSES_LESS = auto()
    PLAYING_WINS = auto()
    ONE_CARD_WINS = auto()
    ONE_CARD_LOSES = auto()
    ONE_CARD_IS_TOO_FEW = auto()
    TWO_ACES = auto()
    TWO_HANDS_ON_A_WEAK_DEALER = auto()
    TWO_HANDS_ARE_BETTER = auto()
    ONE_HAND_IS_BETTER = auto()
    TOO_FEW_CHIPS_TO_SPLIT = auto()
    CANNOT_BUST = auto()
    CANNOT_BUST_SOFT = auto()
    WORTH_THE_RISK = auto()
    DEALER_MAY_BUST = auto()
    HIT_MAY_BUST = auto()
    STANDING_WINS_MORE = auto()
    STANDING_LOSES_LESS = auto()
    BETTER_ON_AVERAGE = auto()


class Reason(NamedTuple):
    why: Why
    advice: Advice
    other: Move
    """What the best move is compared with."""
    chances: Chances | None = None
    """None for insurance."""
    departure: Departure | None = None
    """None if the chart gives the same move."""


def reason_for(advice: Advice, made: Move | None = None) -> Reason:
    """Compares the best move with the one `made`, if that was another, or else with a plain one."""
    decision, best = advice.decision, advice.best
    others = [move for move in advice.affordable if move is not best]
    if not others:
        return Reason(Why.ONLY_MOVE, advice, best)
    if decision.is_insurance:
        why = Why.INSURANCE_WINS if best is Move.INSURE else Why.INSURANCE_LOSES
        even = advice.gap(others[0]) < TOLERANCE
        return Reason(Why.INSURANCE_IS_EVEN if even else why, advice, others[0])
    other = made if made and made is not best else _plain_alternative(advice)
    setup = Setup.of(decision.upcard, decision.rules, decision.seen)
    odds = chances(tally(decision.hand), setup)
    return Reason(_why(advice, other, odds), advice, other, odds, departure_from_chart(advice))


def _plain_alternative(advice: Advice) -> Move:
    """Returns Hit or Stand, whichever is the better one that isn't the best move.

    The next best move may be a double or a split, but a reason against one of those would not say
    whether to take a card.
    """
    plain = [move for move in (Move.HIT, Move.STAND) if move is not advice.best]
    return max(plain, key=advice.values.__getitem__)


def _why(advice: Advice, other: Move, odds: Chances) -> Why:
    best = advice.best
    if advice.gap(other) < CLOSE:
        return Why.CLOSE_CALL
    if best is Move.SURRENDER:
        return Why.PLAYING_LOSES_MORE
    if other is Move.SURRENDER:
        return Why.PLAYING_WINS if advice.values[best] > 0 else Why.PLAYING_LOSES_LESS
    if best is Move.SPLIT:
        return _why_split(advice)
    if other is Move.SPLIT:
        with_chips = advise(replace(advice.decision, spare_bets=MOST_SPARE_BETS), can_pay=True)
        return Why.TOO_FEW_CHIPS_TO_SPLIT if with_chips.best is other else Why.ONE_HAND_IS_BETTER
    if best is Move.DOUBLE:
        return (
            Why.ONE_CARD_WINS
            if _clearly(odds.card_wins, odds.card_loses)
            else Why.BETTER_ON_AVERAGE
        )
    if other is Move.DOUBLE and _clearly(odds.card_loses, odds.card_wins):
        return Why.ONE_CARD_LOSES
    if best is Move.HIT:
        return Why.ONE_CARD_IS_TOO_FEW if other is Move.DOUBLE else _why_hit(advice, odds)
    return _why_stand(advice, odds)


def _why_split(advice: Advice) -> Why:
    pair, upcard = advice.decision.hand[0], advice.decision.upcard
    if pair.is_ace:
        return Why.TWO_ACES
    if upcard.value in _WEAK_UPCARDS and advice.values[Move.SPLIT] > 0:
        return Why.TWO_HANDS_ON_A_WEAK_DEALER
    return Why.TWO_HANDS_ARE_BETTER


def _why_hit(advice: Advice, odds: Chances) -> Why:
    total, soft = score(advice.decision.hand)
    if not odds.bust:
        return Why.CANNOT_BUST_SOFT if soft else Why.CANNOT_BUST
    return Why.WORTH_THE_RISK if total < TOTALS[0] else Why.BETTER_ON_AVERAGE


def _why_stand(advice: Advice, odds: Chances) -> Why:
    if odds.bust:
        short = score(advice.decision.hand).total < TOTALS[0]
        return Why.DEALER_MAY_BUST if short else Why.HIT_MAY_BUST
    if _clearly(odds.stand_wins, odds.card_wins):
        return Why.STANDING_WINS_MORE
    if _clearly(odds.card_loses, odds.stand_loses):
        return Why.STANDING_LOSES_LESS
    return Why.BETTER_ON_AVERAGE


def _clearly(more: float, less: float) -> bool:
    """True if `more` is the greater by enough to show in whole percentages."""
    return more - less > 0.01
