"""Making a move: a player's own, one that they chose early, or one for the absent."""

from bot.casino.players import Away
from bot.casino.session import Session
from bot.casino.table.model import Decided, MoveInfo, Table
from bot.coach.splits import PLENTY
from bot.game import Move, Phase, Round

FORCED = MoveInfo(Decided.FORCED, could_pay=False)


def make(s: Session, table: Table, round_: Round, seat: int, move: Move, balance: int) -> Table:
    """A legal move that `balance` can pay for."""
    sitter = table.seats[seat]
    table.bank.stake(s, sitter.player.id, round_.cost(seat, move))
    how = Decided.HINTED if sitter.hinted else Decided.ALONE
    if sitter.hinted or sitter.early:
        table = table.with_seat(seat, sitter._replace(hinted=False, early=None))
    info = MoveInfo(how, can_pay(round_, seat, balance), spare_bets(round_, seat, balance))
    return table.with_move(round_.play(seat, move), info)


def play_on(s: Session, table: Table) -> Table:
    """Make every move that needs no waiting for, in seat order."""
    while round_ := table.live_round:
        seat = next((n for n in round_.to_act if table.seats[n].away or table.seats[n].early), None)
        if seat is None:
            break
        sitter = table.seats[seat]
        if sitter.away is Away.LEFT and round_.phase is Phase.PLAY:
            # It is graded as their own move, or leaving would keep hard hands out of the rankings.
            table = make(
                s, table, round_, seat, Move.STAND, table.bank.balance(s, sitter.player.id)
            )
        elif sitter.away or sitter.early is None:
            move = Move.NO_INSURANCE if round_.phase is Phase.INSURANCE else Move.STAND
            table = table.with_move(round_.play(seat, move), FORCED)
        elif round_.cost(seat, sitter.early) <= (chips := table.bank.balance(s, sitter.player.id)):
            table = make(s, table, round_, seat, sitter.early, chips)
        else:  # the chips have gone to another table since, so the turn is theirs as usual
            table = table.with_seat(seat, sitter._replace(early=None))
    return table


def note_who_can_pay(s: Session, table: Table, round_: Round) -> Table:
    for seat in round_.to_act:
        sitter = table.seats[seat]
        able = can_pay(round_, seat, table.bank.balance(s, sitter.player.id))
        if able != sitter.can_pay:
            table = table.with_seat(seat, sitter._replace(can_pay=able))
    return table


def can_pay(round_: Round, seat: int, balance: int) -> bool:
    return all(round_.cost(seat, move) <= balance for move in round_.coming_moves(seat))


def spare_bets(round_: Round, seat: int, balance: int) -> int:
    """How many more bets the balance would cover after a split."""
    return min(max(balance // round_.seats[seat].bet - 1, 0), PLENTY)
