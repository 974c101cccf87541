"""What a table does by itself: open, deal, stand for the absent, pay, and keep the clock."""

from dataclasses import dataclass, replace

from bot.casino import chips, saving, stats
from bot.casino.session import Session
from bot.casino.settings import settings_of
from bot.casino.table import Choice, Chosen, Closed, Table
from bot.game import MAX_SEATS, Move, Phase, Round, Shoe
from bot.store import accounts, servers
from bot.store.accounts import Reason

GRACE_SECONDS = 8
"""How long Deal waits for players from the last round."""
REGULARS_SECONDS = 120
ALONE_SECONDS = 600
LATEST_PING = 60
FORCED = Choice(Chosen.FORCED, could_pay=False)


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
    settings = settings_of(s, guild)
    if last and last.next_shoe and last.next_shoe.decks == settings.rules.decks:
        shoe = last.next_shoe
        regulars = last.regulars if s.now - last.since <= REGULARS_SECONDS else ()
    else:
        # Expecting nobody keeps the lobby open, so the new seal is seen before the deal.
        shoe, regulars = Shoe.fresh(settings.rules.decks, s.new_seed()), ()
    number = servers.next_round(s.db, guild)
    deadline = s.now + s.lobby_seconds
    return Table(
        guild, channel, number, settings, shoe, s.now, regulars=regulars, deadline=deadline
    )


def carry_on(s: Session, before: Table, table: Table) -> Change:
    """Take the table from an action to the next thing that it must wait for, and save it."""
    if table.in_lobby and not table.seats:
        table = finish(s, replace(table, closed=Closed.EMPTY, regulars=()), table.shoe)
    elif table.in_lobby and _ready(s, table):
        table = _deal(s, table)
    while (round_ := table.live_round) and (absent := _absent(table, round_)) is not None:
        move = Move.NO_INSURANCE if round_.phase is Phase.INSURANCE else Move.STAND
        table = apply(table, round_.play(absent, move), FORCED)
    if (round_ := table.live_round) and round_.over:
        return _settle(s, table, round_)
    if round_:
        table = _keep_clock(s, before, table, round_)
    return Change((saving.save(s, table),))


def apply(table: Table, round_: Round, choice: Choice) -> Table:
    return replace(table, round=round_, choices=(*table.choices, choice))


def restart_clock(s: Session, table: Table) -> Table:
    if table.in_lobby:
        return replace(table, deadline=s.now + s.lobby_seconds)
    seconds = table.settings.turn_seconds
    if table.alone:
        return replace(table, deadline=s.now + max(seconds, ALONE_SECONDS), ping_at=None)
    ping_at = None if table.slow else s.now + min(seconds / 2, LATEST_PING)
    return replace(table, deadline=s.now + seconds, ping_at=ping_at)


def finish(s: Session, table: Table, next_shoe: Shoe) -> Table:
    return replace(
        _end_turn(table), since=s.now, deadline=None, ping_at=None, waiting=(), next_shoe=next_shoe
    )


def void(s: Session, table: Table) -> Table:
    """Call the round off, and give every stake back."""
    for user, stake in table.stakes():
        chips.hold(s, table, user, -stake)
    shoe = Shoe.fresh(table.shoe.decks, s.new_seed()) if table.round else table.shoe
    voided = replace(table, closed=Closed.VOIDED, round=None, choices=(), seats=(), regulars=())
    return saving.save(s, finish(s, voided, shoe))


def _ready(s: Session, table: Table) -> bool:
    all_back = bool(table.regulars) and not table.missing
    time_up = table.deadline is not None and s.now >= table.deadline
    return all_back or time_up or len(table.seats) == MAX_SEATS


def _deal(s: Session, table: Table) -> Table:
    for seat in table.seats:
        accounts.set_last_bet(s.db, table.guild, seat.player.id, seat.bet)
    return replace(table, round=saving.deal(table.settings, table.shoe, table.seats), regulars=())


def _absent(table: Table, round_: Round) -> int | None:
    return next((n for n in round_.to_act if table.seats[n].away), None)


def _keep_clock(s: Session, before: Table, table: Table, round_: Round) -> Table:
    new_turn = table.turn != before.turn
    if new_turn:
        table = _end_turn(table)
    # Insurance has one clock for everyone, so an answer doesn't restart it.
    if new_turn or (table.step != before.step and round_.phase is Phase.PLAY):
        return restart_clock(s, table)
    if table.alone == before.alone:
        return table
    restarted = restart_clock(s, table)
    if table.alone or (restarted.deadline or 0) <= (table.deadline or 0):
        return restarted
    # A newcomer never lengthens the time of a player who was alone, but may be owed a ping.
    in_time = restarted.ping_at and restarted.ping_at < (table.deadline or 0)
    return replace(table, ping_at=restarted.ping_at if in_time else None)


def _end_turn(table: Table) -> Table:
    posted = table.posted
    if posted.ping:
        posted = posted._replace(ping=None, litter=(*posted.litter, posted.ping))
    return replace(table, slow=False, posted=posted)


def _settle(s: Session, table: Table, round_: Round) -> Change:
    seats = []
    for n, sitter in enumerate(table.seats):
        user, payout, staked = sitter.player.id, round_.payout(n), round_.seats[n].staked
        balance = accounts.post(
            s.db,
            table.guild,
            user,
            Reason.PAYOUT,
            payout,
            held=-staked,
            number=table.number,
            at=s.now,
        )
        stats.count_round(s, table.guild, user, round_, n)
        seats.append(sitter._replace(balance=balance))
    saving.record(s, table, round_)
    regulars = tuple(seat.player for seat in seats if not seat.away)
    paid = replace(table, seats=tuple(seats), regulars=regulars)
    result = saving.save(s, finish(s, paid, round_.shoe.next_round(s.new_seed())))
    if not table.waiting:
        return Change((result,))
    lobby = open_lobby(s, table.guild, table.channel, result)
    seated = replace(lobby, seats=table.waiting[:MAX_SEATS], waiting=table.waiting[MAX_SEATS:])
    return Change((result, *carry_on(s, lobby, seated).tables))
