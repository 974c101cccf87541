"""What the calls, the ledger and the channels say of tables that were left to run out."""

import asyncio
import sqlite3
import time
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import dataclass

from tests.support.board_checks import is_keepsake
from tools.benchmark.report import Row
from tools.benchmark.turns import (
    DEALER,
    RESULT,
    embed_of,
    first_shown,
    read_board,
    time_turns,
    turn_in,
    turns_played,
)

QUIET_WHEN_TIDY, QUIET_WHEN_UNTIDY = 0.5, 15


@dataclass
class Aftermath:
    tables: int
    turn_seconds: int
    restarted: bool
    rate_limited: int
    turns: list
    all_drawn: float
    all_results: float
    """Both in seconds from the first deal, or from the new process's start."""
    frames: int
    routes: Counter
    left_over: int

    @property
    def cut_short(self):
        return sum(turn.cut_short(self.turn_seconds) for turn in self.turns)

    @property
    def never_shown(self):
        return sum(turn.seconds is None for turn in self.turns)

    @property
    def late_countdowns(self):
        return sum(turn.late_countdowns for turn in self.turns)

    def rows(self):
        what = "A restart with " if self.restarted else ""
        lengths = [turn.seconds for turn in self.turns if turn.seconds is not None]
        routes = ", ".join(f"{route} {count:,}" for route, count in self.routes.most_common())
        redrawn = Row("… until every board was redrawn", f"{self.all_drawn:.1f} s")
        return [
            Row(
                f"{what}{self.tables:,} idle tables, {self.turn_seconds} s turns: replies of 429",
                f"{self.rate_limited:,}",
            ),
            Row(f"… turns cut short, of {len(self.turns):,}", f"{self.cut_short:,}"),
            Row("… turns timed out and never shown", f"{self.never_shown:,}"),
            Row("… boards with a countdown past the turn's end", f"{self.late_countdowns:,}"),
            Row("… the shortest turn shown", f"{min(lengths):.2f} s" if lengths else "none"),
            *([redrawn] if self.restarted else []),
            Row("… until every result was shown", f"{self.all_results:.1f} s"),
            Row("… frames of the dealer's turn shown", f"{self.frames:,}"),
            Row("… calls by route", routes),
            Row(
                "… old results, doubled boards and other messages left over", f"{self.left_over:,}"
            ),
        ]


def examine(bot, parties, turn_seconds, began, *, restarted):
    """`began` is by `perf_counter`, as the calls' times are."""
    clock_offset = time.time() - time.perf_counter()
    since, paid = began + clock_offset, _last_payouts(bot.database)
    boards = _last_rounds_boards(bot.discord.calls, parties, clock_offset)
    calls = [call for call in bot.discord.calls if call.at >= began]
    turns, drawn, results = [], [], []
    for party in parties:
        own, order = boards[party.channel], turns_played(party.board.embed)
        turns += time_turns(order, own, paid[party.channel.guild.id], since)
        drawn.append(first_shown(own, since))
        results.append(first_shown([board for board in own if board.turn == RESULT], since))
    return Aftermath(
        tables=len(parties),
        turn_seconds=turn_seconds,
        restarted=restarted,
        rate_limited=bot.discord.rate_limited,
        turns=turns,
        all_drawn=max(drawn) - since,
        all_results=max(results) - since,
        frames=frames_shown(calls),
        routes=Counter(call.route for call in calls),
        left_over=left_over(parties),
    )


def frames_shown(calls):
    return sum(turn_in(call) == DEALER for call in calls if call.channel and call.applied)


def left_over(parties):
    """All of the bot's messages but one board a table, and the results that it keeps."""
    messages = [message for party in parties for message in party.channel.messages]
    return sum(not (m.player or is_keepsake(m)) for m in messages) - len(parties)


async def wait_until_quiet(discord, parties):
    """While messages are left over, this allows for the bot's waits before it tries again."""

    def seconds_left():
        quiet_for = time.perf_counter() - discord.calls[-1].at
        # Counting holds up the driver. The bot's calls would then arrive bunched, and get a 429.
        is_untidy = quiet_for >= QUIET_WHEN_TIDY and left_over(parties)
        return (QUIET_WHEN_UNTIDY if is_untidy else QUIET_WHEN_TIDY) - quiet_for

    while (wait := seconds_left()) > 0:
        await asyncio.sleep(min(wait, QUIET_WHEN_TIDY))


def _last_rounds_boards(calls, parties, clock_offset):
    titles = {party.channel: party.board.embed["title"] for party in parties}
    boards = defaultdict(list)
    for call in calls:
        if call.channel in titles and embed_of(call).get("title") == titles[call.channel]:
            boards[call.channel].append(read_board(call, clock_offset))
    return boards


def _last_payouts(database):
    query = "SELECT guild, max(at) FROM ledger WHERE reason = 'payout' GROUP BY guild"
    with closing(sqlite3.connect(database)) as db:
        return dict(db.execute(query))
