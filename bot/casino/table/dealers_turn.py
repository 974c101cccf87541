"""The dealer's turn, which a board shows card by card after the round has been paid."""

from dataclasses import dataclass

from bot.casino.events import Event
from bot.casino.table.model import Table
from bot.game import payouts
from bot.game.scoring import is_natural

SECONDS_A_FRAME = 1


@dataclass(frozen=True, slots=True)
class Frame:
    """One moment of the dealer's turn."""

    table: Table
    """The table after its last move and before its payout, so it holds no result to give away."""
    face_up: int
    """How many of the dealer's cards are shown."""


@dataclass(frozen=True, slots=True)
class DealerPlayed(Event):
    """This event is never stored, so after a restart the board goes straight to the result."""

    table_id: int
    frames: tuple[Frame, ...]


def frames_of(table: Table) -> tuple[Frame, ...]:
    """Returns a frame for the hole card and for each draw, or none if no hand waits for them."""
    if not (table.dealt and table.settings.reveal and table.mode.shows_dealers_turn):
        return ()
    round_ = table.dealt.round
    hands = (hand for seat in round_.seats for hand in seat.hands)
    if not (is_natural(round_.dealer) or any(map(payouts.depends_on_dealer, hands))):
        return ()
    return tuple(Frame(table, face_up) for face_up in range(2, len(round_.dealer) + 1))
