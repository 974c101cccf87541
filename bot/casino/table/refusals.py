"""The refusals that carry a table, so that the reply can say how things stand there."""

from dataclasses import dataclass

from bot.casino.refusals import NotSeated, Refusal
from bot.casino.table.dealt_round import DealtRound
from bot.casino.table.model import Table


@dataclass
class Outdated(Refusal):
    """The table has moved on since `user` saw it. `table` is None if that round is gone."""

    table: Table | None
    user: int


@dataclass
class NotYourTurn(Refusal):
    table: Table
    dealt: DealtRound
    seat: int


def for_outsider(table: Table | None, user: int) -> Refusal:
    """Returns the refusal for a user who has no place at the table."""
    return table.mode.refusal_for_outsider(table, user) if table else NotSeated()
