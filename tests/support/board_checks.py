"""Do a channel's messages show what the store holds?"""

import re
import sqlite3
from collections import Counter
from contextlib import closing

from bot.casino.table import formats
from bot.casino.table.phases import Podium, Recap
from bot.chat.transport import custom_ids
from bot.language import ENGLISH
from bot.render.board import board_text
from bot.render.board.from_table import view_of
from bot.render.presses import BoardPress, EnterTournament, Join, Play, Review, RoundByRound
from bot.store import rounds, shown_results, tables
from bot.store.boards import load_all


def reading(path):
    return closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, isolation_level=None))


def stored(db, channel, owner=None):
    row = tables.newest(db, channel.id, owner)
    return row and formats.read_table(row)


def all_stored(db, channel):
    """The channel's shared table and each player's solo one, by `name_of`."""
    query = "SELECT DISTINCT owner FROM tables WHERE channel = ? AND owner IS NOT ?"
    owners = db.execute(query, (channel.id, tables.HOUSE))
    found = [stored(db, channel, owner) for (owner,) in owners.fetchall()]
    return {name_of(table): table for table in found if table}


def boards(channel):
    """The messages that show a table and still have their buttons."""
    return [message for message in channel.messages if is_board(message.components)]


def is_board(components):
    return any(isinstance(press, BoardPress) for press in presses_of(components))


def is_frame(components):
    """Whether it shows the dealer's turn, in which the moves are there and nothing is lit."""
    lit = (not each.get("disabled") for row in components for each in row["components"])
    return not any(lit) and step_of(components) is not None


def is_result(components):
    """Whether it shows a round that was paid or called off."""
    return any(isinstance(press, Review) for press in presses_of(components))


def is_podium(components):
    return any(isinstance(press, RoundByRound) for press in presses_of(components))


def is_recap(components):
    return [type(press) for press in presses_of(components)] == [Join]


def has_ended(components):
    return is_result(components) or is_podium(components) or is_recap(components)


def is_keepsake(message):
    """Whether it is an old result or summary that has been left in the channel without buttons."""
    return has_ended(message.last_components) and not (message.components or "<t:" in message.text)


def is_solo(message):
    return _title(message).endswith("· solo")


def is_of_a_tournament(embed):
    """Whether it shows a tournament's standings, its podium or an entrant's private board."""
    return (embed or {}).get("title", "").startswith("Tournament")


def is_standings(message):
    return presses_of(message.components) == [EnterTournament()]


def is_tournament_podium(message):
    return is_of_a_tournament(message.embed) and message.embed["description"].startswith("🏆")


def prizes_paid(db, player):
    query = "SELECT amount FROM ledger WHERE user = ? AND reason = 'prize' ORDER BY id"
    return [amount for (amount,) in db.execute(query, (player.id,))]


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
    """Returns a name that tells a podium or a recap from the round whose number it shares."""
    kind = {Podium: " (podium)", Recap: " (recap)"}.get(type(table.phase), "")
    return f"{table.number}{kind}"


def name_of_board(message):
    buttons = message.components
    kind = " (podium)" if is_podium(buttons) else " (recap)" if is_recap(buttons) else ""
    return f"{number_of(message)}{kind}"


def lags(db, channel, *, may_be_untidy=False):
    """Empty if each round has one board, each table's shows it as stored, and the rest are tidied.

    A kill or a failed call can leave an old result until the next one. `may_be_untidy` allows
    that, as long as the store still lists the message.
    """
    current, shown = all_stored(db, channel), boards(channel)
    rows = {row.table_id: (row, posts) for row, posts in load_all(db)}
    numbers = Counter(map(name_of_board, shown))
    found = [f"round {number} has {n} boards" for number, n in numbers.items() if n > 1]
    for number, table in current.items():
        if number not in numbers:
            found.append(f"round {number} has no board")
        elif number != [name_of_board(m) for m in shown if _may_be_of(db, table, m)][-1]:
            found.append(f"round {number} has an older board below it")
        found += [
            f"round {name_of_board(message)} is not tidied"
            for message in _untidied(db, table, shown)
            if not (may_be_untidy and _is_listed(db, table, message))
        ]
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
    standings = [message for message in channel.messages if is_standings(message)]
    house = stored(db, channel, tables.HOUSE)
    found += _lags_of_standings(house, standings)
    known = {message.id for message in shown + standings}
    active = {table.id for table in (*current.values(), house) if table and table.active}
    for row, posts in rows.values():
        owner = tables.find(db, row.table_id)
        if owner is None or owner.channel != channel.id:
            continue
        if owner.id not in active or row.pending_deletes:
            found.append(f"round {owner.number} still has messages to see to")
        elif posts or row.message not in known:
            found.append(f"round {owner.number} is not sure of its board")
    if others := [message for message in channel.messages if _is_stray(message)]:
        found.append(f"messages were left over: {others}")
    return [f"{channel.name}: {lag}" for lag in found]


def _lags_of_standings(table, shown):
    """A tournament has one message with `Play` until it ends, and then none."""
    right = [_timeless(_words(table, False))] if table and table.active else []
    texts = [_timeless(message.text) for message in shown]
    return [] if texts == right else [f"the standings are behind: {texts}, not {right}"]


def _is_stray(message):
    if is_of_a_tournament(message.embed):
        return False
    return not (message.player or is_board(message.components) or is_keepsake(message))


def _untidied(db, table, shown):
    """The results that still have buttons, above the last that the table's place has shown.

    A podium keeps its buttons for good.
    """
    ended = [m for m in shown if has_ended(m.components) and _may_be_of(db, table, m)]
    return [message for message in ended[:-1] if not is_podium(message.components)]


def _is_listed(db, table, message):
    rows = shown_results.above(db, table.channel, table.mode.owner, message.id + 1)
    return message.id in {row.message for row in rows}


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
