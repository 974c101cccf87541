"""What splitting a pair is worth, with the resplits and doubles that the player can pay for.

The halves are played one after another. Each is played as well as can be for its own cards and the
cards of the pair that are out. What else the earlier halves drew changes nothing on average.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from bot.coach.hands import all_hands
from bot.coach.player import Worth, solve
from bot.coach.tally import CARD_OF, VALUES, tally
from bot.coach.unseen import Setup, next_card
from bot.game import Hand, Move, Rules, legal_moves
from bot.game.hand import MAX_HANDS

MOST_SPARE_BETS = 2 * MAX_HANDS - 2
"""The most bets that a split can go on to take: every resplit, and a double on every hand."""


class _Rest(NamedTuple):
    """A split, as the next half is about to get its second card."""

    waiting: int
    """Halves that have one card, this one included."""
    held: int
    spare_bets: int
    pairs_out: int
    """Cards of the pair's value that are out of the shoe, besides this half's own."""


@lru_cache(maxsize=512)
def split_worth(pair: int, setup: Setup, rules: Rules, hands_held: int, spare_bets: int) -> float:
    """`hands_held` is from before the split, and `spare_bets` from after it."""
    half = tally([CARD_OF[pair]])

    def play(card: int, rest: _Rest, later: dict[int, float]) -> float:
        """Values a half with this second card. `later` has the other halves' worth by bets left."""
        hand = Hand((CARD_OF[pair], CARD_OF[card]), 1, from_split=True)
        moves, spare = legal_moves(hand, rules, rest.held), rest.spare_bets
        # Solving for still more of the pair would double the time, and change under 0.00003.
        own = _second_cards(pair, setup.without(pair, min(rest.pairs_out, MAX_HANDS - 1)))[card - 1]
        options = [(max(own.stand, own.hit) if moves else own.stand) + later[spare]]
        if spare and Move.DOUBLE in moves:
            options.append(own.double + later[spare - 1])
        if spare and Move.SPLIT in moves:
            resplit = _Rest(rest.waiting + 1, rest.held + 1, spare - 1, rest.pairs_out + 1)
            options.append(worth(resplit))
        return max(options)

    @cache
    def worth(rest: _Rest) -> float:
        if not rest.waiting:
            return 0
        shoes = setup.without(pair, rest.pairs_out).unseen([half])
        chances = dict(zip(VALUES, next_card(shoes, setup.upcard)[0].tolist(), strict=True))
        again = chances[pair]
        after_pair, after_other = {}, {}
        for spare in {rest.spare_bets, max(rest.spare_bets - 1, 0)}:
            later = rest._replace(waiting=rest.waiting - 1, spare_bets=spare)
            after_pair[spare] = again and worth(later._replace(pairs_out=rest.pairs_out + 1))
            # The two cases must average out to what the later halves are worth before the card.
            after_other[spare] = (worth(later) - again * after_pair[spare]) / ((1 - again) or 1)
        return sum(
            float(chance) * play(card, rest, after_pair if card == pair else after_other)
            for card, chance in chances.items()
            if chance
        )

    return worth(_Rest(2, hands_held + 1, min(spare_bets, MOST_SPARE_BETS), 1))


@lru_cache(maxsize=512)
def _second_cards(pair: int, setup: Setup) -> list[Worth]:
    """What one half is worth with each second card."""
    hands, half = all_hands(), tally([CARD_OF[pair]])
    return [Worth(*row) for row in solve(half, setup)[hands.after[hands.index_of[half]]].tolist()]
