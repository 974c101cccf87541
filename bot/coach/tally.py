"""Cards counted by value, as the odds depend on neither suit nor order."""

from collections.abc import Iterable

from bot.game import DECK, Card

Tally = tuple[int, ...]
"""How many aces, twos and so on, up to ten-value cards."""

ACE, TEN = 1, 10
VALUES = range(ACE, TEN + 1)
CARD_OF = {card.value: card for card in DECK}


def tally(cards: Iterable[Card]) -> Tally:
    values = [card.value for card in cards]
    return tuple([values.count(value) for value in VALUES])


def plus(held: Tally, value: int, count: int = 1) -> Tally:
    return (*held[: value - 1], held[value - 1] + count, *held[value:])


def cards_of(held: Tally) -> tuple[Card, ...]:
    """Cards that the game can score, standing in for all that have these values."""
    cards: tuple[Card, ...] = ()
    for value, count in zip(VALUES, held, strict=True):
        if count:
            cards += (CARD_OF[value],) * count
    return cards
