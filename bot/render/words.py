"""Names, cards and numbers as Discord should show them."""

import math
import unicodedata
from collections.abc import Iterable, Sequence

from bot.casino.table import Player
from bot.game import Card, Move, Rules, Suit
from bot.render.view import Total

LONGEST_NAME = 32
MOVES = {
    Move.HIT: "Hit",
    Move.STAND: "Stand",
    Move.DOUBLE: "Double",
    Move.SPLIT: "Split",
    Move.SURRENDER: "Surrender",
    Move.INSURE: "Insure",
    Move.NO_INSURANCE: "No insurance",
}
_SUITS = {Suit.SPADES: "♠", Suit.HEARTS: "♥", Suit.DIAMONDS: "♦", Suit.CLUBS: "♣"}
_ESCAPES = str.maketrans(
    {char: "\\" + char for char in "\\*_~`|<>#-+[]():./"}
    # An escaped @everyone is still one, and the arrows mark whose turn it is.
    | {"@": "@\N{ZERO WIDTH SPACE}", "▶": "", "◀": ""}
)
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\N{ZERO WIDTH JOINER}\N{VARIATION SELECTOR-16} "


def plain(text: str) -> str:
    """A user's text on one line, unable to format, link, mention or reorder what is around it."""
    if not text.isprintable():
        spaced = " ".join(text.split())
        text = "".join(c for c in spaced if c.isprintable() or c == "\N{ZERO WIDTH JOINER}")
    escaped = text.translate(_ESCAPES).strip()
    if not escaped.strip(_BLANKS):
        return ""
    if not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text):
        return escaped + "\N{LEFT-TO-RIGHT MARK}"
    return escaped


def name(player: Player) -> str:
    return plain(player.name[:LONGEST_NAME]) or plain(player.username[:LONGEST_NAME]) or "Someone"


def bold(player: Player) -> str:
    return f"**{name(player)}**"


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def cards(hand: Iterable[Card]) -> str:
    """As inline code: a plain ♠ or ♣ becomes an emoji that vanishes on the dark theme."""
    return " ".join([f"`{card.rank}{_SUITS[card.suit]}`" for card in hand])


def total(worth: Total) -> str:
    if worth.natural:
        return "blackjack"
    return f"soft {worth.points}" if worth.soft else str(worth.points)


def against(hand: Sequence[Card], upcard: Card) -> str:
    return f"{cards(hand)} · {total(Total.of(hand))} against {cards([upcard])}"


def main_rules(rules: Rules) -> list[str]:
    return [
        count(rules.decks, "deck"),
        f"dealer {'hits' if rules.hits_soft_17 else 'stands on'} soft 17",
        f"blackjack pays {rules.blackjack_pays}",
    ]


def count(number: int, thing: str, things: str = "") -> str:
    return f"{number:,} {thing if number == 1 else things or thing + 's'}"


def chips(number: int) -> str:
    return count(number, "chip")


def signed(number: float, places: int = 0) -> str:
    rounded = round(number, places)
    return f"{rounded:+,.{places}f}".replace("-", "−") if rounded else "0"


def duration(seconds: int) -> str:
    for unit, size in (("hour", 3600), ("minute", 60)):
        if seconds % size == 0:
            return count(seconds // size, unit)
    return count(seconds, "second")


def countdown(moment: float) -> str:
    """Each reader's Discord draws this as "in 28 seconds", and keeps it running."""
    # Rounded down, so that it never promises time that a player doesn't have.
    return f"<t:{math.floor(moment)}:R>"
