import re
from io import BytesIO
from itertools import combinations_with_replacement, islice, product
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import Image

from bot.casino.learning.channel_rules import RulesOf
from bot.coach import TOLERANCE, advise, decisions, grade, odds
from bot.coach.chart import (
    CELLS,
    ROWS,
    RULES_THAT_MATTER,
    UPCARDS,
    Cell,
    Kind,
    chart_for,
    charted_move,
    moves_in,
)
from bot.game import Move, Rules, score
from bot.language import ENGLISH
from bot.render.coach.chart import chart_page
from bot.render.picture import lettering, strategy_chart
from tests.support.decisions import rounds
from tools.coach_reference import rows, spelled
from tools.write_charts import ALL_RULES, best_moves

pytestmark = pytest.mark.xdist_group(__name__)

PUBLISHED = rows(Path(__file__).parents[1] / "data" / "basic-strategy.csv")
LETTERS = "A23456789T"
MOVES = {"H": Move.HIT, "S": Move.STAND, "D": Move.DOUBLE, "P": Move.SPLIT, "R": Move.SURRENDER}
LETTER_OF = {move: letter for letter, move in MOVES.items()}


def published(rules):
    """Each of its cells as ours, with the moves that these rules leave of it."""
    for row, upcard in product(PUBLISHED, LETTERS):
        if row["dealer_soft17"] != ("H17" if rules.hits_soft_17 else "S17"):
            continue
        if (row["kind"], row["hand"]) == ("soft", "12"):
            continue  # A,A: whoever can't pay to split it can't double it either, and hits
        if row["kind"] == "pair":
            kind, line = Kind.PAIRS, LETTERS.index(row["hand"]) + 1
        else:
            kind = Kind(row["kind"])
            line = min(max(int(row["hand"]), ROWS[kind][0]), ROWS[kind][-1])
        letters = row[upcard].upper().replace("PH", "P" if rules.double_after_split else "H")
        moves = tuple(MOVES[letter] for letter in letters if letter != "R" or rules.surrender)
        yield Cell(kind, line, LETTERS.index(upcard) + 1), moves


@pytest.mark.parametrize(
    "rules",
    [
        *(Rules(decks, hits_soft_17) for decks in (4, 6, 8) for hits_soft_17 in (False, True)),
        Rules(double_after_split=False, surrender=False),
    ],
    ids=str,
)
def test_the_chart_is_the_published_one(rules):
    cells = list(published(rules))
    assert {cell for cell, _ in cells} == set(CELLS)
    assert [(cell, moves) for cell, moves in cells if moves_in(cell, rules) != moves] == []


def test_the_stored_charts_follow_from_the_odds_in_a_sample_of_each():
    chance = Random(0)
    sample = [(cell, rules) for rules in ALL_RULES for cell in chance.sample(CELLS, 3)]
    assert [each for each in sample if moves_in(*each) != best_moves(*each)] == []


@pytest.mark.slow
def test_every_stored_chart_follows_from_the_odds():
    """If this fails, run `python -m tools.write_charts`."""
    everything = [(cell, rules) for rules in ALL_RULES for cell in CELLS]
    assert [each for each in everything if moves_in(*each) != best_moves(*each)] == []


def test_only_what_a_natural_pays_is_left_out_of_a_charts_key():
    assert {*vars(Rules)["__annotations__"]} - {*RULES_THAT_MATTER} == {"blackjack_pays"}


def test_the_best_first_move_is_the_charts_but_for_two_hairline_cases():
    hands = ["".join(pair) for pair in combinations_with_replacement(LETTERS, 2)]
    hands.remove("AT")
    gaps = {}
    for hand, upcard in product(hands, LETTERS):
        seen = spelled(hand), *spelled(upcard), Rules()
        values = odds(*seen)
        if gap := max(values.values()) - values[charted_move(*seen, values)]:
            gaps[hand, upcard] = gap
    assert gaps.keys() == {("2T", "4"), ("78", "T")}
    assert all(gap < TOLERANCE for gap in gaps.values())


