"""`blackjack-bot verify FILE`: replays a round's record and says whether it is valid."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TextIO

from bot.game import Card, Outcome, Round, Rules, score
from bot.game.payouts import insurance_payout, outcome
from bot.game.record import MalformedRecord, fingerprint, read_record
from bot.game.replay import Mismatch, replay

MAX_BYTES = 1 << 20


def verify(path: Path) -> int:
    """Returns the exit status: 0 for a valid record, 1 for a false one, 2 for any other file."""
    try:
        record = read_record(_load(path))
    except OSError as error:
        _say(f"Can't read {path}: {error.strerror}.", sys.stderr)
        return 2
    except MalformedRecord as error:
        _say(f"Can't check {path}: {error}.", sys.stderr)
        return 2
    try:
        round_ = replay(record)
    except Mismatch as error:
        _say(f"Round {record.round} does NOT check out: {error}.", sys.stdout)
        return 1
    for line in _report(round_, record.round):
        _say(line, sys.stdout)
    return 0


def _load(path: Path) -> object:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise MalformedRecord("it is over 1 MiB, too large to be a round's record")
    try:
        return json.loads(data, object_pairs_hook=_without_repeats, parse_int=_short_int)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise MalformedRecord(f"it is not JSON at {where}; use the file from /verify") from None
    except UnicodeDecodeError:
        raise MalformedRecord("it is not UTF-8 or UTF-16 text; use the file from /verify") from None
    except RecursionError:
        raise MalformedRecord("it is nested too deeply to be a round's record") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Rejects a repeated field: a person could read one copy while the check reads the other."""
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise MalformedRecord(f"the field {key!a:.40} appears twice")
        found[key] = value
    return found


def _short_int(digits: str) -> int:
    if len(digits) > 100:
        raise MalformedRecord("it holds a number of over 100 digits")
    return int(digits)


def _report(round_: Round, number: int) -> Iterator[str]:
    yield f"Round {number}"
    yield f"Seal    {round_.shoe.seal}"
    yield f"Rules   {_rules(round_.rules)}"
    yield f"Luck    {', '.join(map(repr, round_.shoe.luck)) or 'none'}"
    yield ""
    yield f"Dealer  {_cards(round_.dealer)}"
    for n, seat in enumerate(round_.seats):
        moves = ", ".join(move.replace("_", " ") for by, move in round_.actions if by == n)
        yield f"Seat {n + 1}  bet {seat.bet:,}; {moves or 'no moves'}"
        for hand in seat.hands:
            result = outcome(hand, round_.dealer)
            word = "blackjack" if result is Outcome.NATURAL else result
            yield f"        {_cards(hand.cards)}: {word}"
        if seat.insurance:
            won = insurance_payout(seat.insurance, round_.dealer)
            yield f"        insurance of {seat.insurance:,}: {'win' if won else 'loss'}"
        yield f"        staked {seat.staked:,}, got back {round_.payout(n):,}"
    yield ""
    yield "The seed fits the seal, and every card, move and payout follows from it and the rules."
    yield "Now compare the seal with the one on the board before the deal, and look for your luck."
    yield f"Fingerprint {fingerprint(round_, number)}"
    yield "If /verify showed another fingerprint, this file has been changed."


def _rules(rules: Rules) -> str:
    return ", ".join(
        [
            f"{rules.decks} deck{'s' if rules.decks > 1 else ''}",
            f"dealer {'hits' if rules.hits_soft_17 else 'stands on'} soft 17",
            f"blackjack pays {rules.blackjack_pays}",
            f"{'' if rules.double_after_split else 'no '}double after split",
            "late surrender" if rules.surrender else "no surrender",
        ]
    )


def _cards(cards: Sequence[Card]) -> str:
    total, soft = score(cards)
    return f"{' '.join(map(str, cards))} ({'soft ' if soft and total < 21 else ''}{total})"


def _say(line: str, stream: TextIO) -> None:
    """Prints the line, escaping control characters and any that the console can't encode.

    Luck words and file names come from other people, so they can't be trusted.
    """
    plain = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)
    encoding = stream.encoding or "utf-8"
    print(plain.encode(encoding, "backslashreplace").decode(encoding), file=stream)
