"""Tables and finished rounds, to the store and back.

A round is kept as its shoe, bets and moves, and is played again when it is loaded.
Files written by a release must go on opening: add to these formats, and change nothing.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from bot.casino.session import Session
from bot.casino.settings import Settings
from bot.casino.table import Away, BoardId, Choice, Chosen, Closed, Player, Posted, Sitter, Table
from bot.game import DECK, Card, Move, Round, Shoe
from bot.store import rounds, tables

REMEMBERED_TABLES = 1024


@dataclass(frozen=True, slots=True)
class PastRound:
    guild: int
    number: int
    ended_at: float
    round: Round
    choices: tuple[Choice, ...]


def load(s: Session, channel: int) -> Table | None:
    return _recall(s, channel, tables.current(s.db, channel))


def load_board(s: Session, board: BoardId) -> Table | None:
    return _recall(s, board.channel, tables.numbered(s.db, *board))


def load_guild(s: Session, guild: int) -> list[Table]:
    return [read_table(state) for state in tables.of_guild(s.db, guild)]


def save(s: Session, table: Table) -> Table:
    posted = table.posted
    busy = not posted.final or bool(posted.litter or posted.receipts)
    ended_at = table.since if table.finished else None
    state = _write_table(table)
    tables.save(s.db, tables.Row(*table.board_id, table.guild, busy, ended_at, state))
    s.last_saved.pop(table.channel, None)
    if busy:
        s.last_saved[table.channel] = state, table
    if len(s.last_saved) > REMEMBERED_TABLES:
        del s.last_saved[next(iter(s.last_saved))]
    return table


def record(s: Session, table: Table, round_: Round) -> None:
    row = rounds.Row(
        guild=table.guild,
        number=table.number,
        ended_at=s.now,
        settings=_dumps(table.settings.options()),
        seed=table.shoe.seed,
        shoe=_write_cards(table.shoe.start),
        luck=_dumps(round_.shoe.luck),
        bets=_dumps([seat.bet for seat in round_.seats]),
        moves=_dumps(_write_moves(round_, table.choices)),
        payouts=_dumps([round_.payout(n) for n in range(len(round_.seats))]),
    )
    rounds.add(s.db, row, [seat.player.id for seat in table.seats])


def read_round(row: rounds.Row) -> PastRound:
    rules = Settings.from_options(json.loads(row.settings)).rules
    shoe = Shoe.holding(_read_cards(row.shoe), rules.decks, row.seed)
    dealt = Round.deal(rules, shoe, json.loads(row.bets), json.loads(row.luck))
    return PastRound(row.guild, row.number, row.ended_at, *_replay(dealt, json.loads(row.moves)))


def deal(settings: Settings, shoe: Shoe, seats: Sequence[Sitter]) -> Round:
    luck = [seat.luck for seat in seats if seat.luck]
    return Round.deal(settings.rules, shoe, [seat.bet for seat in seats], luck)


def read_table(state: str) -> Table:
    saved = json.loads(state)
    settings = Settings.from_options(saved["settings"])
    shoe = _read_shoe(saved["shoe"])
    seats = tuple(map(_read_sitter, saved["seats"]))
    round_: Round | None = None
    choices: tuple[Choice, ...] = ()
    if saved["moves"] is not None:
        round_, choices = _replay(deal(settings, shoe, seats), saved["moves"])
    board, ping, litter, receipts, final = saved["posted"]
    return Table(
        **{name: saved[name] for name in _PLAIN},
        settings=settings,
        shoe=shoe,
        seats=seats,
        waiting=tuple(map(_read_sitter, saved["waiting"])),
        regulars=tuple(Player(*player) for player in saved["regulars"]),
        round=round_,
        choices=choices,
        next_shoe=saved["next_shoe"] and _read_shoe(saved["next_shoe"]),
        closed=saved["closed"] and Closed(saved["closed"]),
        posted=Posted(board, ping, tuple(litter), tuple(receipts), final),
    )


_PLAIN = ("guild", "channel", "number", "since", "deadline", "ping_at", "slow")
_dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def _recall(s: Session, channel: int, state: str | None) -> Table | None:
    """Skip the replay if the store holds the very text that was last saved for this channel."""
    if state is None:
        return None
    saved, table = s.last_saved.get(channel, (None, None))
    return table if saved == state else read_table(state)


def _write_table(table: Table) -> str:
    return _dumps(
        {name: getattr(table, name) for name in _PLAIN}
        | {
            "settings": table.settings.options(),
            "shoe": _write_shoe(table.shoe),
            "seats": table.seats,
            "waiting": table.waiting,
            "regulars": table.regulars,
            "moves": table.round and _write_moves(table.round, table.choices),
            "next_shoe": table.next_shoe and _write_shoe(table.next_shoe),
            "closed": table.closed,
            "posted": table.posted,
        }
    )


def _read_sitter(saved: list[Any]) -> Sitter:
    player, bet, luck, away, hinted, balance = saved
    return Sitter(Player(*player), bet, luck, away and Away(away), hinted, balance)


def _write_moves(round_: Round, choices: Sequence[Choice]) -> list[tuple[object, ...]]:
    return [(*action, *choice) for action, choice in zip(round_.actions, choices, strict=True)]


def _replay(round_: Round, moves: list[list[Any]]) -> tuple[Round, tuple[Choice, ...]]:
    for seat, move, _, _ in moves:
        round_ = round_.play(seat, Move(move))
    return round_, tuple(Choice(Chosen(how), could_pay) for _, _, how, could_pay in moves)


def _write_shoe(shoe: Shoe) -> list[object]:
    return [shoe.decks, shoe.seed.hex(), _write_cards(shoe.start).hex()]


def _read_shoe(saved: list[Any]) -> Shoe:
    decks, seed, cards = saved
    return Shoe.holding(_read_cards(bytes.fromhex(cards)), decks, bytes.fromhex(seed))


def _write_cards(cards: Iterable[Card]) -> bytes:
    return bytes([card.index for card in cards])


def _read_cards(saved: bytes) -> tuple[Card, ...]:
    return tuple([DECK[index] for index in saved])
