"""The expected value of each legal move."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from bot.coach.player import hand_worth
from bot.coach.splits import MOST_SPARE_BETS, split_worth
from bot.coach.tally import VALUES, tally
from bot.coach.unseen import Setup, natural_chance
from bot.game import Card, Hand, Move, Rules, legal_moves
from bot.game.hand import MAX_HANDS

SURRENDER = -0.5
# A hand that stands holds up to 21 points, and a dealer who still draws up to 16.
_MOST_POINTS_NEEDED = 21 + 16


class NoOdds(ValueError):
    """The cards seen leave no shoe that the hand could be played out from."""


def odds(
    hand: Sequence[Card],
    upcard: Card,
    rules: Rules,
    *,
    from_split: bool = False,
    hands_held: int = 1,
    seen: Iterable[Card] = (),
    spare_bets: int = MOST_SPARE_BETS,
) -> Mapping[Move, float]:
    """Each legal move's expected gain per chip bet, with the best play after it.

    The shoe is a full one less the hand, the upcard and any further cards `seen`, and the dealer
    has peeked and found no natural. `spare_bets` is how many doubles and resplits the player could
    pay for after splitting. A finished hand (21, a natural, a bust or a split ace) has no legal
    move, so its mapping is empty.
    """
    if len(hand) < 2:
        raise ValueError("a hand has at least two cards")
    if spare_bets < 0:
        raise ValueError("spare_bets can't be negative")
    moves = legal_moves(Hand(tuple(hand), 1, from_split), rules, hands_held)
    if not moves:
        return {}
    setup = Setup.of(upcard, rules, seen := tuple(seen))
    if seen:
        _check(hand, setup, Move.SPLIT in moves)
    values = hand_worth(tally(hand), setup).by_move()
    values[Move.SURRENDER] = SURRENDER
    if Move.SPLIT in moves:
        values[Move.SPLIT] = split_worth(hand[0].value, setup, rules, hands_held, spare_bets)
    return {move: values[move] for move in moves}


def _check(hand: Sequence[Card], setup: Setup, may_split: bool) -> None:
    if np.less(setup.shoe, tally(hand)).any():
        raise NoOdds("more cards of one value were seen than the shoe holds")
    other_halves = (MAX_HANDS - 1) * hand[0].value if may_split else 0
    if np.multiply(setup.shoe, VALUES).sum() < _MOST_POINTS_NEEDED + other_halves:
        raise NoOdds("so few cards are unseen that the shoe could run dry")
    if natural_chance(setup.unseen([tally(hand)]), setup.upcard)[0] == 1:
        raise NoOdds("every unseen card would give the dealer a natural")