def read_off(page):
    """The chart as a player gets it from the text alone."""
    plain = page.description.replace("\N{NO-BREAK SPACE}", " ").replace("\N{WORD JOINER}", "")
    upcards = [str(upcard) for upcard in range(2, 11)] + ["A"]
    for label, said in re.findall(r"\*\*(.+)\*\* (.+)", plain):
        if "," in label:
            lines = [UPCARDS[upcards.index(pair.split(",")[0])] for pair in label.split()]
        else:
            low, _, high = label.replace("+", "–20").partition("–")
            lines = range(int(low), int(high or low) + 1)
        for part in said.split(" · "):
            moves, _, spans = part.partition(" ")
            for span, line in product((spans or "2–A").split(", "), lines):
                first, _, last = span.partition("–")
                for at in range(upcards.index(first), upcards.index(last or first) + 1):
                    yield (line, UPCARDS[at]), tuple(map(Move, moves.lower().split("/")))


@pytest.mark.parametrize("decks", [1, 6])
def test_whoever_follows_the_text_makes_no_mistake_in_10_000_decisions(decks):
    rules = Rules(decks)
    text = {
        kind: dict(
            read_off(chart_page(ENGLISH, chart_for(rules, kind), kind, rules, RulesOf.CHANNEL))
        )
        for kind in Kind
    }

    def by_the_text(decision):
        (total, soft), upcard = score(decision.hand), decision.upcard.value
        first, *others = (card.value for card in decision.hand)
        pair = text["pairs"][first, upcard] if others == [first] else ()
        by_total = text["soft" if soft else "hard"].get((total, upcard), [Move.HIT])
        return next(m for m in (*pair, *by_total, Move.NO_INSURANCE) if m in decision.moves)

    made = (each for round_ in rounds(rules, by_the_text) for each in decisions(round_))
    grades = [grade(decision, move, True) for (_, move), decision in islice(made, 10_000)]
    assert [each for each in grades if each.mistake] == []
    excused = [each for each in grades if each.excuse]
    assert excused
    assert all(advise(each.decision, True).gap(each.move) >= TOLERANCE for each in excused)


def test_the_picture_tells_every_move_apart_without_colour():
    rules, looks = Rules(hits_soft_17=True), {}
    for kind in Kind:
        chart = chart_for(rules, kind)
        grey = np.asarray(
            Image.open(BytesIO(strategy_chart.draw_strategy(ENGLISH, chart, kind))).convert("L")
        )
        for cell, moves in chart.items():
            box = strategy_chart._cell(
                UPCARDS.index(cell.upcard), ROWS[kind].index(cell.row)
            ).inset(5, 5)
            tile = grey[box.y : box.bottom, box.x : box.right].astype(int)
            letters = abs(tile - tile[0, 0]) > 100
            assert letters.any()
            looks.setdefault(letters.tobytes(), set()).add(moves)
    assert [len(moves) for moves in looks.values()] == [1] * 8


def test_the_key_shows_each_code_of_the_grid_with_its_whole_meaning(tr, monkeypatch):
    rules, fitted, written = Rules(hits_soft_17=True), lettering.fitted, []

    def record(text, sizes, room):
        assert lettering.width(text, sizes[-1]) <= room, text
        written.append(text)
        return fitted(text, sizes, room)

    monkeypatch.setattr(lettering, "fitted", record)
    for kind in Kind:
        chart = chart_for(rules, kind)
        written.clear()
        strategy_chart.draw_strategy(tr, chart, kind)
        key = written[-2 * len(set(chart.values())) :]
        meanings = dict(zip(key[::2], key[1::2], strict=True))
        for moves in set(chart.values()):
            letters = (tr.context("letter", LETTER_OF[move]) for move in moves)
            names = (tr.button(move.capitalize()) for move in moves)
            assert re.fullmatch(".+".join(names), meanings["".join(letters).capitalize()])
