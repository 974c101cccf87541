"""A choice as the player faced it: nothing of the hole card or the real shoe."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from bot.coach.splits import MOST_SPARE_BETS
from bot.game import Action, Card, Move, Round, Rules, Shoe
from bot.game.shoe import full_shoe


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
    spare_bets: int = MOST_SPARE_BETS
    """How many doubles and resplits the player could pay for after splitting."""
    seen: tuple[Card, ...] = ()
    """Further cards that a card counter takes out of the shoe."""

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
    for action, before in zip(round_.actions, _replay(round_), strict=True):
        yield action, Decision.facing(before, action.seat)


def counts(round_: Round) -> Iterator[Iterator[tuple[Card, ...]]]:
    """For each action, what a card counter could have `seen` at each moment of choosing it.

    There is more than one moment, as a move can be chosen while earlier seats still draw.
    """
    replay = list(_replay(round_))
    faced_from: dict[int, int] = {}
    for step, (seat, _) in enumerate(round_.actions):
        yield _counts(replay[faced_from.get(seat, 0) : step + 1], seat)
        faced_from[seat] = step + 1


def _replay(round_: Round) -> Iterator[Round]:
    """The round as it was before each of its actions."""
    shoe = Shoe.holding(round_.shoe.start, round_.shoe.decks, round_.shoe.seed)
    bets = [seat.bet for seat in round_.seats]
    replay = Round.deal(round_.rules, shoe, bets, round_.shoe.luck)
    for action in round_.actions:
        yield replay
        replay = replay.play(*action)


def _counts(moments: Sequence[Round], seat: int) -> Iterator[tuple[Card, ...]]:
    """Yields the further cards seen at each moment, latest first and without repeats."""
    for round_ in reversed({len(moment.shoe.drawn): moment for moment in moments}.values()):
        shoe = round_.shoe
        seen = Counter(card for held in round_.seats for hand in held.hands for card in hand.cards)
        # A shoe that has run dry has taken the earlier rounds' cards back.
        if len(shoe.drawn) <= len(shoe.start):
            seen += Counter(full_shoe(shoe.decks)) - Counter(shoe.start)
        yield tuple((seen - Counter(round_.hand_in_play(seat).cards)).elements())
