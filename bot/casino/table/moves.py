"""Making a move: a player's own, one that they chose early, or one for a player who is away."""

from dataclasses import dataclass, replace

from bot.casino.events import Event
from bot.casino.session import Session
from bot.casino.table.dealt_round import DealtRound, Decided, MoveInfo
from bot.casino.table.model import Table
from bot.casino.table.seats import Away
from bot.coach.splits import MOST_SPARE_BETS
from bot.game import Move, Phase, Round

FORCED = MoveInfo(Decided.FORCED, could_pay=False)


@dataclass(frozen=True, slots=True)
class EarlyMovePlayed(Event):
    table_id: int
    user: int


def make(s: Session, table: Table, dealt: DealtRound, n: int, move: Move, balance: int) -> Table:
    """Makes a legal move for seat `n`, whose player has `balance` and can pay for the move."""
    seat, round_ = dealt.seats[n], dealt.round
    table.bank.stake(s, seat.player.id, round_.cost(n, move))
    how = Decided.HINTED if seat.hinted else Decided.UNAIDED
    info = MoveInfo(how, can_pay(round_, n, balance), spare_bets(round_, n, balance))
    return table.with_dealt(dealt.with_move(n, move, info))


def play_on(s: Session, table: Table) -> Table:
    """Makes every move that the table need not wait for, in the order of the seats."""
    while dealt := table.in_play:
        ready = [n for n in dealt.round.to_act if dealt.seats[n].away or dealt.seats[n].early_move]
        if not ready:
            break
        table = _play_without_asking(s, table, dealt, ready[0])
    return table


def available(s: Session, table: Table) -> tuple[Move, ...]:
    """Returns the moves that anyone who has yet to act may make, now or early, and can pay for."""
    if (dealt := table.in_play) is None:
        return ()
    round_, found = dealt.round, set[Move]()
    for n, seat in enumerate(dealt.seats):
        if not seat.away and (new := set(round_.coming_moves(n)) - found):
            balance = table.bank.balance(s, seat.player.id)
            found.update(move for move in new if round_.cost(n, move) <= balance)
    return tuple(move for move in Move if move in found)


def can_pay(round_: Round, n: int, balance: int) -> bool:
    return all(round_.cost(n, move) <= balance for move in round_.coming_moves(n))


def spare_bets(round_: Round, n: int, balance: int) -> int:
    """Returns how many more bets the balance would cover after a split."""
    return min(max(balance // round_.seats[n].bet - 1, 0), MOST_SPARE_BETS)


def _play_without_asking(s: Session, table: Table, dealt: DealtRound, n: int) -> Table:
    seat, is_insurance = dealt.seats[n], dealt.round.phase is Phase.INSURANCE
    balance = table.bank.balance(s, seat.player.id)
    if seat.away is Away.LEFT and not is_insurance:
        # This is graded as the player's own move, or leaving would hide difficult decisions.
        return make(s, table, dealt, n, Move.STAND, balance)
    if seat.away or seat.early_move is None:
        move = Move.NO_INSURANCE if is_insurance else Move.STAND
        return table.with_dealt(dealt.with_move(n, move, FORCED))
    if dealt.round.cost(n, seat.early_move) > balance:
        # The chips have gone to another table since, so the player gets their turn as usual.
        return table.with_seat(replace(seat, early_move=None))
    s.emit(EarlyMovePlayed(table.id, seat.player.id))
    return make(s, table, dealt, n, seat.early_move, balance)
