"""Names, cards and numbers as Discord should show them."""

import math
from collections.abc import Iterable, Sequence

from bot.casino.players import Player
from bot.game import DECK, Card, Move, Suit
from bot.language import BUTTON_, Language, characters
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
# The board uses these arrows to mark whose turn it is, so a name may not have them.
_WITHOUT_ARROWS = str.maketrans("", "", "▶◀↳")
_ESCAPES = str.maketrans(
    {char: "\\" + char for char in "\\*_~`|<>#-+[]():./"}
    # A backslash doesn't disable @everyone, so a zero-width space breaks it up.
    | {"@": "@\N{ZERO WIDTH SPACE}"}
)


def plain(text: str) -> str:
    """Escapes a user's text, so that it can't format, link, mention, or break or reorder a line."""
    return _escaped(_cleaned(text))


def unescaped_name(player: Player) -> str:
    """Returns the display name or, if that has nothing to see, the username. It may be empty."""
    return _cleaned(player.name[:LONGEST_NAME]) or _cleaned(player.username[:LONGEST_NAME])


def _cleaned(text: str) -> str:
    """Removes what could break a line or pose as the turn. Returns "" if nothing is left to see."""
    if text.isascii() and text.isprintable():
        return text.strip()
    text = characters.without_controls(text).translate(_WITHOUT_ARROWS).strip()
    return "" if characters.is_blank(text) else text


def _escaped(text: str) -> str:
    escaped = text.translate(_ESCAPES)
    if not text.isascii() and characters.has_right_to_left(text):
        return f"\N{LEFT-TO-RIGHT MARK}{escaped}\N{LEFT-TO-RIGHT MARK}"
    return escaped


def name(tr: Language, player: Player) -> str:
    # Translators: In place of the name of a player who has deleted their data.
    return _escaped(unescaped_name(player)) or tr("Someone")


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
