"""The rules of blackjack, as immutable values. No I/O, clock or chance of its own."""

from bot.game.cards import DECK, Card, Rank, Suit
from bot.game.hand import Hand, Move, legal_moves
from bot.game.payouts import Outcome
from bot.game.round import (
    MAX_SEATS,
    Action,
    IllegalMove,
    MoveError,
    OutOfTurn,
    Phase,
    Round,
    RoundOver,
    Seat,
)
from bot.game.rules import Rules
from bot.game.scoring import Score, score
from bot.game.shoe import Shoe

__all__ = [
    "DECK",
    "MAX_SEATS",
    "Action",
    "Card",
    "Hand",
    "IllegalMove",
    "Move",
    "MoveError",
    "OutOfTurn",
    "Outcome",
    "Phase",
    "Rank",
    "Round",
    "RoundOver",
    "Rules",
    "Score",
    "Seat",
    "Shoe",
    "Suit",
    "legal_moves",
    "score",
]
