"""Names, cards and numbers as Discord should show them."""

import math
import unicodedata
from collections.abc import Iterable, Sequence

from bot.casino.players import Player
from bot.game import DECK, Card, Move, Suit
from bot.language import BUTTON_, Language
from bot.render.board.view import Total

LONGEST_NAME = 32
MOST_NAMES = 10
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
MOVES = {
    # Translators: A move: take a card. Hit, Stand, Double and Split share one row of a phone, so
    # the four should have no more than about 22 letters together.
    Move.HIT: BUTTON_("Hit"),
    Move.STAND: BUTTON_("Stand"),
    Move.DOUBLE: BUTTON_("Double"),
    Move.SPLIT: BUTTON_("Split"),
    Move.SURRENDER: BUTTON_("Surrender"),
    Move.INSURE: BUTTON_("Insure"),
    Move.NO_INSURANCE: BUTTON_("No insurance"),
}
_SUITS = {Suit.SPADES: "♠", Suit.HEARTS: "♥", Suit.DIAMONDS: "♦", Suit.CLUBS: "♣"}
# The variation selector stops a suit from becoming an emoji. As emoji, ♠ and ♣ are hard to see on
# the dark theme.
_CARDS = [f"{card.rank}{_SUITS[card.suit]}\N{VARIATION SELECTOR-15}" for card in DECK]
_ESCAPES = str.maketrans(
    {char: "\\" + char for char in "\\*_~`|<>#-+[]():./"}
    # A backslash doesn't disable @everyone, so a zero-width space breaks it up. Arrows are removed
    # because the board uses them to mark whose turn it is.
    | {"@": "@\N{ZERO WIDTH SPACE}", "▶": "", "◀": "", "↳": ""}
)
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\N{ZERO WIDTH JOINER}\N{VARIATION SELECTOR-16} "


def plain(text: str) -> str:
    """Escapes a user's text, so that it can't format, link, mention, or break or reorder a line."""
    if not text.isprintable():
        spaced = " ".join(text.split())
        text = "".join(c for c in spaced if c.isprintable() or c == "\N{ZERO WIDTH JOINER}")
    escaped = text.translate(_ESCAPES).strip()
    if not escaped.strip(_BLANKS):
        return ""
    if not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text):
        return f"\N{LEFT-TO-RIGHT MARK}{escaped}\N{LEFT-TO-RIGHT MARK}"
    return escaped


def name(tr: Language, player: Player) -> str:
    own = plain(player.name[:LONGEST_NAME]) or plain(player.username[:LONGEST_NAME])
    # Translators: In place of the name of a player who has deleted their data.
    return own or tr("Someone")


def bold(tr: Language, player: Player) -> str:
    return f"**{name(tr, player)}**"


def names(tr: Language, players: Sequence[Player], *, bold: bool = False) -> str:
    written = [f"**{name(tr, p)}**" if bold else name(tr, p) for p in players[:MOST_NAMES]]
    if more := len(players[MOST_NAMES:]):
        # Translators: The end of a list of names: "Alice, Bob and 3 more".
        written.append(tr.plural("{n} more", "{n} more", more))
    return listed(tr, written)


def move(tr: Language, made: Move) -> str:
    return tr.button(MOVES[made])


def dotted(facts: Iterable[str]) -> str:
    return " · ".join(filter(None, facts))


def rank(place: int) -> str:
    return _MEDALS.get(place, f"`#{place}`")


def net(tr: Language, chips: int) -> str:
    # Translators: A tie, in place of the chips won or lost.
    return signed(tr, chips) if chips else tr("push")


def listed(tr: Language, items: Sequence[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    return tr("{others} and {last}", others=", ".join(items[:-1]), last=items[-1])


def cards(hand: Iterable[Card]) -> str:
    return " ".join([f"`{_CARDS[card.index]}`" for card in hand])


def cards_compact(hand: Iterable[Card]) -> str:
    return f"`{' '.join([_CARDS[card.index] for card in hand])}`"


def total(tr: Language, worth: Total) -> str:
    if worth.natural:
        # Translators: In place of a hand's total.
        return tr("blackjack")
    # Translators: A hand's total, when an ace in it counts 11.
    return tr("soft {points}", points=worth.points) if worth.soft else str(worth.points)


def against(tr: Language, hand: Sequence[Card], upcard: Card) -> str:
    # Translators: {upcard} is the dealer's, such as 9♣.
    versus = tr("{total} against {upcard}", total=total(tr, Total.of(hand)), upcard=cards([upcard]))
    return f"{cards(hand)} · {versus}"


def luck(tr: Language, word: str) -> str:
    # Translators: A word that a player has typed to change the deal.
    return tr("luck “{word}”", word=text) if (text := plain(word)) else ""


def signed(tr: Language, number: float, places: int = 0) -> str:
    if not (size := abs(round(number, places))):
        return "0"
    return "+−"[number < 0] + (tr.decimal(size, places) if places else tr.number(int(size)))


def countdown(moment: float) -> str:
    """Returns a timestamp that Discord shows as "in 28 seconds", and keeps counting down."""
    # Round down, so that the countdown never promises time that a player doesn't have.
    return f"<t:{math.floor(moment)}:R>"


def date(moment: float) -> str:
    """Returns a timestamp that Discord shows in each reader's time zone and language."""
    return f"<t:{math.ceil(moment)}:f>"
