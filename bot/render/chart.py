"""The strategy chart in words. It is complete without the picture."""

from collections.abc import Sequence
from itertools import groupby

from bot.coach.chart import ROWS, UPCARDS, Cell, Chart, Kind
from bot.game import Move, Rules
from bot.render import words
from bot.render.page import Button, Page, tabs

_NAMES = {Kind.HARD: "Hard", Kind.SOFT: "Soft", Kind.PAIRS: "Pairs"}
_TITLES = {
    Kind.HARD: "Best moves · hard hands",
    Kind.SOFT: "Best moves · soft hands",
    Kind.PAIRS: "Best moves · pairs",
}
_HOW = {
    Kind.HARD: "A hand with no ace that counts 11. Find your total, then the dealer's card.",
    Kind.SOFT: "A hand with an ace that counts 11. Find your total, then the dealer's card.",
    Kind.PAIRS: "Find your pair, then the dealer's card. If you can't split, go by your total, "
    "but hit A,A.",
}
_UNBROKEN = str.maketrans({" ": "\N{NO-BREAK SPACE}", "–": "–\N{WORD JOINER}"})
LETTERS = {
    Move.HIT: "H",
    Move.STAND: "S",
    Move.DOUBLE: "D",
    Move.SPLIT: "P",
    Move.SURRENDER: "R",
}


def chart_page(chart: Chart, kind: Kind, rules: Rules) -> Page:
    rows = [
        f"**{_rows_label(kind, list(alike))}** {moves}"
        for moves, alike in groupby(ROWS[kind], lambda row: _row(chart, kind, row))
    ]
    house = [
        words.rule(name, getattr(rules, name))
        for name in ("decks", "hits_soft_17", "double_after_split", "surrender")
    ]
    return Page(
        _TITLES[kind],
        "\n".join([_HOW[kind], "", *rows]),
        footer="Of two moves, make the second if you can't make the first. J, Q and K count 10. "
        f"Don't insure.\n{words.dotted(house)}",
    )


def chart_buttons(shown: Kind) -> list[Button]:
    return tabs("chart", list(_NAMES.values()), list(Kind).index(shown))


def chart_alt_text(kind: Kind) -> str:
    return f"{_TITLES[kind]}. A grid of the moves that the text gives."


def row_label(kind: Kind, row: int) -> str:
    if kind is Kind.PAIRS:
        return f"{card_label(row)},{card_label(row)}"
    if kind is Kind.HARD and row == ROWS[kind][0]:
        return f"4–{row}"
    return f"{row}+" if kind is Kind.HARD and row == ROWS[kind][-1] else str(row)


def card_label(value: int) -> str:
    return "A" if value == 1 else str(value)


def _rows_label(kind: Kind, rows: Sequence[int]) -> str:
    labels = [row_label(kind, row) for row in rows]
    if kind is Kind.PAIRS or len(rows) == 1:
        return " ".join(labels)
    first = labels[0].partition("–")[0]
    return f"{first}+" if rows[-1] == ROWS[kind][-1] else f"{first}–{labels[-1]}"


def _row(chart: Chart, kind: Kind, row: int) -> str:
    runs: dict[tuple[Move, ...], list[str]] = {}
    for moves, upcards in groupby(UPCARDS, lambda upcard: chart[Cell(kind, row, upcard)]):
        runs.setdefault(moves, []).append(_span(list(upcards)))
    if len(runs) == 1:
        return _moves(*runs)
    # A line may break only between two moves.
    parts = (f"{_moves(moves)} {', '.join(spans)}" for moves, spans in runs.items())
    return words.dotted(part.translate(_UNBROKEN) for part in parts)


def _moves(moves: Sequence[Move]) -> str:
    return "/".join(words.MOVES[move] for move in moves)


def _span(upcards: Sequence[int]) -> str:
    return "–".join(dict.fromkeys([card_label(upcards[0]), card_label(upcards[-1])]))
