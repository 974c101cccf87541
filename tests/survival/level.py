"""Do a channel's messages show what the store holds?"""

import sqlite3
from collections import Counter
from contextlib import closing

from bot.casino import saving
from bot.chat.messages import Press
from bot.render import board
from bot.render.from_table import view_of
from bot.store import tables


def reading(path):
    return closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, isolation_level=None))


def stored(db, channel):
    state = tables.current(db, channel.id)
    return state and saving.read_table(state)


def boards(channel):
    return [message for message in channel.messages if message.text.startswith("Blackjack ·")]


def press_of(components):
    """The round and the step that a board was drawn for."""
    return Press.parse(components[0]["components"][0]["custom_id"])


def lags(db, channel):
    """Empty if each round has one board, the table's shows it as stored, and the rest are over."""
    table, shown = stored(db, channel), boards(channel)
    numbers = Counter(press_of(message.components).number for message in shown)
    found = [f"round {number} has {n} boards" for number, n in numbers.items() if n > 1]
    if table and table.number not in numbers:
        found.append(f"round {table.number} has no board")
    for message in shown:
        _, number, step = press_of(message.components)
        if table and number == table.number:
            page = board.board(view_of(table, table.deadline))
            parts = [page.title, page.description, *sum(page.fields, ()), page.footer]
            if (message.text, step) != ("\n".join(filter(None, parts)), table.step):
                found.append(f"round {number} is behind: {message.text!r}, not {parts}")
            if (table.posted.board, table.posted.receipts) != (message.id, ()):
                found.append(f"round {number} is not sure of its board")
        elif "Play again" not in message.buttons:
            found.append(f"round {number} is over, and its board is live")
    if others := [m for m in channel.messages if m not in shown and not (table and table.slow)]:
        found.append(f"messages were left over: {others}")
    for at, number in tables.busy(db):
        if at == channel.id and (number != table.number or table.finished):
            found.append(f"round {number} still has messages to see to")
    return [f"{channel.name}: {lag}" for lag in found]
