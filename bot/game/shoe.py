"""The shoe and its seeded draw. docs/fairness.md gives the algorithm and what it proves."""

import hashlib
import hmac
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from bot.game.cards import DECK, Card

SEED_BYTES = 32
SEAL_DIGITS = 32
MAX_LUCK = 64
_NAMES = [str(card) for card in DECK]


def full_shoe(decks: int) -> tuple[Card, ...]:
    return tuple([card for card in DECK for _ in range(decks)])


def due_for_shuffle(cards_left: int, decks: int) -> bool:
    return cards_left * 4 <= decks * len(DECK)


@dataclass(frozen=True)
class Shoe:
    """One round's shoe: the cards that it starts with, and the seed that picks among them."""

    decks: int
    seed: bytes
    start: tuple[Card, ...]
    cards: tuple[Card, ...]
    """What is still undealt."""
    luck: tuple[str, ...] = ()
    drawn: tuple[Card, ...] = ()

    @classmethod
    def holding(cls, cards: tuple[Card, ...], decks: int, seed: bytes) -> Self:
        return cls(decks, seed, cards, cards)

    @classmethod
    def fresh(cls, decks: int, seed: bytes) -> Self:
        return cls.holding(full_shoe(decks), decks, seed)

    @cached_property
    def commitment(self) -> str:
        text = " ".join([_NAMES[card.index] for card in self.start])
        return hashlib.sha256(self.seed + text.encode()).hexdigest()

    @property
    def seal(self) -> str:
        return self.commitment[:SEAL_DIGITS]

    @property
    def is_full(self) -> bool:
        return len(self.cards) == self.decks * len(DECK)

    def draw(self) -> tuple[Card, "Shoe"]:
        shoe = self.after_drawing(1)
        return shoe.drawn[-1], shoe

    def after_drawing(self, count: int) -> "Shoe":
        cards, drawn = list(self.cards), self.drawn
        for n in range(len(drawn), len(drawn) + count):
            cards = cards or self._refill(drawn)
            digest = hmac.digest(self.seed, "\n".join([str(n), *self.luck]).encode(), "sha256")
            drawn += (cards.pop(int.from_bytes(digest, "big") % len(cards)),)
        return Shoe(self.decks, self.seed, self.start, tuple(cards), self.luck, drawn)

    def next_round(self, seed: bytes) -> "Shoe":
        """Carry on with what is left, or reshuffle if that is a quarter or less."""
        if due_for_shuffle(len(self.start) - len(self.drawn), self.decks):
            return Shoe.fresh(self.decks, seed)
        return Shoe.holding(self.cards, self.decks, seed)

    def _refill(self, on_table: tuple[Card, ...]) -> list[Card]:
        """The discards of earlier rounds; once those are on the table too, a new deck."""
        discards = Counter(full_shoe(self.decks)) - Counter(on_table)
        return list(discards.elements()) or list(DECK)
