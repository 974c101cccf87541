"""Measure the house edge: the real engine plays the basic-strategy chart.

python -m tools.house_edge [--rounds N]
"""

import argparse
import csv
import math
import random
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bot.game import Move, Phase, Round, Rules, Shoe
from bot.game.shoe import SEED_BYTES

SEED = 1
BET = 10  # 3:2, 6:5 and a surrender's half all come to whole chips
CHART = Path(__file__).parents[1] / "tests" / "data" / "basic-strategy.csv"
LETTERS = {"H": Move.HIT, "S": Move.STAND, "D": Move.DOUBLE, "P": Move.SPLIT, "R": Move.SURRENDER}


class Game(NamedTuple):
    name: str
    rules: Rules
    reference: float
    """The chart's exact edge in percent, on a fresh shoe; tests/data/README.md has the source."""


class Edge(NamedTuple):
    percent: float
    standard_error: float


GAMES = (
    Game("default", Rules(), 0.333216),
    Game("H17", Rules(hits_soft_17=True), 0.529847),
    Game("6:5", Rules(blackjack_pays="6:5"), 1.692905),
)


@cache
def chart(rules: Rules) -> dict[tuple[str, int, int], list[Move]]:
    """The moves for (kind of hand, total or paired value, upcard), best first."""
    values = {"A": 1, "T": 10} | {str(n): n for n in range(2, 22)}
    cells = {}
    with CHART.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if row["dealer_soft17"] != ("H17" if rules.hits_soft_17 else "S17"):
                continue
            for upcard in "23456789TA":
                code = "H" if row[upcard] == "Ph" and not rules.double_after_split else row[upcard]
                key = row["kind"], values[row["hand"]], values[upcard]
                cells[key] = [LETTERS[letter] for letter in code.upper()]
    return cells


def chart_move(round_: Round) -> Move:
    if round_.phase is Phase.INSURANCE:
        return Move.NO_INSURANCE
    hand, legal = round_.hand_in_play(0), round_.legal_moves(0)
    if Move.SPLIT in legal:
        kind, total = "pair", hand.cards[0].value
    else:
        total, soft = hand.score
        kind = "soft" if soft else "hard"
    choices = chart(round_.rules)[kind, total, round_.upcard.value]
    return choices[0] if choices[0] in legal else choices[1]


def chart_rounds(game: Game, count: int) -> Iterator[Round]:
    """Finished rounds of one seat, with the shoe carried on as it is at a table."""
    seeds = random.Random(f"{SEED} {game.name}")
    shoe = Shoe.fresh(game.rules.decks, seeds.randbytes(SEED_BYTES))
    for _ in range(count):
        round_ = Round.deal(game.rules, shoe, [BET])
        while not round_.over:
            round_ = round_.play(0, chart_move(round_))
        yield round_
        shoe = round_.shoe.next_round(seeds.randbytes(SEED_BYTES))


def net(round_: Round) -> int:
    return round_.payout(0) - round_.seats[0].staked


def edge(nets: Counter[int]) -> Edge:
    count = nets.total()
    mean = sum(chips * times for chips, times in nets.items()) / count
    variance = sum((chips - mean) ** 2 * times for chips, times in nets.items()) / (count - 1)
    return Edge(-100 * mean / BET, 100 * math.sqrt(variance / count) / BET)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the house edge under basic strategy.")
    parser.add_argument("--rounds", type=int, default=5_000_000, help="for each set of rules")
    rounds = parser.parse_args().rounds
    if rounds < 2:
        parser.error("a standard error needs at least 2 rounds")
    for game in GAMES:
        percent, error = edge(Counter(map(net, chart_rounds(game, rounds))))
        print(
            f"{game.name:8} {rounds:,} rounds: edge {percent:.3f}%, standard error {error:.3f}, "
            f"reference {game.reference:.3f}%",
            flush=True,
        )


if __name__ == "__main__":
    main()
