"""The best move that a player can afford, and what choosing another one cost."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.coach.chances import bust_chance
from bot.coach.chart import charted_move
from bot.coach.decision import Decision
from bot.coach.expectation import NoOdds, odds
from bot.coach.tally import tally
from bot.coach.unseen import Setup, natural_chance
from bot.game import Card, Hand, Move
from bot.game.payouts import INSURANCE_PAYS, insurance_cost, payout

TOLERANCE = 0.005
"""A smaller gap per chip bet is no mistake."""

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
    """The chance that a hit busts, given the dealer's peek. None for insurance."""
    dealer_natural_chance: float | None
    """For insurance only."""

    def gap(self, move: Move) -> float:
        return self.values[self.best] - self.values[move]


class Excuse(Enum):
    """Why a move is no mistake, though another is clearly better on a full shoe."""

    CHART = auto()
    COUNT = auto()


@dataclass(frozen=True, slots=True)
class Grade:
    decision: Decision
    move: Move
    best: Move
    cost: float
    """The chips that the move gives away on average; 0 unless it is a mistake."""
    mistake: bool
    excuse: Excuse | None = None
    """With `COUNT`, the decision has the cards `seen` that make the move right."""


def advise(decision: Decision, can_pay: bool) -> Advice:
    """`can_pay` says whether the player has the chips to double, split or insure."""
    hand, setup = tally(decision.hand), Setup.of(decision.upcard, decision.rules, decision.seen)
    bust = natural = None
    if decision.is_insurance:
        natural = float(natural_chance(setup.unseen([hand]), setup.upcard)[0])
        values = _insurance_values(decision.bet, natural)
    else:
        bust = bust_chance(hand, setup)
        values = _play_values(decision)
    affordable = tuple(move for move in decision.moves if can_pay or move not in _TAKES_CHIPS)
    # Of two equal moves, the one that risks no more chips.
    best = max(affordable, key=lambda move: (values[move], move not in _TAKES_CHIPS))
    return Advice(decision, values, affordable, best, bust, natural)


def grade(
    decision: Decision, move: Move, can_pay: bool, counts: Iterable[tuple[Card, ...]] = ()
) -> Grade:
    """Each of `counts` is the further cards that the player may have seen when they chose."""
    if move not in decision.moves:
        raise ValueError(f"{move} was not a legal move")
    advice = advise(decision, can_pay)
    sound = Grade(decision, move, advice.best, 0.0, False)
    if advice.gap(move) < TOLERANCE:
        return sound
    if move is on_the_chart(advice):
        return replace(sound, excuse=Excuse.CHART)
    for seen in counts:
        counted = replace(decision, seen=seen)
        with suppress(NoOdds):
            if advise(counted, can_pay).gap(move) < TOLERANCE:
                return replace(sound, decision=counted, excuse=Excuse.COUNT)
    return replace(sound, cost=advice.gap(move) * decision.bet, mistake=True)


def on_the_chart(advice: Advice) -> Move:
    decision = advice.decision
    if decision.is_insurance:
        return Move.NO_INSURANCE
    return charted_move(decision.hand, decision.upcard, decision.rules, advice.affordable)


def _insurance_values(bet: int, natural: float) -> dict[Move, float]:
    """Values only the side bet, because insuring doesn't change the hand's own result."""
    gain = natural * INSURANCE_PAYS - (1 - natural)
    return {Move.INSURE: gain * insurance_cost(bet) / bet, Move.NO_INSURANCE: 0.0}


def _play_values(decision: Decision) -> dict[Move, float]:
    hand, upcard, rules, bet = decision.hand, decision.upcard, decision.rules, decision.bet
    values = dict(
        odds(
            hand,
            upcard,
            rules,
            from_split=decision.from_split,
            hands_held=decision.hands_held,
            seen=decision.seen,
            spare_bets=decision.spare_bets,
        )
    )
    if Move.SURRENDER in values:
        # Half an odd bet is rounded the player's way, which on a small bet outweighs the tolerance.
        returned = payout(Hand(hand, bet, ended_by=Move.SURRENDER), [upcard], rules)
        values[Move.SURRENDER] = returned / bet - 1
    return values
