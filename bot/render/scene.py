"""What the picture shows. It holds nothing that players may not see."""

from dataclasses import dataclass

from bot.game import Card, Outcome


@dataclass(frozen=True, slots=True)
class HandScene:
    cards: tuple[Card, ...]
    """Empty in the lobby; one card while a split hand waits for its second."""
    total: str
    """`17`, `soft 19`, `blackjack`, or empty in the lobby."""
    stake: int
    in_play: bool = False
    outcome: Outcome | None = None
    """Known early for a bust or a surrender."""
    net: int | None = None
    """Chips won or lost, once the round is over."""


@dataclass(frozen=True, slots=True)
class SeatScene:
    name: str
    username: str
    hands: tuple[HandScene, ...]
    to_act: bool = False
    insurance: int = 0
    insurance_net: int | None = None
    """Chips won or lost on insurance, once the round is over."""


@dataclass(frozen=True, slots=True)
class Scene:
    dealer: tuple[Card | None, ...]
    """None is the hole card, face down. Empty in the lobby."""
    dealer_total: str
    """Empty until the hole card is turned; then `19`, `blackjack` or `bust 24`."""
    seats: tuple[SeatScene, ...]
    banner: str
    """A few words for the moment: `Place your bets`, `Insurance?`, or empty."""
    motto: str
    """What is printed on the felt: `Blackjack pays 3:2`."""
