"""The refusals that carry a table, so that the answer can say how things stand."""

from dataclasses import dataclass

from bot.casino.refusals import Refusal
from bot.casino.table.model import Table


@dataclass
class Outdated(Refusal):
    """The table has moved on since `user` saw it. None if that round is gone."""

    table: Table | None
    user: int


@dataclass
class NotYourTurn(Refusal):
    table: Table
    seat: int
