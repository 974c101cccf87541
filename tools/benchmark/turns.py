"""How long each turn was on screen, in a round where nobody moved, as far as shows from outside.

A turn is taken to end at the first sign that it has: a call with a later board arrives, even one
that is refused, or the round is paid. It may have ended sooner, so a fault found here is certain.
"""

import math
import re
from typing import NamedTuple

from bot.game.hand import INSURANCE_MOVES
from tests.support.board_checks import is_frame, is_result, presses_of

INSURANCE, DEALER, RESULT = "insurance", "dealer's turn", "result"
_COUNTDOWN = re.compile(r"<t:(\d+):R>")
_SEAT = re.compile(r"^(?:▶ )?\*\*([^*]+)\*\* ((?:`|bet ).*(?:\n↳.*)*)", re.MULTILINE)
_TO_ACT = re.compile(r"^▶ \*\*([^*]+)\*\*", re.MULTILINE)


class Board(NamedTuple):
    """A board that the bot sent. Times are by the wall clock, like the countdown and the ledger."""

    turn: str | None
    """A player's name, INSURANCE, DEALER or RESULT; None for a lobby."""
    arrived: float
    applied: float = math.inf
    countdown: int = 0


class Turn(NamedTuple):
    seconds: float | None
    """None if it was over before it was shown."""
    late_countdowns: int

    def cut_short(self, full):
        return self.seconds is not None and self.seconds < full


def embed_of(call):
    return (call.message_body.get("embeds") or [{}])[0]


def read_board(call, clock_offset):
    embed = embed_of(call)
    countdown = _COUNTDOWN.search(embed.get("description", ""))
    return Board(
        turn_in(call),
        call.at + clock_offset,
        call.applied_at + clock_offset if call.applied else math.inf,
        int(countdown[1]) if countdown else 0,
    )


def turn_in(call):
    """Whose turn it is on the board that the call sends, if it sends one."""
    embed = embed_of(call)
    buttons = call.message_body.get("components", []) if embed else []
    if is_result(buttons):
        return RESULT
    if is_frame(buttons):
        return DEALER
    if any(getattr(press, "move", None) in INSURANCE_MOVES for press in presses_of(buttons)):
        return INSURANCE
    return to_act(embed)


def to_act(embed):
    """The first seat that is marked."""
    marked = _TO_ACT.search(embed.get("description", ""))
    return marked and marked[1]


def seats_on(embed):
    """Each name's lines, the dealer's included, in order."""
    return dict(_SEAT.findall(embed["description"]))


def turns_played(result):
    """In order, from the cards on the result's embed: the boards before it may have missed some."""
    seats = seats_on(result)
    dealer = seats.pop("Dealer")
    insurance = [INSURANCE] if dealer.startswith("`A") else []
    if "blackjack" in dealer.lower():
        return insurance
    return insurance + [name for name, hands in seats.items() if "blackjack" not in hands.lower()]


def first_shown(boards, since):
    return min((board.applied for board in boards if board.applied >= since), default=math.inf)


def time_turns(order, boards, paid_at, since=0):
    """A `Turn` for each of `order`. What was on screen before `since` doesn't count as shown."""
    turns = []
    for n, name in enumerate(order):
        later = {*order[n + 1 :], DEALER, RESULT}
        ended = min([paid_at, *(board.arrived for board in boards if board.turn in later)])
        own = [board for board in boards if board.turn == name and board.applied < math.inf]
        shown = first_shown(own, since)
        late = sum(board.countdown > ended for board in own)
        turns.append(Turn(ended - shown if shown < ended else None, late))
    return turns
