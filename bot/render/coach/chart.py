"""The text of the strategy chart. It gives every move, so that the picture is optional."""

from collections.abc import Sequence
from itertools import groupby

from bot.casino.learning.channel_rules import RulesOf
from bot.coach.chart import ROWS, RULES_THAT_MATTER, UPCARDS, Cell, Chart, Kind
from bot.game import Move, Rules
from bot.language import N_, NP_, Language
from bot.render import house_rules, words
from bot.render.page import Button, Page, tabs
from bot.render.presses import ShowChart

_TABS = {
    # Translators: The three pages of the strategy chart: hard hands, soft hands and pairs.
    Kind.HARD: NP_("button", "Hard"),
    Kind.SOFT: NP_("button", "Soft"),
    Kind.PAIRS: NP_("button", "Pairs"),
}
_TITLES = {
    Kind.HARD: N_("Best moves · hard hands"),
    Kind.SOFT: N_("Best moves · soft hands"),
    Kind.PAIRS: N_("Best moves · pairs"),
}
_HOW = {
    Kind.HARD: N_("A hand with no ace that counts 11. Find your total, then the dealer's card."),
    Kind.SOFT: N_("A hand with an ace that counts 11. Find your total, then the dealer's card."),
    Kind.PAIRS: N_(
        "Find your pair, then the dealer's card. If you can't split, go by your total, but hit A,A."
    ),
}
_UNBROKEN = str.maketrans({" ": "\N{NO-BREAK SPACE}", "–": "–\N{WORD JOINER}"})


def chart_page(tr: Language, chart: Chart, kind: Kind, rules: Rules, rules_of: RulesOf) -> Page:
    rows = [
        f"**{_rows_label(kind, list(alike))}** {moves}"
        for moves, alike in groupby(ROWS[kind], lambda row: _row(tr, chart, kind, row))
    ]
    here = [house_rules.rule(tr, name, getattr(rules, name)) for name in RULES_THAT_MATTER]
    how = tr(
        "Of two moves, make the second if you can't make the first. J, Q and K count 10. "
        "Don't insure."
    )
    intro = [tr(_HOW[kind])]
    if rules_of is RulesOf.MATCH:
        intro.append(tr("These moves are for this match's rules. `/practice` uses the server's."))
    elif rules_of is RulesOf.TOURNAMENT:
        intro.append(
            tr("These moves are for your tournament. `/practice` uses the server's rules.")
        )
    return Page(
        tr(_TITLES[kind]),
        "\n".join([*intro, "", *rows]),
        footer=f"{how}\n{words.dotted(here)}",
    )


def chart_buttons(tr: Language, shown: Kind) -> list[Button]:
    return tabs(
        {ShowChart(kind): tr.context("button", _TABS[kind]) for kind in Kind}, ShowChart(shown)
    )


def chart_alt_text(tr: Language, kind: Kind) -> str:
    return f"{tr(_TITLES[kind])}. {tr('A grid of the moves that the text gives.')}"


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


def _row(tr: Language, chart: Chart, kind: Kind, row: int) -> str:
    runs: dict[tuple[Move, ...], list[str]] = {}
    for moves, upcards in groupby(UPCARDS, lambda upcard: chart[Cell(kind, row, upcard)]):
        runs.setdefault(moves, []).append(_span(list(upcards)))
    if len(runs) == 1:
        return _moves(tr, *runs)
    # Use no-break characters within each part, so that a line wraps only between two moves.
    parts = (f"{_moves(tr, moves)} {', '.join(spans)}" for moves, spans in runs.items())
    return words.dotted(part.translate(_UNBROKEN) for part in parts)


def _moves(tr: Language, moves: Sequence[Move]) -> str:
    return "/".join(words.move(tr, move) for move in moves)


def _span(upcards: Sequence[int]) -> str:
    return "–".join(dict.fromkeys([card_label(upcards[0]), card_label(upcards[-1])]))
