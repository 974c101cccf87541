"""A server's history: one list in pages, and all of it that fits as a file for a spreadsheet.

The file is UTF-16 with a byte order mark, and has tabs between its cells. Excel splits such a file
into columns in every region. It splits any other CSV file at the comma or the semicolon, by a
setting of the computer that the bot can't see.
"""

import codecs
import csv
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from io import StringIO
from typing import Any, NamedTuple

from bot.casino.admin.server_history import Act, Entry
from bot.casino.players import NOBODY, Player
from bot.language import NP_, Language
from bot.render import words
from bot.render.page import LONGEST_DESCRIPTION, Button, Page
from bot.render.presses import ShowHistory
from bot.render.replies import manager_actions

PAGE_LINES = 15
SHORTEST_ROW = 100
"""The fewest bytes that a CSV row takes. It limits how many rows are read for a file."""
# Translators: The heads of a spreadsheet's ten columns, with commas between.
_COLUMNS = NP_(
    "history",
    "time (UTC), what, player, username, player id, chips, round, manager, manager id, detail",
)
# Matches a name that a spreadsheet might not keep as it is, even inside quotes. A name with a digit
# can be a number, an amount or a date in some region, as `1,5`, `R$5` and `mar-2` are. The words
# are true and false in each of the bot's languages.
_NOT_TEXT = re.compile(
    r"""\d|^[\s"]*[=+\-@#'＝＋－＠]"""
    r"|^\s*(true|false|verdadero|verdadeiro|falso|wahr|falsch|vrai|faux|истина|ложь)\s*$",
    re.IGNORECASE,
)
# Matches where a formula would start inside a name, if the file were split at the wrong character.
_INNER_FORMULA = re.compile(r"(?<=[,;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")
_KINDS = {
    # Translators: Nouns, for the kinds of entry in a server's history.
    "welcome": NP_("history", "starting chips"),
    "daily": NP_("history", "daily chips"),
    "top-up": NP_("history", "top-up"),
    "season": NP_("history", "new season"),
    # Only ledgers from before version 0.3 have this reason.
    "unranked": NP_("history", "unranked winnings"),
    "prize": NP_("history", "tournament prize"),
    "stake": NP_("history", "stake"),
    "refund": NP_("history", "stake returned"),
    "payout": NP_("history", "payout"),
    Act.SETTINGS: NP_("history", "settings"),
    Act.GRANT: NP_("history", "grant"),
    Act.TAKE: NP_("history", "chips taken"),
    Act.BAN: NP_("history", "ban"),
    Act.UNBAN: NP_("history", "ban lifted"),
    Act.CLOSE: NP_("history", "play called off"),
    Act.RESET: NP_("history", "reset"),
    Act.TOURNAMENT: NP_("history", "tournament started"),
    Act.TOURNAMENT_STOP: NP_("history", "tournament stopped"),
}


class Sheet(NamedTuple):
    data: bytes
    rows: int
    cut: bool


class Excerpt(NamedTuple):
    """The lines of one page of the list."""

    page: int
    """The newest page is 0."""
    lines: list[str]
    has_older: bool


def sheet(tr: Language, entries: Iterable[Entry], most_bytes: int) -> Sheet:
    line = StringIO()
    # LibreOffice offers to split at commas and semicolons as well as tabs, so all text is quoted.
    writer = csv.writer(line, csv.excel_tab, quoting=csv.QUOTE_NONNUMERIC)

    def encoded(cells: Iterable[object]) -> bytes:
        line.seek(0)
        line.truncate()
        writer.writerow(cells)
        return line.getvalue().encode("utf-16-le")

    columns = map(str.strip, tr.context("history", _COLUMNS).split(","))
    data, rows = bytearray(codecs.BOM_UTF16_LE + encoded(columns)), 0
    for entry in entries:
        row = encoded(_cells(tr, entry))
        if len(data) + len(row) > most_bytes:
            return Sheet(bytes(data), rows, cut=True)
        data += row
        rows += 1
    return Sheet(bytes(data), rows, cut=False)


def entries_needed(page: int) -> int:
    """Returns how many entries fill the pages up to this one, and show whether another follows."""
    return (page + 1) * PAGE_LINES + 1


