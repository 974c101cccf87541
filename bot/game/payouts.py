"""Who won, and how many chips come back. A payout includes the stake."""

from collections.abc import Sequence
from enum import StrEnum

from bot.game.cards import Card
from bot.game.hand import Hand, Move
from bot.game.rules import NATURAL_ODDS, Rules
from bot.game.scoring import is_natural, score

INSURANCE_PAYS = 2


class Outcome(StrEnum):
    NATURAL = "natural"
    WIN = "win"
    PUSH = "push"
    LOSS = "loss"
    BUST = "bust"
    SURRENDER = "surrender"

    @property
    def is_win(self) -> bool:
        return self in (Outcome.WIN, Outcome.NATURAL)


def depends_on_dealer(hand: Hand) -> bool:
    return not (hand.natural or hand.score.bust or hand.ended_by is Move.SURRENDER)


def outcome(hand: Hand, dealer: Sequence[Card]) -> Outcome:
    if is_natural(dealer):
        return Outcome.PUSH if hand.natural else Outcome.LOSS
    if hand.natural:
        return Outcome.NATURAL
    if hand.ended_by is Move.SURRENDER:
        return Outcome.SURRENDER
    ours, theirs = hand.score, score(dealer)
    if ours.bust:
        return Outcome.BUST
    if theirs.bust or ours.total > theirs.total:
        return Outcome.WIN
    return Outcome.PUSH if ours.total == theirs.total else Outcome.LOSS


def payout(hand: Hand, dealer: Sequence[Card], rules: Rules) -> int:
    match outcome(hand, dealer):
        case Outcome.NATURAL:
            return hand.stake + _share(hand.stake, *NATURAL_ODDS[rules.blackjack_pays])
        case Outcome.WIN:
            return 2 * hand.stake
        case Outcome.PUSH:
            return hand.stake
        case Outcome.SURRENDER:
            return _share(hand.stake, 1, 2)
        case Outcome.LOSS | Outcome.BUST:
            return 0


def insurance_cost(bet: int) -> int:
    return bet // 2


def insurance_payout(stake: int, dealer: Sequence[Card]) -> int:
    return stake * (1 + INSURANCE_PAYS) if is_natural(dealer) else 0


def _share(chips: int, numerator: int, denominator: int) -> int:
    """A fraction of a chip goes to the player."""
    return -(-chips * numerator // denominator)
