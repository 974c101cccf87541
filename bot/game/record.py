"""A finished round as plain JSON values, written and read. docs/fairness.md gives the format."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, fields
from typing import TypeVar

from bot.game.cards import DECK, Card
from bot.game.hand import Move
from bot.game.round import MAX_SEATS, Action, Round
from bot.game.rules import Rules
from bot.game.shoe import MAX_LUCK, SEAL_DIGITS, due_for_shuffle

FORMAT = 1
MAX_NUMBER = 2**63 - 1
MAX_ITEMS = 1000  # more cards than eight decks, or than 40 hands and the dealer can draw
_CARDS = {str(card): card for card in DECK}

T = TypeVar("T")


class MalformedRecord(ValueError):
    """Not something that `to_record` could have written. The message is one line of ASCII."""


@dataclass(frozen=True, slots=True)
class Record:
    """What a record claims. `bot.game.replay` finds out whether it is so."""

    round: int
    commitment: str
    seed: bytes
    luck: tuple[str, ...]
    shoe: tuple[Card, ...]
    drawn: tuple[Card, ...]
    rules: Rules
    bets: tuple[int, ...]
    moves: tuple[Action, ...]
    payouts: tuple[int, ...]


def to_record(round: Round, number: int) -> dict[str, object]:
    if not round.over:
        raise ValueError("the seed stays secret until the round is over")
    return {
        "format": FORMAT,
        "round": number,
        "commitment": round.shoe.commitment,
        "seed": round.shoe.seed.hex(),
        "luck": list(round.shoe.luck),
        "shoe": [str(card) for card in round.shoe.start],
        "drawn": [str(card) for card in round.shoe.drawn],
        "rules": asdict(round.rules),
        "bets": [seat.bet for seat in round.seats],
        "moves": [{"seat": seat + 1, "move": str(move)} for seat, move in round.actions],
        "payouts": [round.payout(seat) for seat in range(len(round.seats))],
    }


def fingerprint(round: Round, number: int) -> str:
    """Returns a hash of everything in the round's record, whatever the layout of its file."""
    text = json.dumps(to_record(round, number), sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()[:SEAL_DIGITS]


def read_record(data: object) -> Record:
    """Check the shape of decoded JSON, which may come from anyone."""
    # A later format may have other fields, so its number is the first thing to look at.
    if isinstance(data, dict) and _number(data.get("format"), "format") > FORMAT:
        raise MalformedRecord(f"format {data['format']} needs a newer blackjack-bot; upgrade it")
    given = _object(data, "the record", ["format", *(field.name for field in fields(Record))])
    record = Record(
        round=_number(given["round"], "round"),
        commitment=_hex(given["commitment"], "commitment").hex(),
        seed=_hex(given["seed"], "seed"),
        luck=_list(given["luck"], "luck", _luck),
        shoe=_list(given["shoe"], "shoe", _card),
        drawn=_list(given["drawn"], "drawn", _card),
        rules=_rules(given["rules"]),
        bets=_list(given["bets"], "bets", _number),
        moves=_list(given["moves"], "moves", _action),
        payouts=_list(given["payouts"], "payouts", lambda chips, at: _number(chips, at, least=0)),
    )
    _check_seats(record)
    _check_shoe(record.shoe, record.rules.decks)
    return record


def _check_seats(record: Record) -> None:
    seats = len(record.bets)
    if not 1 <= seats <= MAX_SEATS:
        raise MalformedRecord(f"bets must list 1 to {MAX_SEATS} seats")
    if len(record.payouts) != seats:
        raise MalformedRecord("payouts must have one entry for each bet")
    if len(record.luck) > seats:
        raise MalformedRecord("luck has more entries than there are seats")


def _check_shoe(shoe: Sequence[Card], decks: int) -> None:
    if list(shoe) != sorted(shoe, key=lambda card: card.index):
        raise MalformedRecord("shoe must be sorted by suit (S, H, D, C), then from ace to king")
    if due_for_shuffle(len(shoe), decks):
        raise MalformedRecord("shoe holds a quarter of its cards or less; no round starts so low")
    [(card, copies)] = Counter(shoe).most_common(1)
    if copies > decks:
        raise MalformedRecord(f"shoe holds {card} {copies} times, but rules.decks is {decks}")


def _object(value: object, where: str, keys: Sequence[str]) -> dict[str, object]:
    if not isinstance(value, dict):
        raise MalformedRecord(f"{where} must be a JSON object")
    if missing := [key for key in keys if key not in value]:
        raise MalformedRecord(f"{where} lacks {', '.join(missing)}")
    if unknown := [key for key in value if key not in keys]:
        raise MalformedRecord(f"{where} has an unknown field, {unknown[0]!a:.40}")
    return value


def _list(value: object, where: str, read: Callable[[object, str], T]) -> tuple[T, ...]:
    if not isinstance(value, list) or len(value) > MAX_ITEMS:
        raise MalformedRecord(f"{where} must be a list of at most {MAX_ITEMS} entries")
    return tuple(read(item, f"{where}[{n}]") for n, item in enumerate(value))


def _number(value: object, where: str, least: int = 1) -> int:
    if type(value) is not int or not least <= value <= MAX_NUMBER:  # a bool is an int too
        raise MalformedRecord(f"{where} must be a whole number from {least} to 2^63 - 1")
    return value


def _flag(value: object, where: str) -> bool:
    if not isinstance(value, bool):
        raise MalformedRecord(f"{where} must be true or false")
    return value


def _text(value: object, where: str) -> str:
    if not isinstance(value, str):
        raise MalformedRecord(f"{where} must be text")
    return value


def _hex(value: object, where: str) -> bytes:
    digits = _text(value, where)
    if not re.fullmatch("[0-9a-fA-F]{64}", digits):
        raise MalformedRecord(f"{where} must be 64 hex digits")
    return bytes.fromhex(digits)


def _luck(value: object, where: str) -> str:
    word = _text(value, where)
    # A newline would read as two players' words, and a lone surrogate has no UTF-8 to hash.
    if len(word) > MAX_LUCK or re.search(r"[\r\n\ud800-\udfff]", word):
        raise MalformedRecord(f"{where} must be one line of at most {MAX_LUCK} valid characters")
    return word


def _card(value: object, where: str) -> Card:
    # Stricter than `Card.parse`, because the commitment is to this very spelling.
    card = _CARDS.get(_text(value, where))
    if card is None:
        raise MalformedRecord(f"{where} must be a card, such as AS or 10H")
    return card


def _action(value: object, where: str) -> Action:
    given = _object(value, where, ["seat", "move"])
    move = _text(given["move"], f"{where}.move")
    if move not in list(Move):
        raise MalformedRecord(f"{where}.move must be one of {', '.join(Move)}")
    return Action(_number(given["seat"], f"{where}.seat") - 1, Move(move))


def _rules(value: object) -> Rules:
    flags = ["hits_soft_17", "double_after_split", "surrender"]
    given = _object(value, "rules", ["decks", "blackjack_pays", *flags])
    decks = _number(given["decks"], "rules.decks")
    pays = _text(given["blackjack_pays"], "rules.blackjack_pays")
    chosen = {flag: _flag(given[flag], f"rules.{flag}") for flag in flags}
    try:
        return Rules(decks=decks, blackjack_pays=pays, **chosen)
    except ValueError as error:
        raise MalformedRecord(f"rules.{error}") from None