def excerpt(tr: Language, entries: Iterable[Entry], wanted: int) -> Excerpt:
    """Returns the wanted page, or the last one if the history is shorter than that.

    A page ends early if its next line would not fit, so that no entry is cut or left out.
    """
    page = 0
    lines: list[str] = []
    for entry in entries:
        line = _act(tr, entry) if isinstance(entry.what, Act) else _row(tr, entry)
        if len(lines) == PAGE_LINES or len("\n".join([*lines, line])) > LONGEST_DESCRIPTION:
            if page == wanted:
                return Excerpt(page, lines, has_older=True)
            page, lines = page + 1, []
        lines.append(line)
    return Excerpt(page, lines, has_older=False)


def history_page(tr: Language, shown: Excerpt, footer: str) -> Page:
    if not shown.lines:
        return Page(tr("History"), tr("There is nothing in it yet."))
    title = tr("History, page {page}", page=shown.page + 1) if shown.page else tr("History")
    return Page(title, "\n".join(shown.lines), footer=footer)


def history_buttons(tr: Language, shown: Excerpt, asked: ShowHistory) -> list[Button]:
    if not (shown.page or shown.has_older):
        return []
    newer, older = (replace(asked, page=max(shown.page + step, 0)) for step in (-1, 1))
    return [
        # Translators: This and "Older" turn the pages of a server's history.
        Button(newer, tr.context("button", "Newer"), enabled=shown.page > 0),
        Button(older, tr.context("button", "Older"), enabled=shown.has_older),
    ]


def file_footer(tr: Language, file: Sheet | None) -> str:
    """Says what the file holds. `file` is None if Discord refused the attachment."""
    if file is None:
        return tr("Discord didn't take the file with all the rows. Try again later.")
    if file.cut:
        return tr.plural(
            "The file is cut to Discord's size limit, and has the newest {n} row. "
            "The bot's host has the older ones.",
            "The file is cut to Discord's size limit, and has the newest {n} rows. "
            "The bot's host has the older ones.",
            file.rows,
        )
    return tr.plural(
        "The file has the whole history: {n} row.",
        "The file has the whole history: {n} rows.",
        file.rows,
    )


def _act(tr: Language, entry: Entry) -> str:
    manager, player = (Player(*(person or NOBODY)) for person in (entry.manager, entry.player))
    action = manager_actions.act(
        tr, Act(entry.what), manager, player, abs(entry.amount or 0), entry.detail
    )
    return f"{words.countdown(entry.at)} {action}"


def _row(tr: Language, entry: Entry) -> str:
    facts = [
        f"{words.countdown(entry.at)} {words.bold(tr, Player(*(entry.player or NOBODY)))}",
        f"{tr.context('history', _KINDS[entry.what])} {words.signed(tr, entry.amount or 0)}",
    ]
    if entry.round:
        facts.append(tr("round {number}", number=str(entry.round)))
    if entry.manager:
        facts.append(tr("by {manager}", manager=words.bold(tr, Player(*entry.manager))))
    return words.dotted(facts)


def _cells(tr: Language, entry: Entry) -> list[object]:
    when = f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d %H:%M:%S}"
    what = tr.context("history", _KINDS[entry.what])
    manager, _, manager_id = _person(tr, entry.manager)
    player, detail = _person(tr, entry.player), _detail(tr, entry.detail)
    return [when, what, *player, entry.amount, entry.round, manager, manager_id, detail]


def _person(tr: Language, person: tuple[int, str, str] | None) -> tuple[str, str, str]:
    """Returns the cells for a person's name, username and id."""
    if person is None or person == NOBODY:
        return words.name(tr, NOBODY) if person else "", "", ""
    user, name, username = person
    # Write the id as a mention, because a spreadsheet would round a bare number.
    return _as_text(name), _as_text(username), f"<@{user}>"


def _detail(tr: Language, detail: Mapping[str, Any]) -> str:
    match detail:
        case {"days": days}:
            return tr.plural("{n} day", "{n} days", days)
        case {"channel": channel, "hands": _}:
            return f"<#{channel}> {manager_actions.options_given(detail)}"
        case {"channel": channel, "changed": changed}:
            return f"<#{channel}> {_detail(tr, changed)}"
        case {"channel": channel}:
            return f"<#{channel}>"
        case {"season": season}:
            return tr("season {season}", season=season)
    return words.dotted(
        f"{name}: {manager_actions.value(tr, old)} → {manager_actions.value(tr, new)}"
        for name, (old, new) in detail.items()
    )


def _as_text(name: str) -> str:
    """Adds an apostrophe wherever a spreadsheet might read the name as a value or a formula."""
    escaped = _INNER_FORMULA.sub("'", name)
    return f"'{escaped}" if _NOT_TEXT.search(name) else escaped
