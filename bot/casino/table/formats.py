"""Converts tables to the JSON in the store's rows, and back.

The JSON follows the types: a dataclass is an object with its fields' names, a named tuple is a
list, and a member of a union has its class's name under "type". A field with its default is left
out. So renaming a class or a field, changing a default, or adding a field without one changes the
database's format, and needs a migration.
"""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any

from cattrs.preconf.json import make_converter
from cattrs.strategies import configure_tagged_union

from bot.casino.events import PublicEvent
from bot.casino.settings import Settings
from bot.casino.table.countdown import Countdown
from bot.casino.table.highlights import Feat
from bot.casino.table.model import Table
from bot.casino.table.modes import AnyMode
from bot.casino.table.phases import Playing, TablePhase
from bot.casino.table.records import cards_as_bytes, cards_from_bytes
from bot.game import Move, Round, Rules, Shoe
from bot.store import tables

Json = dict[str, Any]


class Unreadable(Exception):
    """A stored table is damaged. `repair.call_off_unreadable` mends its server."""

    def __init__(self, row: tables.Row, cause: Exception) -> None:
        super().__init__(f"round {row.number} of server {row.guild}: {cause!r}")
        self.guild = row.guild


@dataclass(frozen=True, slots=True)
class _State:
    """The fields of a table that have no column of their own, in the same order."""

    settings: Settings
    mode: AnyMode
    phase: TablePhase
    countdown: Countdown
    events: tuple[PublicEvent, ...]
    previous_number: int | None = None
    recent_feats: tuple[Feat | None, ...] = ()


_fields_of_state = attrgetter(*(field.name for field in fields(_State)))


def write_table(table: Table) -> str:
    state = _State(*_fields_of_state(table))
    return _converter.dumps(state, separators=(",", ":"), check_circular=False)


def read_table(row: tables.Row) -> Table:
    try:
        state = _converter.loads(row.state, _State)
        place = row.id, row.version, row.guild, row.channel, row.number
        table = Table(*place, *_fields_of_state(state))
        _check_round(table)
    except Exception as error:
        raise Unreadable(row, error) from error
    return table


def _check_round(table: Table) -> None:
    if dealt := table.dealt:
        round_ = dealt.round
        if (len(round_.seats), len(round_.actions)) != (len(dealt.seats), dealt.step):
            raise ValueError("the seats or the moves don't fit the round")
        if round_.over == isinstance(table.phase, Playing):
            raise ValueError("the phase doesn't fit the moves")


def _write_shoe(shoe: Shoe) -> Json:
    return {"decks": shoe.decks, "seed": shoe.seed.hex(), "cards": cards_as_bytes(shoe.start).hex()}


def _read_shoe(saved: Json, _: object = Shoe) -> Shoe:
    cards = cards_from_bytes(bytes.fromhex(saved["cards"]))
    return Shoe.holding(cards, saved["decks"], bytes.fromhex(saved["seed"]))


def _write_round(round_: Round) -> Json:
    """A round is stored as what it began with and its moves, and is played again to read it."""
    return {
        "rules": _converter.unstructure(round_.rules),
        "shoe": _write_shoe(round_.shoe),
        "bets": [seat.bet for seat in round_.seats],
        "luck": round_.shoe.luck,
        "moves": round_.actions,
    }


def _read_round(saved: Json, _: object) -> Round:
    rules = _converter.structure(saved["rules"], Rules)
    round_ = Round.deal(rules, _read_shoe(saved["shoe"]), saved["bets"], saved["luck"])
    for seat, move in saved["moves"]:
        round_ = round_.play(seat, Move(move))
    return round_


_converter = make_converter(detailed_validation=False, omit_if_default=True)
_converter.register_unstructure_hook(Settings, Settings.stored)
_converter.register_structure_hook(Settings, lambda saved, _: Settings.from_options(saved))
_converter.register_unstructure_hook(Shoe, _write_shoe)
_converter.register_structure_hook(Shoe, _read_shoe)
_converter.register_unstructure_hook(Round, _write_round)
_converter.register_structure_hook(Round, _read_round)
for _union in (AnyMode, TablePhase, PublicEvent):
    configure_tagged_union(_union, _converter, tag_name="type")
