"""Ending an evening when its table has gone quiet, with a recap if friends have played enough."""

from collections import Counter
from itertools import accumulate
from math import ceil

from bot.casino.players import Player
from bot.casino.session import Session
from bot.casino.table import storage, transitions
from bot.casino.table.countdown import stretched
from bot.casino.table.evening import Evening, Moment, Standing
from bot.casino.table.highlights import Feat
from bot.casino.table.model import Table
from bot.store import evenings
from bot.store.evenings import Row

QUIET_SECONDS = 180
FEWEST_ROUNDS = 5
"""An evening gets a recap only if this many of its rounds had at least two players."""
MOST_CHARTED_ROUNDS = 60


def quiet_seconds(table: Table) -> float:
    """Returns how long after this table's end the evening is over, if no other table opens."""
    return stretched(QUIET_SECONDS, table.settings.turn_seconds)


def tables_going_quiet(s: Session) -> list[Table]:
    """Returns the newest table of each channel that has an evening, unless that table is active."""
    newest = (storage.load(s, channel) for channel in evenings.channels(s.db))
    return [table for table in newest if table and not table.active]


def end_evening(s: Session, channel: int, last_table_id: int) -> None:
    """Run this `quiet_seconds` after a table has ended. It does nothing if another has opened."""
    last = storage.load(s, channel)
    if last is None or last.id != last_table_id:
        return
    results = evenings.results(s.db, channel)
    seats_by_round = Counter(result.round for result in results)
    if sum(seats > 1 for seats in seats_by_round.values()) >= FEWEST_ROUNDS:
        players = {user: Player(user, *names) for user, *names in evenings.names(s.db, channel)}
        transitions.open_recap(s, last, _sum_up(results, players))
    evenings.delete_channel(s.db, channel)


def _sum_up(results: list[Row], players: dict[int, Player]) -> Evening:
    rounds = results[-1].round
    charted = (*range(0, rounds, ceil(rounds / MOST_CHARTED_ROUNDS)), rounds)
    changes = {user: [0] * (rounds + 1) for user in players}
    for result in results:
        changes[result.user][result.round] = result.net
    standings = []
    for user, by_round in changes.items():
        nets = list(accumulate(by_round))
        standings.append(Standing(players[user], tuple(nets[n] for n in charted)))
    standings.sort(key=lambda standing: standing.net, reverse=True)
    return Evening(charted, tuple(standings), _best_moment(results, players))


def _best_moment(results: list[Row], players: dict[int, Player]) -> Moment | None:
    """Returns the most remarkable highlight or, if there was none, the biggest win.

    A new lead doesn't count, because it may have been lost since. Nor does a beaten 20.
    """
    feats = [
        (Feat(result.feat), result)
        for result in results
        if result.feat not in (None, Feat.NEW_LEADER, Feat.TWENTY_BEATEN)
    ]
    if feats:
        feat, best = min(feats, key=lambda each: (each[0].rank, -each[1].figure))
        return Moment(players[best.user], feat, best.figure)
    best = max(results, key=lambda result: result.net)
    return Moment(players[best.user], None, best.net) if best.net > 0 else None
