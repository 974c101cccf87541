"""Do a channel's messages show what the store holds?"""

import re
import sqlite3
from collections import Counter
from contextlib import closing

from bot.casino import formats
from bot.chat.messages import Press
from bot.render import board
from bot.render.from_table import view_of
from bot.store import tables
from bot.store.boards import load_all


def reading(path):
    return closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, isolation_level=None))


def stored(db, channel):
    row = tables.newest(db, channel.id)
    return row and formats.read_table(row)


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
    elif table and press_of(shown[-1].components).number != table.number:
        found.append(f"round {table.number} has an older board below it")
    for message in shown:
        _, number, step = press_of(message.components)
        if table and number == table.number:
            if (_timeless(message.text), step) != (_words(table), table.step):
                found.append(f"round {number} is behind: {message.text!r}, not {_words(table)!r}")
        elif "Play again" not in message.buttons:
            found.append(f"round {number} is over, and its board is live")
    known = {message.id for message in shown}
    for row, posts in load_all(db):
        owner = tables.find(db, row.table_id)
        if owner is None or owner.channel != channel.id:
            continue
        if owner.id != table.id or table.finished or row.pending_deletes:
            found.append(f"round {owner.number} still has messages to see to")
        elif posts or row.message not in known:
            found.append(f"round {owner.number} is not sure of its board")
        elif row.pinged_turn == table.turn:
            known.add(row.ping)
    if others := [message for message in channel.messages if message.id not in known]:
        found.append(f"messages were left over: {others}")
    return [f"{channel.name}: {lag}" for lag in found]


def _words(table):
    page = board.board(view_of(table, 0))
    return "\n".join(
        filter(None, [page.title, page.description, *sum(page.fields, ()), page.footer])
    )


def _timeless(text):
    """The store has no deadline: that depends on when the board was shown."""
    return re.sub(r"<t:\d+:R>", "<t:0:R>", text)
