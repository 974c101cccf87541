"""The expected value of each legal move."""

from collections.abc import Mapping, Sequence

from bot.coach.player import hand_worth, split_worth
from bot.coach.tally import tally
from bot.game import Card, Hand, Move, Rules, legal_moves

SURRENDER = -0.5


def odds(
    hand: Sequence[Card],
    upcard: Card,
    rules: Rules,
    *,
    from_split: bool = False,
    hands_held: int = 1,
) -> Mapping[Move, float]:
    """Each legal move's expected gain per chip bet, with the best play after it.

    The shoe is a full one less the hand and the upcard, and the dealer has peeked and found no
    natural. A split is valued without resplitting. A finished hand (21, a natural, a bust or a
    split ace) has no legal move, so its mapping is empty.
    """
    if len(hand) < 2:
        raise ValueError("a hand has at least two cards")
    moves = legal_moves(Hand(tuple(hand), 1, from_split), rules, hands_held)
    if not moves:
        return {}
    values = hand_worth(tally(hand), upcard.value, rules.decks, rules.hits_soft_17).by_move()
    values[Move.SURRENDER] = SURRENDER
    if Move.SPLIT in moves:
        values[Move.SPLIT] = split_worth(hand[0].value, upcard.value, rules)
    return {move: values[move] for move in moves}
