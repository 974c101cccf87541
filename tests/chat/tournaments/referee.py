"""Judges a tournament from the words of its boards, by the usual rules. It uses nothing of `bot`.

A board that is not exactly one press on from the one before fails an assertion. So does a move
that was lost or made twice.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

FIRST_STACK, SMALLEST_BET = 1000, 50
PRIZE_PERCENTS = (50, 30, 20)
NOT_PLAY = {"Hint", "Review", "Other bet"}
MEDALS = {"🥇": 1, "🥈": 2, "🥉": 3}

_CARD = re.compile(r"`(\w+[♠♥♦♣])`")
_TABLE_LINE = re.compile(r"^(?:▶ )?(?:\*\*\w+\*\*|↳) (`.*)", re.MULTILINE)
_PLACE = re.compile(r"^(\S+) \*\*(\w+)\*\* (-?[\d,]+)(?: · prize ([\d,]+))?", re.MULTILINE)


class Place(NamedTuple):
    rank: int
    name: str
    score: int
    prize: int


@dataclass
class Hand:
    stake: int
    cards: list = field(default_factory=list)
    size: int = 2
    """How many cards it must have once its turn has come."""
    is_split: bool = False
    has_stopped: bool = False
    is_surrendered: bool = False

    @property
    def is_natural(self):
        return not self.is_split and _is_blackjack(self.cards)

    @property
    def is_done(self):
        return self.has_stopped or points(self.cards) >= 21

    @property
    def needs_dealer(self):
        return not (self.is_natural or self.is_surrendered or points(self.cards) > 21)

    def net(self, dealer):
        """A fraction of a chip goes to the player."""
        ours, theirs = points(self.cards), points(dealer)
        if _is_blackjack(dealer):
            return 0 if self.is_natural else -self.stake
        if self.is_natural:
            return self.stake + (self.stake + 1) // 2
        if self.is_surrendered:
            return -(self.stake // 2)
        if ours > 21 or ours < theirs <= 21:
            return -self.stake
        return 0 if ours == theirs else self.stake


class Referee:
    """Follows one entrant, from their first board."""

    def __init__(self, hands, board):
        self.hands_in_all, self.stack, self.nets = hands, FIRST_STACK, []
        self._hands, self._dealer, self._insurance = [], [], 0
        self._last = _facts(board)
        assert f"hand 1 of {hands}\nYou have 1,000 tournament chips" in board.text, board
        self._check_score(board)

    @property
    def has_open_hand(self):
        return bool(self._hands)

    @property
    def score(self):
        return score(self.nets, self.hands_in_all)

    def is_unchanged(self, board):
        return _facts(board) == self._last

    def follow(self, label, board):
        """The board must be what one press of that button leads to."""
        assert not self.is_unchanged(board), f"{label} changed nothing: {board}"
        assert f"hand {len(self.nets) + 1} of {self.hands_in_all}\n" in board.text, board
        self._last = _facts(board)
        dealer_line, *lines = _TABLE_LINE.findall(board.text) or [""]
        self._press(label)
        self._take_cards(_CARD.findall(dealer_line), [_CARD.findall(line) for line in lines])
        if "??" in dealer_line:
            self._check_in_play(board, lines)
        else:
            self._check_result(board, dealer_line, lines)

    def stand_at_the_close(self, dealer, hands):
        """No board shows how an open hand ended, so this takes its final cards."""
        for hand in self._hands:
            hand.has_stopped = True
        self._take_cards(dealer, hands)
        self._settle()

    def _press(self, label):
        if not self._hands:
            self._hands = [Hand(self.stack if label == "All in" else int(label))]
            return
        if label in ("Insure", "No insurance"):
            self._insurance = self._hands[0].stake // 2 if label == "Insure" else 0
            return
        at, hand = next((n, hand) for n, hand in enumerate(self._hands) if not hand.is_done)
        if label == "Split":
            first, second = hand.cards
            assert _value(first) == _value(second), hand
            self._hands[at : at + 1] = [
                Hand(hand.stake, [card], is_split=True, has_stopped=_value(card) == 1)
                for card in hand.cards
            ]
            return
        hand.size += label in ("Hit", "Double")
        hand.stake *= 2 if label == "Double" else 1
        hand.has_stopped, hand.is_surrendered = label != "Hit", label == "Surrender"

    def _take_cards(self, dealer, shown):
        """Cards stay where they were, and a split hand gets its second when its turn comes."""
        assert dealer[: len(self._dealer)] == self._dealer, (dealer, self._dealer)
        assert len(shown) == len(self._hands), (shown, self._hands)
        self._dealer, has_had_turn = dealer, True
        for hand, cards in zip(self._hands, shown, strict=True):
            assert cards[: len(hand.cards)] == hand.cards, (cards, hand)
            assert len(cards) == (hand.size if has_had_turn else 1), (cards, hand)
            hand.cards = cards
            has_had_turn &= hand.is_done
        assert sum(hand.stake for hand in self._hands) + self._insurance <= self.stack, self._hands

    def _check_in_play(self, board, lines):
        assert len(self._dealer) == 1, board
        if "No insurance" in board.buttons:
            assert _value(self._dealer[0]) == 1, board
        else:
            assert not all(hand.is_done for hand in self._hands), board
        for hand, line in zip(self._hands, lines, strict=True):
            facts = f" · {_total(hand.cards, hand.is_natural)} · bet {hand.stake:,} "
            assert facts in f"{line} ", (facts, board)
        assert re.search(rf"(of|stack) {self.stack:,}( ·|$)", lines[-1]), board
        assert (f"insurance {self._insurance:,}" in lines[-1]) == bool(self._insurance), board

    def _check_result(self, board, dealer_line, lines):
        dealer = self._dealer
        assert _is_blackjack(dealer) or all(hand.is_done for hand in self._hands), board
        assert dealer_line.endswith(f" · {_total(dealer, _is_blackjack(dealer))}"), board
        for hand, line in zip(self._hands, lines, strict=True):
            net = f"{hand.net(dealer):+,}".replace("-", "−") if hand.net(dealer) else "push"
            surrendered = "surrendered · " * hand.is_surrendered
            facts = f" · {_total(hand.cards, hand.is_natural)} · {surrendered}{net} "
            assert facts in f"{line} ", (facts, board)
        self._settle()
        assert lines[-1].endswith(f"→ {self.stack:,}"), (self.stack, board)
        self._check_score(board)

    def _settle(self):
        dealer = self._dealer
        if any(hand.needs_dealer for hand in self._hands):
            assert points(dealer[:-1]) < 17 <= points(dealer), dealer
        else:
            assert len(dealer) == 2, dealer
        insurance = self._insurance * (2 if _is_blackjack(dealer) else -1)
        self.nets.append(sum(hand.net(dealer) for hand in self._hands) + insurance)
        self.stack += self.nets[-1]
        self._hands, self._dealer, self._insurance = [], [], 0

    def _check_score(self, board):
        may_bet = self.stack >= SMALLEST_BET and len(self.nets) < self.hands_in_all
        words = "**Score: {:,}**" if may_bet else "**Your final score is {:,}.**"
        assert words.format(self.score) in board.text, (self.score, board)
        bets = [str(chips) for chips in (50, 100, 250, 500) if chips <= self.stack]
        assert plays(board) == ([*bets, "All in"] if may_bet else []), board


def plays(board):
    """The labels of the lit buttons that bet or move."""
    return [label for label in board.buttons if label not in NOT_PLAY]


def score(nets, hands):
    return FIRST_STACK + sum(nets) - SMALLEST_BET * (hands - len(nets))


def places_due(scores, prize):
    """From each name's score. Those who tie share a rank, and the prizes of their places."""
    places = []
    for name, own in sorted(scores.items(), key=lambda item: -item[1]):
        ahead = sum(other > own for other in scores.values())
        level = sum(other == own for other in scores.values())
        share = prize * sum(PRIZE_PERCENTS[ahead : ahead + level]) // (100 * level)
        places.append(Place(ahead + 1, name, own, share))
    return places


def places_on(message):
    return [
        Place(MEDALS.get(rank) or int(rank.strip("`#")), name, _number(chips), _number(prize))
        for rank, name, chips, prize in _PLACE.findall(message.text)
        if rank != "🏆"
    ]


def points(cards):
    hard = sum(map(_value, cards))
    return hard + 10 if hard <= 11 and 1 in map(_value, cards) else hard


def _value(card):
    return {"A": 1, "J": 10, "Q": 10, "K": 10}.get(card[:-1]) or int(card[:-1])


def _is_blackjack(cards):
    return len(cards) == 2 and points(cards) == 21


def _total(cards, is_natural):
    total = points(cards)
    if is_natural:
        return "blackjack"
    if total > 21:
        return f"bust {total}"
    return f"soft {total}" if sum(map(_value, cards)) < total < 21 else str(total)


def _facts(board):
    """All that only the entrant's own presses can change."""
    return board.embed["title"], _TABLE_LINE.findall(board.text), board.buttons


def _number(text):
    return int(text.replace(",", "") or 0)
