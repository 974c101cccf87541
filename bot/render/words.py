"""Names, cards and numbers as Discord should show them."""

import math
import unicodedata
from collections.abc import Iterable, Sequence

from bot.casino.people import Player
from bot.game import DECK, Card, Move, Rules, Suit
from bot.render.view import Total

LONGEST_NAME = 32
MOST_NAMES = 10
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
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
# The selector asks for the text form: an emoji font draws ♠ and ♣ dark on the dark theme.
_CARDS = [f"{card.rank}{_SUITS[card.suit]}\N{VARIATION SELECTOR-15}" for card in DECK]
_ESCAPES = str.maketrans(
    {char: "\\" + char for char in "\\*_~`|<>#-+[]():./"}
    # An escaped @everyone is still one, and the arrows mark whose turn it is.
    | {"@": "@\N{ZERO WIDTH SPACE}", "▶": "", "◀": "", "↳": ""}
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
        return f"\N{LEFT-TO-RIGHT MARK}{escaped}\N{LEFT-TO-RIGHT MARK}"
    return escaped


def name(player: Player) -> str:
    return plain(player.name[:LONGEST_NAME]) or plain(player.username[:LONGEST_NAME]) or "Someone"


def bold(player: Player) -> str:
    return f"**{name(player)}**"


def names(players: Sequence[Player], *, bold: bool = False) -> str:
    written = [f"**{name(p)}**" if bold else name(p) for p in players[:MOST_NAMES]]
    more = len(players[MOST_NAMES:])
    return listed([*written, f"{more:,} more"] if more else written)


def dotted(facts: Iterable[str]) -> str:
    return " · ".join(filter(None, facts))


def rank(place: int) -> str:
    return _MEDALS.get(place, f"`#{place}`")


def net(chips: int) -> str:
    return signed(chips) if chips else "push"


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def cards(hand: Iterable[Card]) -> str:
    return " ".join([f"`{_CARDS[card.index]}`" for card in hand])


def cards_in_one(hand: Iterable[Card]) -> str:
    return f"`{' '.join([_CARDS[card.index] for card in hand])}`"


def total(worth: Total) -> str:
    if worth.natural:
        return "blackjack"
    return f"soft {worth.points}" if worth.soft else str(worth.points)


def against(hand: Sequence[Card], upcard: Card) -> str:
    return f"{cards(hand)} · {total(Total.of(hand))} against {cards([upcard])}"


def main_rules(rules: Rules) -> list[str]:
    return [
        rule(name, getattr(rules, name)) for name in ("decks", "hits_soft_17", "blackjack_pays")
    ]


def rule(setting: str, value: bool | int | str) -> str:
    match setting, value:
        case "decks" | "seats", int():
            return count(value, "deck" if setting == "decks" else "seat")
        case "hits_soft_17", _:
            return f"dealer {'hits' if value else 'stands on'} soft 17"
        case "double_after_split", _:
            return f"{'' if value else 'no '}double after a split"
        case "surrender", _:
            return "late surrender" if value else "no surrender"
        case "min_bet" | "max_bet", _:
            return f"bets {'from' if setting == 'min_bet' else 'up to'} {value:,}"
        case "turn_seconds", int():
            return f"{duration(value)} a move"
    return f"blackjack pays {value}"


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


def date(moment: float) -> str:
    """Each reader's Discord draws this in their own time zone and language."""
    return f"<t:{math.ceil(moment)}:f>"
