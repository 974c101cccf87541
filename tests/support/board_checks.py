"""Do a channel's messages show what the store holds?"""

import re
import sqlite3
from collections import Counter
from contextlib import closing

from bot.casino.table import formats
from bot.casino.table.phases import Podium
from bot.chat.transport import custom_ids
from bot.language import ENGLISH
from bot.render.board import board_text
from bot.render.board.from_table import view_of
from bot.render.presses import BoardPress, Play
from bot.store import rounds, tables
from bot.store.boards import load_all


def reading(path):
    return closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, isolation_level=None))


def stored(db, channel, owner=None):
    row = tables.newest(db, channel.id, owner)
    return row and formats.read_table(row)


def all_stored(db, channel):
    """The channel's shared table and each player's solo one, by `name_of`."""
    owners = db.execute("SELECT DISTINCT owner FROM tables WHERE channel = ?", (channel.id,))
    found = [stored(db, channel, owner) for (owner,) in owners.fetchall()]
    return {name_of(table): table for table in found if table}


def boards(channel):
    return [message for message in channel.messages if is_board(message.embed or {})]


def is_board(embed):
    return embed.get("title", "").startswith(("Blackjack ·", "Match ·")) or is_podium(embed)


def is_podium(embed):
    return embed.get("description", "").startswith("🏆")


def is_solo(message):
    return _title(message).endswith("· solo")


def presses_of(components):
    return [
        custom_ids.decode(each["custom_id"]) for row in components for each in row["components"]
    ]


def round_of(components):
    return next(press.round for press in presses_of(components) if isinstance(press, BoardPress))


def step_of(components):
    """Returns the step that a board was drawn for, or None if it has no round in play."""
    return next((press.step for press in presses_of(components) if isinstance(press, Play)), None)


def number_of(message):
    return round_of(message.components)


def name_of(table):
    """Returns a name that tells a podium from the round whose number it shares."""
    return f"{table.number} (podium)" if isinstance(table.phase, Podium) else str(table.number)


def name_of_board(message):
    return f"{number_of(message)} (podium)" if is_podium(message.embed) else str(number_of(message))


def lags(db, channel):
    """Empty if each round has one board, each table's shows it as stored, and the rest are over."""
    current, shown = all_stored(db, channel), boards(channel)
    rows = {row.table_id: (row, posts) for row, posts in load_all(db)}
    numbers = Counter(map(name_of_board, shown))
    found = [f"round {number} has {n} boards" for number, n in numbers.items() if n > 1]
    for number, table in current.items():
        if number not in numbers:
            found.append(f"round {number} has no board")
        elif number != [name_of_board(m) for m in shown if _may_be_of(db, table, m)][-1]:
            found.append(f"round {number} has an older board below it")
    for message in shown:
        number, step = name_of_board(message), step_of(message.components)
        if table := current.get(number):
            pinged = table.id in rows and rows[table.id][0].pinged_turn == table.turn_id
            right = {_words(table, False), _words(table, pinged and bool(table.in_play))}
            if (table.in_play and step != table.in_play.step) or _timeless(
                message.text
            ) not in right:
                found.append(f"round {number} is behind: {message.text!r}, not {right}")
        elif "Stand" in message.buttons or "Deal" in message.buttons or "<t:" in message.text:
            found.append(f"round {number} is over, and its board is live")
    known = {message.id for message in shown}
    for row, posts in rows.values():
        owner = tables.find(db, row.table_id)
        if owner is None or owner.channel != channel.id:
            continue
        if (
            owner.id not in {table.id for table in current.values() if table.active}
            or row.pending_deletes
        ):
            found.append(f"round {owner.number} still has messages to see to")
        elif posts or row.message not in known:
            found.append(f"round {owner.number} is not sure of its board")
    if others := [message for message in channel.messages if message.id not in known]:
        found.append(f"messages were left over: {others}")
    return [f"{channel.name}: {lag}" for lag in found]


def _title(message):
    return (message.embed or {}).get("title") or ""


def _may_be_of(db, table, message):
    """Whether it shows this table, or an earlier one of the same owner."""
    if table.mode.owner is None or not is_solo(message):
        return table.mode.owner is None and not is_solo(message)
    number = number_of(message)
    return number == table.number or table.mode.owner in rounds.seats(db, table.guild, number)


def _words(table, pinged):
    view = view_of(table, (), 0)
    page = board_text.board(ENGLISH, view)
    parts = [board_text.mentions(ENGLISH, view, pinged), page.title, page.description, page.footer]
    return plain("\n".join(filter(None, parts)))


def plain(text):
    return text.replace("\N{VARIATION SELECTOR-15}", "")


def _timeless(text):
    """The store has no deadline: that depends on when the board was shown."""
    return re.sub(r"<t:\d+:R>", "<t:0:R>", text)
