"""Compare the coach with whole reference files: `python -m tools.coach_reference FOLDER`."""

import argparse
import csv
import sys
from collections import defaultdict
from pathlib import Path

from bot.coach import odds
from bot.coach.dealer import TOTALS, final_totals
from bot.coach.tally import tally
from bot.coach.unseen import Setup, natural_chance
from bot.game import Card, Move, Rules

ALLOWED = 1e-9
HAND_FILES = {"ev-1d-s17.csv": Rules(decks=1), "ev-6d-s17.csv": Rules(decks=6)}
DEALER_FILE = "dealer-outcomes.csv"
COLUMNS = {
    Move.STAND: ["stand"],
    Move.HIT: ["hit"],
    Move.DOUBLE: ["double"],
    # The first always resplits, even tens, and the second never does.
    Move.SPLIT: ["split", "split_no_resplit_cdp"],
}
# The coach suits its play to the cards of the pair that are out, so its split can be worth more.
SPLIT_ALLOWED = {"ev-1d-s17.csv": (-ALLOWED, 0.011), "ev-6d-s17.csv": (-3e-5, 0.001)}


def spelled(text):
    """The reference writes a hand as `A7T`."""
    return tuple(Card.parse(letter.replace("T", "10") + "S") for letter in text)


def rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def hand_errors(path, rules):
    """For each move, how far the coach is above each of the file's values."""
    errors = defaultdict(list)
    for row in rows(path):
        values = odds(spelled(row["hand"]), *spelled(row["upcard"]), rules)
        # The reference lets a player hit 21; here that hand has stood already.
        if row["total"] == "21":
            assert not values, row
            continue
        for move, columns in COLUMNS.items():
            assert (move in values) == bool(row[move]), row
            if row[move]:
                errors[move].append(values[move] - max(float(row[each]) for each in columns))
    return errors


def dealer_errors(path):
    errors = defaultdict(list)
    for row in rows(path):
        if row["decks"] == "inf":
            continue
        setup = Setup.of(*spelled(row["upcard"]), Rules(int(row["decks"])))
        upcard, shoes = setup.upcard, setup.unseen([tally(())])
        natural = natural_chance(shoes, upcard)[0]
        # The file's chances are from before the peek.
        totals = final_totals(shoes, upcard, row["soft17"] == "H17")[0] * (1 - natural)
        ours = {f"p{total}": chance for total, chance in zip(TOTALS, totals, strict=True)}
        ours |= {"natural": natural, "bust": 1 - natural - totals.sum()}
        errors["chances"] += [chance - float(row[name]) for name, chance in ours.items()]
    return errors


def compare(folder):
    """For each file and column: the errors, and whether all of them are allowed."""
    files = {name: hand_errors(folder / name, rules) for name, rules in HAND_FILES.items()}
    files[DEALER_FILE] = dealer_errors(folder / DEALER_FILE)
    for name, columns in files.items():
        for column, errors in columns.items():
            low, high = SPLIT_ALLOWED[name] if column is Move.SPLIT else (-ALLOWED, ALLOWED)
            yield name, column, errors, all(low <= error <= high for error in errors)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="laid out like tests/coach/data")
    folder = parser.parse_args().folder
    if missing := [name for name in [*HAND_FILES, DEALER_FILE] if not (folder / name).is_file()]:
        parser.error(f"{folder} has no {', '.join(missing)}")
    results = list(compare(folder))
    for name, column, errors, _ in results:
        print(f"{name:20} {column:8} {len(errors):5} values,", end=" ")
        print(f"errors from {min(errors):+.1e} to {max(errors):+.1e}")
    return 0 if all(allowed for *_, allowed in results) else 1


if __name__ == "__main__":
    sys.exit(main())
