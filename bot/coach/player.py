"""What a hand is worth when it is played as well as can be, per chip bet and given the peek.

Every hand that hitting can lead to is stood against the dealer in one batch. Working back from the
longest, a hit is then worth the average of the best play on the hands one card longer.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from bot.coach.dealer import TOTALS, final_totals
from bot.coach.tally import CARD_OF, VALUES, Tally, cards_of, plus, tally
from bot.coach.unseen import Shoes, next_card, unseen
from bot.game import Hand, Move, Rules, Score, legal_moves, score


class Worth(NamedTuple):
    stand: float
    hit: float
    double: float

    def by_move(self) -> dict[Move, float]:
        return {Move.STAND: self.stand, Move.HIT: self.hit, Move.DOUBLE: self.double}


@lru_cache(maxsize=4096)
def hand_worth(hand: Tally, upcard: int, decks: int, hits_soft_17: bool) -> Worth:
    hands = _reachable(hand)
    return _solve(hands, unseen(decks, hands, upcard), upcard, hits_soft_17)[hand]


@lru_cache(maxsize=512)
def split_worth(pair: int, upcard: int, rules: Rules) -> float:
    """Twice one half of the pair, with the other half out of the shoe and no further split."""
    half = tally([CARD_OF[pair]])
    dealt = [Hand((CARD_OF[pair], CARD_OF[value]), 1, from_split=True) for value in VALUES]
    # Split aces take no more cards, which spares the largest search of all.
    hands = [half, *_after_hit(half)] if all(hand.done for hand in dealt) else _reachable(half)
    shoes = unseen(rules.decks, hands, upcard, pair)
    solved = _solve(hands, shoes, upcard, rules.hits_soft_17)

    def best(hand: Hand) -> float:
        values = solved[tally(hand.cards)].by_move()
        moves = values.keys() & legal_moves(hand, rules)
        return max((values[move] for move in moves), default=values[Move.STAND])

    chances: list[float] = next_card(shoes[:1], upcard)[0].tolist()
    return 2 * sum(chance * best(hand) for chance, hand in zip(chances, dealt, strict=True))


def bust_chance(hand: Tally, upcard: int, decks: int) -> float:
    chances = next_card(unseen(decks, [hand], upcard), upcard)[0]
    return float(chances[len(_after_hit(hand)) :].sum())


def _solve(
    hands: Sequence[Tally], shoes: Shoes, upcard: int, hits_soft_17: bool
) -> dict[Tally, Worth]:
    """The worth of each hand, given shortest first. To draw to a hand not among them is to lose."""
    stands = _standing(hands, shoes, upcard, hits_soft_17)
    draws = next_card(shoes, upcard)
    solved: dict[Tally, Worth] = {}
    for at in reversed(range(len(hands))):
        # Start from a sure loss, and add what each card that doesn't bust wins back.
        hit = one_card = -1.0
        for chance, longer in zip(draws[at].tolist(), _after_hit(hands[at]), strict=False):
            if then := solved.get(longer):
                hit += chance * (1 + max(then.stand, then.hit))
                one_card += chance * (1 + then.stand)
        solved[hands[at]] = Worth(stands[at], hit, 2 * one_card)
    return solved


def _standing(hands: Sequence[Tally], shoes: Shoes, upcard: int, hits_soft_17: bool) -> list[float]:
    dealer = final_totals(shoes, upcard, hits_soft_17)
    ours = np.array([[_score(hand).total] for hand in hands])
    dealer_busts = 1 - dealer.sum(axis=1)
    values: list[float] = (dealer_busts + (dealer * np.sign(ours - TOTALS)).sum(axis=1)).tolist()
    return values


def _reachable(hand: Tally) -> list[Tally]:
    """The hand and all that hitting can make of it short of a bust, shortest first."""
    hands, layer = [], [hand]
    while layer:
        hands += layer
        layer = list(dict.fromkeys(longer for held in layer for longer in _after_hit(held)))
    return hands


# These two caches need no limit: there are only some 3,000 hands short of a bust.


@cache
def _after_hit(hand: Tally) -> tuple[Tally, ...]:
    """The hand with an ace, with a two and so on, up to the first card that busts it."""
    longer = (plus(hand, value) for value in VALUES)
    return tuple(takewhile(lambda held: not _score(held).bust, longer))


@cache
def _score(hand: Tally) -> Score:
    return score(cards_of(hand))
