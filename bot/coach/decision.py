"""A choice as the player faced it: nothing of the hole card or the real shoe."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from bot.game import Action, Card, Move, Round, Rules, Shoe


@dataclass(frozen=True, slots=True)
class Decision:
    hand: tuple[Card, ...]
    upcard: Card
    rules: Rules
    bet: int
    moves: tuple[Move, ...]
    """The legal moves, whether or not the player can pay for them."""
    from_split: bool = False
    hands_held: int = 1

    @classmethod
    def facing(cls, round_: Round, seat: int) -> Self:
        """The choice before a seat, now or when its turn comes."""
        moves = round_.coming_moves(seat)
        if not moves:
            raise ValueError(f"seat {seat} has nothing to decide")
        held, hand = round_.seats[seat], round_.hand_in_play(seat)
        return cls(
            hand.cards,
            round_.upcard,
            round_.rules,
            held.bet,
            moves,
            hand.from_split,
            len(held.hands),
        )

    @property
    def is_insurance(self) -> bool:
        return Move.INSURE in self.moves


def decisions(round_: Round) -> Iterator[tuple[Action, Decision]]:
    """Replay a round, finished or not: each of its actions, with the choice that it answered."""
    shoe = Shoe.holding(round_.shoe.start, round_.shoe.decks, round_.shoe.seed)
    bets = [seat.bet for seat in round_.seats]
    replay = Round.deal(round_.rules, shoe, bets, round_.shoe.luck)
    for action in round_.actions:
        yield action, Decision.facing(replay, action.seat)
        replay = replay.play(action.seat, action.move)
