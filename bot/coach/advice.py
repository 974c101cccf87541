"""The best move that a player can afford, and what choosing another one cost."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.coach.decision import Decision
from bot.coach.expectation import odds
from bot.coach.player import bust_chance
from bot.coach.tally import tally
from bot.coach.unseen import natural_chance, unseen
from bot.game import Hand, Move
from bot.game.payouts import INSURANCE_PAYS, insurance_cost, payout

TOLERANCE = 0.005
"""A smaller gap per chip bet is no mistake: exact play beats the usual chart by hairs."""

_TAKES_CHIPS = (Move.DOUBLE, Move.SPLIT, Move.INSURE)


@dataclass(frozen=True, slots=True)
class Advice:
    decision: Decision
    values: Mapping[Move, float]
    """The expected gain of every legal move, per chip bet."""
    affordable: tuple[Move, ...]
    best: Move
    """The best of the affordable moves."""
    bust_chance: float | None
    """Of a hit, given the peek. None for insurance."""
    dealer_natural_chance: float | None
    """For insurance only."""


@dataclass(frozen=True, slots=True)
class Grade:
    decision: Decision
    move: Move
    best: Move
    cost: float
    """The chips that the move gives away on average; 0 if that is within the tolerance."""
    mistake: bool


def advise(decision: Decision, can_pay: bool) -> Advice:
    """`can_pay` says whether the player has the chips to double, split or insure."""
    hand, upcard, decks = tally(decision.hand), decision.upcard.value, decision.rules.decks
    bust = natural = None
    if decision.is_insurance:
        natural = float(natural_chance(unseen(decks, [hand], upcard), upcard)[0])
        values = _insurance_values(decision.bet, natural)
    else:
        bust = bust_chance(hand, upcard, decks)
        values = _play_values(decision)
    affordable = tuple(move for move in decision.moves if can_pay or move not in _TAKES_CHIPS)
    # Of two equal moves, the one that risks no more chips.
    best = max(affordable, key=lambda move: (values[move], move not in _TAKES_CHIPS))
    return Advice(decision, values, affordable, best, bust, natural)


def grade(decision: Decision, move: Move, can_pay: bool) -> Grade:
    if move not in decision.moves:
        raise ValueError(f"{move} was not a legal move")
    advice = advise(decision, can_pay)
    gap = advice.values[advice.best] - advice.values[move]
    mistake = gap >= TOLERANCE
    return Grade(decision, move, advice.best, gap * decision.bet if mistake else 0.0, mistake)


def _insurance_values(bet: int, natural: float) -> dict[Move, float]:
    """The side bet alone: the hand's own fate is the same either way."""
    gain = natural * INSURANCE_PAYS - (1 - natural)
    return {Move.INSURE: gain * insurance_cost(bet) / bet, Move.NO_INSURANCE: 0.0}


def _play_values(decision: Decision) -> dict[Move, float]:
    hand, upcard, rules, bet = decision.hand, decision.upcard, decision.rules, decision.bet
    values = dict(
        odds(hand, upcard, rules, from_split=decision.from_split, hands_held=decision.hands_held)
    )
    if Move.SURRENDER in values:
        # Half an odd bet is rounded the player's way, which on a small bet outweighs the tolerance.
        returned = payout(Hand(hand, bet, ended_by=Move.SURRENDER), [upcard], rules)
        values[Move.SURRENDER] = returned / bet - 1
    return values
