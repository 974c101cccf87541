"""The deal as docs/fairness.md tells it. To be a second opinion, it imports nothing from `bot`."""

import hashlib
import hmac

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
DECK = [rank + suit for suit in "SHDC" for rank in RANKS]


def commitment(seed, shoe):
    return hashlib.sha256(bytes.fromhex(seed) + " ".join(shoe).encode("ascii")).hexdigest()


def digest(seed, luck, n):
    message = "\n".join([str(n), *luck]).encode("utf-8")
    return hmac.new(bytes.fromhex(seed), message, hashlib.sha256).hexdigest()


def draw(seed, luck, shoe, decks, count):
    left, drawn = list(shoe), []
    for n in range(count):
        if not left:
            left = [card for card in DECK for _ in range(decks - drawn.count(card))]
        if not left:
            left = list(DECK)
        drawn.append(left.pop(int(digest(seed, luck, n), 16) % len(left)))
    return drawn


def next_shoe(shoe, drawn, decks):
    if len(shoe) - len(drawn) <= 13 * decks:
        return [card for card in DECK for _ in range(decks)]
    return [card for card in DECK for _ in range(shoe.count(card) - drawn.count(card))]
