"""The ways in which the casino says no. A refusal rolls its transaction back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.game import Move

if TYPE_CHECKING:
    from bot.casino.table import Table


class Refusal(Exception):
    pass


class NoRound(Refusal):
    pass


class NotSeated(Refusal):
    pass


class NotDealt(Refusal):
    pass


class AlreadyIn(Refusal):
    pass


class OldResult(Refusal):
    """The player has played since the result whose button was pressed."""


class BadLuck(Refusal):
    pass


class HintsOff(Refusal):
    pass


class DailyOff(Refusal):
    pass


class ChipsStaked(Refusal):
    pass


class NotInRound(Refusal):
    pass


class Expired(Refusal):
    """A confirmation that was used already, or left too long."""


@dataclass
class WaitingForSeat(Refusal):
    place: int


@dataclass
class Outdated(Refusal):
    """The table has moved on since the player saw it. None if that round is gone."""

    table: Table | None


@dataclass
class NotYourTurn(Refusal):
    table: Table
    seat: int


@dataclass
class NotAllowed(Refusal):
    move: Move
    legal: tuple[Move, ...]


@dataclass
class CannotPay(Refusal):
    move: Move
    cost: int
    balance: int


@dataclass
class BadBet(Refusal):
    """`amount` is None if the text was no bet at all."""

    amount: int | None
    low: int
    high: int
    chips: int
    ambiguous: bool = False


@dataclass
class BadSetting(Refusal):
    problem: str


@dataclass
class DailyClaimed(Refusal):
    next_at: float


@dataclass
class NoRecord(Refusal):
    """No finished round has that number; with None, the player has finished none."""

    number: int | None
