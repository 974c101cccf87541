"""Seeded rounds of random play, on real shoes, for tests that want many different ones."""

import itertools
import random

from bot.game import MAX_SEATS, Move, Round, Rules, Shoe
from bot.game.rules import MAX_DECKS, NATURAL_ODDS

BOTH = (False, True)
ALL_RULES = [
    Rules(*choices)
    for choices in itertools.product(range(1, MAX_DECKS + 1), BOTH, NATURAL_ODDS, BOTH, BOTH)
]
LUCK = ["clover", "Glück 🍀", " two  words ", "7", "x" * 64]
MOVE_LIMIT = 1000


def play_at_random(round_, chance):
    """Every state of the round, from the deal to the end."""
    states = [round_]
    while not round_.over:
        assert len(states) < MOVE_LIMIT, "the round does not end"
        seat = chance.choice(round_.to_act)
        moves = round_.legal_moves(seat)
        # Pairs are rare, so an even choice would hardly ever reach four hands.
        [move] = chance.choices(moves, [10 if move is Move.SPLIT else 1 for move in moves])
        round_ = round_.play(seat, move)
        states.append(round_)
    return states


def random_rounds(rules, count, seats=None):
    """The states of each of `count` rounds, one after another at the same table."""
    chance = random.Random(repr(rules))
    shoe = Shoe.fresh(rules.decks, chance.randbytes(32))
    for _ in range(count):
        bets = [chance.randint(10, 999) for _ in range(seats or chance.randint(1, MAX_SEATS))]
        luck = [chance.choice(LUCK) for _ in bets if chance.random() < 0.3]
        states = play_at_random(Round.deal(rules, shoe, bets, luck), chance)
        yield states
        shoe = states[-1].shoe.next_round(chance.randbytes(32))


def finished_rounds(rules, count, seats=None):
    return [states[-1] for states in random_rounds(rules, count, seats)]
