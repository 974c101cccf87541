"""A server's history: its latest entries as a page, and all that fit as a CSV file."""

import csv
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from io import StringIO
from typing import NamedTuple

from bot.casino.people import NOBODY, Player
from bot.casino.records import Act, Entry, History
from bot.render import managing, words
from bot.render.page import LONGEST_DESCRIPTION, Page

SHORTEST_ROW = 40
"""In bytes, so that no more rows are looked up than a file could hold."""
_COLUMNS = "time_utc what player username player_id chips round manager manager_id detail"
# Where a cell can begin: some spreadsheets split at semicolons or tabs, whatever the quotes say.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")
_ROWS = {
    "welcome": "starting chips",
    "daily": "daily chips",
    "top-up": "top-up",
    "grant": "grant",
    "season": "new season",
    "unranked": "unranked winnings",
    "stake": "stake",
    "refund": "stake returned",
    "payout": "payout",
}


class Sheet(NamedTuple):
    data: bytes
    rows: int
    cut: bool


def sheet(entries: Iterable[Entry], most_bytes: int) -> Sheet:
    line = StringIO()
    writer = csv.writer(line)

    def encoded(cells: Iterable[object]) -> bytes:
        line.seek(0)
        line.truncate()
        writer.writerow(cells)
        return line.getvalue().encode()

    # Without the mark, Excel doesn't read the file as UTF-8.
    data, rows = bytearray("\N{BYTE ORDER MARK}".encode() + encoded(_COLUMNS.split())), 0
    for entry in entries:
        row = encoded(_cells(entry))
        if len(data) + len(row) > most_bytes:
            return Sheet(bytes(data), rows, cut=True)
        data += row
        rows += 1
    return Sheet(bytes(data), rows, cut=False)


def history_page(history: History, file: Sheet | None) -> Page:
    """With no `file` if Discord wouldn't take it."""
    if not (history.latest_acts or history.latest_rows):
        return Page("History", "There is nothing in it yet.")
    rows = ["**Chips**", *map(_row, history.latest_rows)] * bool(history.latest_rows)
    acts = list(map(_act, history.latest_acts))
    while len(text := "\n".join(["**Managers**"] * bool(acts) + acts + rows)) > LONGEST_DESCRIPTION:
        acts.pop()
    if file is None:
        footer = "Discord didn't take the file with all the rows. Try again later."
    elif file.cut:
        footer = (
            f"The file is cut to Discord's size limit, and has the newest {file.rows:,} rows. "
            "The bot's host has the older ones."
        )
    else:
        footer = f"The file has the whole history: {words.count(file.rows, 'row')}."
    return Page("History", text, footer=footer)


def _act(entry: Entry) -> str:
    manager, player = (Player(*(person or NOBODY)) for person in (entry.manager, entry.player))
    said = managing.act(Act(entry.what), manager, player, abs(entry.amount or 0), entry.detail)
    return f"{words.countdown(entry.at)} {said}"


def _row(entry: Entry) -> str:
    facts = [
        f"{words.countdown(entry.at)} {words.bold(Player(*(entry.player or NOBODY)))}",
        f"{_ROWS[entry.what]} {words.signed(entry.amount or 0)}",
        f"round {entry.round}" if entry.round else "",
        f"by {words.bold(Player(*entry.manager))}" if entry.manager else "",
    ]
    return words.dotted(facts)


def _cells(entry: Entry) -> list[object]:
    user, name, username = entry.player or (0, "", "")
    manager, manager_name, _ = entry.manager or (0, "", "")
    detail = [
        f"{key}: {' to '.join(map(str, value)) if isinstance(value, list) else value}"
        for key, value in entry.detail.items()
    ]
    when = f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d %H:%M:%S}"
    player = [_text(name), _text(username), _id(user)]
    by = [_text(manager_name), _id(manager)]
    return [when, entry.what, *player, entry.amount, entry.round, *by, ", ".join(detail)]


def _text(name: str) -> str:
    return _FORMULA.sub(r"\1'", name)


def _id(user: int) -> str:
    """A spreadsheet would round the bare number. This form is a mention when pasted in Discord."""
    return f"<@{user}>" if user else ""
