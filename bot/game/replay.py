"""Plays a recorded round again, and checks each of the record's claims against the result."""

from dataclasses import replace

from bot.game.record import Record
from bot.game.round import MoveError, Round
from bot.game.shoe import Shoe


class Mismatch(Exception):
    """The record is well formed, but the round can't have gone as it says."""


def replay(record: Record) -> Round:
    shoe = Shoe.holding(record.shoe, record.rules.decks, record.seed)
    if shoe.commitment != record.commitment:
        raise Mismatch("the seed and the shoe are not the ones that the commitment was made to")
    # The cards don't depend on the moves. Checked first, a wrong card isn't blamed on a move.
    _check_cards(record, shoe)
    round_ = _play_moves(record, shoe)
    if len(round_.shoe.drawn) != len(record.drawn):
        raise Mismatch(
            f"the moves draw {len(round_.shoe.drawn)} cards, but the record has {len(record.drawn)}"
        )
    for seat, paid in enumerate(record.payouts):
        if paid != (due := round_.payout(seat)):
            raise Mismatch(f"the payout of seat {seat + 1} is {paid:,}, but the rules give {due:,}")
    return round_


def _check_cards(record: Record, shoe: Shoe) -> None:
    dealt = replace(shoe, luck=record.luck).after_drawing(len(record.drawn)).drawn
    for n, (claimed, due) in enumerate(zip(record.drawn, dealt, strict=True), 1):
        if claimed != due:
            raise Mismatch(f"card {n} is {claimed}, but the seed and the luck words give {due}")


def _play_moves(record: Record, shoe: Shoe) -> Round:
    round_ = Round.deal(record.rules, shoe, record.bets, record.luck)
    for n, (seat, move) in enumerate(record.moves, 1):
        try:
            round_ = round_.play(seat, move)
        except MoveError as error:
            raise Mismatch(f"move {n}, {move} by seat {seat + 1}, is refused: {error}") from None
    if not round_.over:
        raise Mismatch(f"the moves end while seat {round_.to_act[0] + 1} is still to act")
    return round_
