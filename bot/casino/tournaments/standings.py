"""A tournament's public table, and bringing its standings up to date."""

from dataclasses import replace
from typing import NamedTuple

from bot.casino.players import Player
from bot.casino.session import Session
from bot.casino.table import storage, transitions
from bot.casino.table.entrants_tables import ScoresChanged
from bot.casino.table.model import Table
from bot.casino.table.modes.tournament import Placed, StandingsMode
from bot.match import tournament
from bot.store import entries
from bot.store.tables import HOUSE

TOP = 10


class Tournament(NamedTuple):
    table: Table
    mode: StandingsMode

    @property
    def key(self) -> entries.Key:
        return entries.Key(self.table.guild, self.table.number)

    def is_open(self, now: float) -> bool:
        return self.mode.has_opened and now < self.mode.window.closes_at


def find(s: Session, channel: int) -> Tournament | None:
    """Returns the channel's tournament, which may be a repeat that has yet to open."""
    return at_table(storage.load(s, channel, HOUSE))


def at_table(table: Table | None) -> Tournament | None:
    if table and table.active and isinstance(table.mode, StandingsMode):
        return Tournament(table, table.mode)
    return None


def places(scores: list[entries.Score]) -> list[Placed]:
    ranks = tournament.ranks([each.score for each in scores])
    return [
        Placed(rank, Player(user, name, username), score, hands_left)
        for rank, (user, name, username, score, hands_left) in zip(ranks, scores, strict=True)
    ]


def refresh(s: Session, channel: int) -> None:
    if (found := find(s, channel)) is None:
        return
    top = tuple(places(entries.top(s.db, found.key, s.now, TOP)))
    mode = replace(found.mode, entrants=entries.count(s.db, found.key, s.now), top=top)
    if mode != found.mode:
        transitions.advance(s, found.table, replace(found.table, mode=mode))


def refresh_server(s: Session, guild: int) -> None:
    """Has the standings of all the server's tournaments redrawn within a few seconds.

    Call this when a player must leave the standings, or may come back to them.
    """
    for found in filter(None, map(at_table, storage.load_active(s, guild))):
        s.emit(ScoresChanged(found.table.channel))
