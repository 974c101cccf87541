"""Converts finished rounds to the store's rows, and back. Reviews and `/verify` read them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from bot.casino.settings import Settings
from bot.casino.table.dealt_round import DealtRound, Decided, MoveInfo
from bot.casino.table.model import Table
from bot.game import DECK, Card, Move, Round, Shoe
from bot.store import rounds

_dumps = partial(json.dumps, separators=(",", ":"))


@dataclass(frozen=True, slots=True)
class PastRound:
    guild: int
    number: int
    ended_at: float
    round: Round
    move_info: tuple[MoveInfo, ...]
    in_match: bool = False


def write_round(table: Table, dealt: DealtRound, ended_at: float) -> rounds.Row:
    round_ = dealt.round
    moves = zip(round_.actions, dealt.move_info, strict=True)
    return rounds.Row(
        guild=table.guild,
        number=table.number,
        ended_at=ended_at,
        settings=_dumps(table.settings.options()),
        seed=round_.shoe.seed,
        shoe=cards_as_bytes(round_.shoe.start),
        luck=_dumps(round_.shoe.luck),
        bets=_dumps([seat.bet for seat in round_.seats]),
        moves=_dumps([(*action, *info) for action, info in moves]),
        payouts=_dumps([round_.payout(n) for n in range(len(round_.seats))]),
        match=table.mode.match_number,
    )


def read_round(row: rounds.Row) -> PastRound:
    rules = Settings.from_options(json.loads(row.settings)).rules
    shoe = Shoe.holding(cards_from_bytes(row.shoe), rules.decks, row.seed)
    round_, move_info = Round.deal(rules, shoe, json.loads(row.bets), json.loads(row.luck)), []
    for seat, move, how, *chips in json.loads(row.moves):
        round_ = round_.play(seat, Move(move))
        move_info.append(MoveInfo(Decided(how), *chips))
    in_match = row.match is not None
    return PastRound(row.guild, row.number, row.ended_at, round_, tuple(move_info), in_match)


def cards_as_bytes(cards: Iterable[Card]) -> bytes:
    return bytes([card.index for card in cards])


def cards_from_bytes(saved: bytes) -> tuple[Card, ...]:
    return tuple([DECK[index] for index in saved])
