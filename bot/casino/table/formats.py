"""Tables and finished rounds as the store's rows, and back.

A round is kept as its shoe, bets and moves, and is played again when it is read.
Rows written by a release must go on being read: add to these formats, and change nothing.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from bot.casino.players import NOBODY, Away, Past, Player, Sitter
from bot.casino.session import LOBBY_SECONDS
from bot.casino.settings import Settings
from bot.casino.table import timing
from bot.casino.table.model import (
    Closed,
    Decided,
    Lobby,
    MoveInfo,
    News,
    Notice,
    Playing,
    Podium,
    Result,
    SignUp,
    Table,
    Timer,
    Wait,
)
from bot.game import DECK, Card, Move, Round, Shoe
from bot.match import Entrant, Match
from bot.store import rounds, tables

TABLE_FORMAT = 2
Json = dict[str, Any]
_TYPES: dict[str, Callable[[Any], object]] = {
    "player": lambda saved: Player(**saved),
    "away": Away,
    "early": Move,
    "waits_for": Wait,
    "news": News,
    "stacks": tuple,
}
_dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@dataclass(frozen=True, slots=True)
class PastRound:
    guild: int
    number: int
    ended_at: float
    round: Round
    move_info: tuple[MoveInfo, ...]
    in_match: bool = False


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
        match=table.match.number if table.match else None,
    )


def read_round(row: rounds.Row) -> PastRound:
    rules = Settings.from_options(json.loads(row.settings)).rules
    shoe = Shoe.holding(_read_cards(row.shoe), rules.decks, row.seed)
    dealt = Round.deal(rules, shoe, json.loads(row.bets), json.loads(row.luck))
    played = _replay(dealt, json.loads(row.moves))
    in_match = row.match is not None
    return PastRound(row.guild, row.number, row.ended_at, played.round, played.move_info, in_match)


def write_table(table: Table) -> str:
    return _dumps(
        {
            "format": TABLE_FORMAT,
            "settings": table.settings.options(),
            "shoe": _write_shoe(table.shoe),
            "seats": list(map(_named, table.seats)),
            "waiting": list(map(_named, table.waiting)),
            "timers": list(map(_named, table.timers)),
            "previous": list(map(_named, table.previous)),
            "hold": table.hold and _named(table.hold),
            "notices": list(map(_named, table.notices)),
            "match": table.match and _write_match(table.match),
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
    seats = _read_sitters(saved["seats"])
    moves = saved.get("moves")
    played = None if moves is None else _replay(deal(settings, shoe, seats), moves)
    played = played and replace(played, news_from=saved["news_from"])
    return Table(
        id=row.id,
        version=row.version,
        guild=row.guild,
        channel=row.channel,
        number=row.number,
        settings=settings,
        shoe=shoe,
        phase=_read_phase(saved, played),
        seats=seats,
        waiting=_read_sitters(saved["waiting"]),
        timers=tuple(Timer(**_typed(timer)) for timer in saved["timers"]),
        owner=row.owner,
        previous=tuple(Past(**_typed(past)) for past in saved["previous"]),
        hold=saved["hold"] and Player(**saved["hold"]),
        notices=tuple(Notice(**_typed(notice)) for notice in saved["notices"]),
        match=saved["match"] and _read_match(saved["match"]),
    )


def _write_match(match: Match[Player]) -> Json:
    entrants = [asdict(e) | {"player": e.player._asdict()} for e in match.entrants]
    return asdict(replace(match, entrants=())) | {"entrants": entrants}


def _read_match(saved: Json) -> Match[Player]:
    entrants = tuple(Entrant(**_typed(entrant)) for entrant in saved["entrants"])
    return replace(Match(**saved), entrants=entrants)


def _write_phase(phase: SignUp | Lobby | Playing | Result) -> Json:
    if isinstance(phase, SignUp):
        return {"phase": "sign-up"}
    if isinstance(phase, Playing):
        return {"phase": "playing", "moves": _write_moves(phase), "news_from": phase.news_from}
    regulars = [player._asdict() for player in phase.regulars]
    if isinstance(phase, Lobby):
        return {"phase": "lobby", "regulars": regulars, "last_call": phase.last_call}
    return {
        "phase": "podium" if isinstance(phase, Podium) else "result",
        "ended_at": phase.ended_at,
        "next_shoe": _write_shoe(phase.next_shoe),
        "moves": phase.played and _write_moves(phase.played),
        "news_from": phase.played and phase.played.news_from,
        "closed": phase.closed,
        "keepers": list(map(_named, phase.keepers)),
        "opens_next": phase.opens_next,
        "regulars": regulars,
    }


def _read_phase(saved: Json, played: Playing | None) -> SignUp | Lobby | Playing | Result:
    regulars = tuple(Player(**player) for player in saved.get("regulars", ()))
    match saved["phase"]:
        case "sign-up":
            return SignUp()
        case "lobby":
            return Lobby(regulars, saved["last_call"])
        case "playing" if played and not played.round.over:
            return played
        case "result" | "podium" as kind if not played or played.round.over:
            closed = None if played else Closed(saved["closed"])
            next_shoe, keepers = _read_shoe(saved["next_shoe"]), _read_sitters(saved["keepers"])
            return (Podium if kind == "podium" else Result)(
                saved["ended_at"], next_shoe, played, closed, regulars, keepers, saved["opens_next"]
            )
    raise ValueError("the phase doesn't fit the moves")


def _from_format_1(old: Json) -> Json:
    """Format 1 has lists for named fields, and neither a phase nor timers."""

    def player(fields: list[Any]) -> Json:
        """It names a forgotten player in English."""
        return (NOBODY if fields[0] == NOBODY.id else Player(*fields))._asdict()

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
        "news_from": max(len(old["moves"] or ()) - 1, 0),
        "keepers": [],
        "opens_next": False,
        "previous": [],
        "hold": None,
        "match": None,
        "notices": [],
        "ended_at": old["since"],
        "next_shoe": old["next_shoe"] and shoe(old["next_shoe"]),
    }


def _read_sitters(saved: list[Json]) -> tuple[Sitter, ...]:
    return tuple(Sitter(**_typed(sitter)) for sitter in saved)


def _named(values: Any) -> Json:
    """A named tuple, less the fields that have their defaults."""
    defaults = values._field_defaults
    return {
        name: value._asdict() if isinstance(value, Player) else value
        for name, value in zip(values._fields, values, strict=True)
        if name not in defaults or value != defaults[name]
    }


def _typed(saved: Json) -> Json:
    return {name: _TYPES[name](v) if v and name in _TYPES else v for name, v in saved.items()}


def _write_moves(played: Playing) -> list[tuple[object, ...]]:
    """Each as its seat, the move, and its `MoveInfo`, of which format 1 lacks the last field."""
    pairs = zip(played.round.actions, played.move_info, strict=True)
    return [(*action, *info) for action, info in pairs]


def _replay(round_: Round, moves: list[list[Any]]) -> Playing:
    for seat, move, *_ in moves:
        round_ = round_.play(seat, Move(move))
    return Playing(round_, tuple(MoveInfo(Decided(how), *chips) for _, _, how, *chips in moves))


def _write_shoe(shoe: Shoe) -> Json:
    return {"decks": shoe.decks, "seed": shoe.seed.hex(), "cards": _write_cards(shoe.start).hex()}


def _read_shoe(saved: Json) -> Shoe:
    cards = _read_cards(bytes.fromhex(saved["cards"]))
    return Shoe.holding(cards, saved["decks"], bytes.fromhex(saved["seed"]))


def _write_cards(cards: Iterable[Card]) -> bytes:
    return bytes([card.index for card in cards])


def _read_cards(saved: bytes) -> tuple[Card, ...]:
    return tuple([DECK[index] for index in saved])
