"""Tables and finished rounds as the store's rows, and back.

A round is kept as its shoe, bets and moves, and is played again when it is read.
Rows written by a release must go on being read: add to these formats, and change nothing.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.casino import timing
from bot.casino.bank import ServerBank
from bot.casino.session import LOBBY_SECONDS
from bot.casino.settings import Settings
from bot.casino.table import (
    Away,
    Closed,
    Decided,
    Lobby,
    MoveInfo,
    Player,
    Playing,
    Result,
    Sitter,
    Table,
    Timer,
)
from bot.game import DECK, Card, Move, Round, Shoe
from bot.store import rounds, tables

TABLE_FORMAT = 2
Json = dict[str, Any]
_dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@dataclass(frozen=True, slots=True)
class PastRound:
    guild: int
    number: int
    ended_at: float
    round: Round
    move_info: tuple[MoveInfo, ...]


class Unreadable(Exception):
    """A stored table is damaged. `repair.call_off_unreadable` mends its server."""

    def __init__(self, row: tables.Row, cause: Exception) -> None:
        super().__init__(f"round {row.number} of server {row.guild}: {cause!r}")
        self.guild = row.guild


def deal(settings: Settings, shoe: Shoe, seats: Sequence[Sitter]) -> Round:
    luck = [seat.luck for seat in seats if seat.luck]
    return Round.deal(settings.rules, shoe, [seat.bet for seat in seats], luck)


def write_round(table: Table, played: Playing, ended_at: float) -> rounds.Row:
    round_ = played.round
    return rounds.Row(
        guild=table.guild,
        number=table.number,
        ended_at=ended_at,
        settings=_dumps(table.settings.options()),
        seed=table.shoe.seed,
        shoe=_write_cards(table.shoe.start),
        luck=_dumps(round_.shoe.luck),
        bets=_dumps([seat.bet for seat in round_.seats]),
        moves=_dumps(_write_moves(played)),
        payouts=_dumps([round_.payout(n) for n in range(len(round_.seats))]),
    )


def read_round(row: rounds.Row) -> PastRound:
    rules = Settings.from_options(json.loads(row.settings)).rules
    shoe = Shoe.holding(_read_cards(row.shoe), rules.decks, row.seed)
    dealt = Round.deal(rules, shoe, json.loads(row.bets), json.loads(row.luck))
    played = _replay(dealt, json.loads(row.moves))
    return PastRound(row.guild, row.number, row.ended_at, played.round, played.move_info)


def write_table(table: Table) -> str:
    return _dumps(
        {
            "format": TABLE_FORMAT,
            "settings": table.settings.options(),
            "shoe": _write_shoe(table.shoe),
            "seats": [_write_sitter(sitter) for sitter in table.seats],
            "waiting": [_write_sitter(sitter) for sitter in table.waiting],
            "timers": [timer._asdict() for timer in table.timers],
            **_write_phase(table.phase),
        }
    )


def read_table(row: tables.Row) -> Table:
    try:
        saved = json.loads(row.state)
        if "format" in saved:
            return _read_table(row, saved)
        table = _read_table(row, _from_format_1(saved))
        return replace(table, timers=(timing.turn_timer(table),)) if table.live_round else table
    except Exception as error:
        raise Unreadable(row, error) from error


def _read_table(row: tables.Row, saved: Json) -> Table:
    settings, shoe = Settings.from_options(saved["settings"]), _read_shoe(saved["shoe"])
    seats = tuple(map(_read_sitter, saved["seats"]))
    moves = saved.get("moves")
    played = None if moves is None else _replay(deal(settings, shoe, seats), moves)
    return Table(
        id=row.id,
        version=row.version,
        guild=row.guild,
        channel=row.channel,
        number=row.number,
        bank=ServerBank(row.guild, row.number),
        settings=settings,
        shoe=shoe,
        phase=_read_phase(saved, played),
        seats=seats,
        waiting=tuple(map(_read_sitter, saved["waiting"])),
        timers=tuple(Timer(**timer) for timer in saved["timers"]),
    )


def _write_phase(phase: Lobby | Playing | Result) -> Json:
    if isinstance(phase, Playing):
        return {"phase": "playing", "moves": _write_moves(phase)}
    regulars = [player._asdict() for player in phase.regulars]
    if isinstance(phase, Lobby):
        return {"phase": "lobby", "regulars": regulars, "last_call": phase.last_call}
    return {
        "phase": "result",
        "ended_at": phase.ended_at,
        "next_shoe": _write_shoe(phase.next_shoe),
        "moves": phase.played and _write_moves(phase.played),
        "closed": phase.closed,
        "regulars": regulars,
    }


def _read_phase(saved: Json, played: Playing | None) -> Lobby | Playing | Result:
    regulars = tuple(Player(**player) for player in saved.get("regulars", ()))
    match saved["phase"]:
        case "lobby":
            return Lobby(regulars, saved["last_call"])
        case "playing" if played and not played.round.over:
            return played
        case "result" if not played or played.round.over:
            closed = None if played else Closed(saved["closed"])
            next_shoe = _read_shoe(saved["next_shoe"])
            return Result(saved["ended_at"], next_shoe, played, closed, regulars)
    raise ValueError("the phase doesn't fit the moves")


def _from_format_1(old: Json) -> Json:
    """Format 1 has lists for named fields, and neither a phase nor timers."""

    def player(fields: list[Any]) -> Json:
        return dict(zip(("id", "name", "username"), fields, strict=True))

    def sitter(fields: list[Any]) -> Json:
        names = ("bet", "luck", "away", "hinted", "balance")
        return {"player": player(fields[0]), **dict(zip(names, fields[1:], strict=True))}

    def shoe(fields: list[Any]) -> Json:
        return dict(zip(("decks", "seed", "cards"), fields, strict=True))

    phase = "result" if old["next_shoe"] else "lobby" if old["moves"] is None else "playing"
    return old | {
        "phase": phase,
        "shoe": shoe(old["shoe"]),
        "seats": list(map(sitter, old["seats"])),
        "waiting": list(map(sitter, old["waiting"])),
        "timers": [{"since": 0, "seconds": LOBBY_SECONDS}] if phase == "lobby" else [],
        "regulars": list(map(player, old["regulars"])),
        "last_call": False,
        "ended_at": old["since"],
        "next_shoe": old["next_shoe"] and shoe(old["next_shoe"]),
    }


def _write_sitter(sitter: Sitter) -> Json:
    return sitter._asdict() | {"player": sitter.player._asdict()}


def _read_sitter(saved: Json) -> Sitter:
    typed: Json = {
        "player": Player(**saved["player"]),
        "away": saved["away"] and Away(saved["away"]),
    }
    return Sitter(**saved | typed)


def _write_moves(played: Playing) -> list[tuple[object, ...]]:
    """Each as its seat, the move, how it was decided, and whether more could have been paid."""
    pairs = zip(played.round.actions, played.move_info, strict=True)
    return [(*action, *info) for action, info in pairs]


def _replay(round_: Round, moves: list[list[Any]]) -> Playing:
    for seat, move, _, _ in moves:
        round_ = round_.play(seat, Move(move))
    return Playing(round_, tuple(MoveInfo(Decided(how), pay) for _, _, how, pay in moves))


def _write_shoe(shoe: Shoe) -> Json:
    return {"decks": shoe.decks, "seed": shoe.seed.hex(), "cards": _write_cards(shoe.start).hex()}


def _read_shoe(saved: Json) -> Shoe:
    cards = _read_cards(bytes.fromhex(saved["cards"]))
    return Shoe.holding(cards, saved["decks"], bytes.fromhex(saved["seed"]))


def _write_cards(cards: Iterable[Card]) -> bytes:
    return bytes([card.index for card in cards])


def _read_cards(saved: bytes) -> tuple[Card, ...]:
    return tuple([DECK[index] for index in saved])
