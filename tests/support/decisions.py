"""A decision on stacked cards, and rounds dealt on from one shoe as a table deals them."""

import random

from bot.coach import Decision, advise
from bot.coach.advice import on_the_chart
from bot.game import Round, Shoe
from tests.support.stacking import deal, play


def facing(hand, upcard, moves="", **table):
    return Decision.facing(play(deal(hand, dealer=f"{upcard} 9", **table), moves), 0)


def by_the_chart(decision):
    return on_the_chart(advise(decision, can_pay=True))


def rounds(rules, choose, *, seed=1, seats=1):
    """Finished rounds without end, with `choose(decision)` making every move."""
    chance = random.Random(seed)
    shoe = Shoe.fresh(rules.decks, chance.randbytes(32))
    while True:
        round_ = Round.deal(rules, shoe, [100] * seats)
        while not round_.over:
            seat = round_.to_act[0]
            round_ = round_.play(seat, choose(Decision.facing(round_, seat)))
        yield round_
        shoe = round_.shoe.next_round(chance.randbytes(32))
