"""Who is at a table: a player, their seat in a round, and what is left of it in the next."""

from enum import StrEnum
from typing import NamedTuple

from bot.game import Move


class Player(NamedTuple):
    id: int
    name: str
    username: str


NOBODY = Player(0, "", "")
"""In the place of a player who asked to be forgotten."""


class Visit(NamedTuple):
    """Who is asking, and where."""

    guild: int
    channel: int
    player: Player


class Away(StrEnum):
    LEFT = "left"
    TIMED_OUT = "timed out"
    UNSHOWN = "unshown"
    """The board couldn't be shown for too long."""
    ASLEEP = "asleep"
    """Ran out of time in an earlier round of a match."""


class Sitter(NamedTuple):
    player: Player
    bet: int
    luck: str = ""
    away: Away | None = None
    """The table stands on the hands of someone who is away."""
    hinted: bool = False
    """Has had a hint for the decision in front of them."""
    balance: int | None = None
    """All their chips after the payout, those on any table included."""
    can_pay: bool = True
    """Has the chips for every move that is open to them, as of their turn."""
    early: Move | None = None
    """To be played when their turn comes."""
    next_bet: int | None = None
    kept: bool = False
    """Wants to be dealt into the next round without asking."""
    leaving: bool = False
    """Plays this round out, and is not to be waited for after it."""
    automatic: bool = False
    """Is here by a kept seat, and has pressed nothing for this round."""
    from_line: bool = False
    in_a_row: int = 0
    rounds: int = 0
    """Played since they came, with any that they sat out in line in between."""


class Past(NamedTuple):
    """A seat of the last round."""

    player: Player
    bet: int
    """What they expect to bet next."""
    net: int
    in_a_row: int
    rounds: int
    acted: bool = False
    """They asked for that round or moved in it, so they were at the table."""
