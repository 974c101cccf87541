"""What a table does by itself: open, deal, stand for the absent, and pay."""

from dataclasses import dataclass, replace

from bot.casino import formats, saving, timing
from bot.casino.bank import ServerBank
from bot.casino.session import Session
from bot.casino.settings import settings_of
from bot.casino.table import Closed, Decided, Lobby, MoveInfo, Playing, Result, Table, Timer
from bot.game import MAX_SEATS, Move, Phase, Round, Shoe
from bot.store import accounts, servers, tables

REGULARS_SECONDS = 120
FORCED = MoveInfo(Decided.FORCED, could_pay=False)


@dataclass(frozen=True, slots=True)
class Change:
    """What an action did, for chat to show."""

    tables: tuple[Table, ...]
    """The table that was acted on, then any round that opened by itself after it."""
    opened: bool = False
    """The first table is new, and has no board yet."""
    topped_up_to: int = 0
    too_late: bool = False
    """A bet or luck word came after the deal."""
    refund: int = 0
    stood: bool = False
    """The player left with cards on the table."""

    @property
    def table(self) -> Table:
        return self.tables[0]


def open_lobby(s: Session, guild: int, channel: int, last: Table | None) -> Table:
    settings, result = settings_of(s, guild), last and last.phase
    if isinstance(result, Result) and result.next_shoe.decks == settings.rules.decks:
        shoe = result.next_shoe
        regulars = result.regulars if s.now - result.ended_at <= REGULARS_SECONDS else ()
    else:
        # Expecting nobody keeps the lobby open, so the new seal is seen before the deal.
        shoe, regulars = Shoe.fresh(settings.rules.decks, s.new_seed()), ()
    number = servers.next_round(s.db, guild)
    return Table(
        id=tables.add(s.db, guild, channel, number),
        version=0,
        guild=guild,
        channel=channel,
        number=number,
        bank=ServerBank(guild, number),
        settings=settings,
        shoe=shoe,
        phase=Lobby(regulars),
        timers=(Timer(0, s.lobby_seconds),),
    )


def advance(s: Session, before: Table, table: Table) -> Change:
    """Take the table from an action to the next thing that it must wait for, and save it."""
    if table.in_lobby and not table.seats:
        return Change((call_off(s, table, Closed.EMPTY),))
    if table.in_lobby and _everyone_is_in(table):
        table = deal(s, table)
    while (round_ := table.live_round) and (absent := _absent(table, round_)) is not None:
        move = Move.NO_INSURANCE if round_.phase is Phase.INSURANCE else Move.STAND
        table = table.with_move(round_.play(absent, move), FORCED)
    table = replace(table, version=table.version + 1)
    if isinstance(table.phase, Playing):
        if table.phase.round.over:
            return _settle(s, table, table.phase)
        table = replace(table, timers=timing.timers_in_play(before, table))
    return Change((saving.save(s, table),))


def deal(s: Session, table: Table) -> Table:
    for seat in table.seats:
        accounts.set_last_bet(s.db, table.guild, seat.player.id, seat.bet)
    return replace(table, phase=Playing(formats.deal(table.settings, table.shoe, table.seats)))


def call_off(s: Session, table: Table, why: Closed) -> Table:
    """End the table with no round played, and give every stake back."""
    for user, stake in table.stakes():
        table.bank.refund(s, user, stake)
    # Dealt again, the same shoe and seed would give cards that have been seen.
    shoe = Shoe.fresh(table.shoe.decks, s.new_seed()) if table.round else table.shoe
    emptied = replace(table, version=table.version + 1, seats=())
    return _finish(s, emptied, Result(s.now, shoe, closed=why))


def _everyone_is_in(table: Table) -> bool:
    return (bool(table.regulars) and not table.missing) or len(table.seats) == MAX_SEATS


def _absent(table: Table, round_: Round) -> int | None:
    return next((n for n in round_.to_act if table.seats[n].away), None)


def _finish(s: Session, table: Table, result: Result) -> Table:
    return saving.save(s, replace(table, phase=result, waiting=(), timers=()))


def _settle(s: Session, table: Table, played: Playing) -> Change:
    seats = tuple(
        sitter._replace(balance=table.bank.pay(s, sitter.player.id, played.round, n))
        for n, sitter in enumerate(table.seats)
    )
    saving.record(s, table, played)
    regulars = tuple(seat.player for seat in seats if not seat.away)
    next_shoe = played.round.shoe.next_round(s.new_seed())
    result = _finish(
        s, replace(table, seats=seats), Result(s.now, next_shoe, played, regulars=regulars)
    )
    if not table.waiting:
        return Change((result,))
    lobby = open_lobby(s, table.guild, table.channel, result)
    seated = replace(lobby, seats=table.waiting[:MAX_SEATS], waiting=table.waiting[MAX_SEATS:])
    return Change((result, *advance(s, lobby, seated).tables))
