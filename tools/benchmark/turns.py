"""How long each turn was on screen, in a round where nobody moved, as far as shows from outside.

A turn is taken to end at the first sign that it has: a call with a later board arrives, even one
that is refused, or the round is paid. It may have ended sooner, so a fault found here is certain.
"""

import math
import re
from typing import NamedTuple

INSURANCE, RESULT = "insurance", "result"
_COUNTDOWN = re.compile(r"<t:(\d+):R>")
_SEAT = re.compile(r"^(?:▶ )?\*\*([^*]+)\*\* ((?:`|bet ).*(?:\n↳.*)*)", re.MULTILINE)
_TO_ACT = re.compile(r"^▶ \*\*([^*]+)\*\*", re.MULTILINE)


class Board(NamedTuple):
    """A board that the bot sent. Times are by the wall clock, like the countdown and the ledger."""

    turn: str | None
    """A player's name, INSURANCE or RESULT; None for a lobby."""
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
    body = call.body.get("data") or call.body
    return (body.get("embeds") or [{}])[0]


def read_board(call, clock_offset):
    embed = embed_of(call)
    countdown = _COUNTDOWN.search(embed.get("description", ""))
    return Board(
        turn_on(embed),
        call.at + clock_offset,
        call.applied_at + clock_offset if call.applied else math.inf,
        int(countdown[1]) if countdown else 0,
    )


def is_result(embed):
    return turn_on(embed) == RESULT


def turn_on(embed):
    story = embed.get("description", "")
    if "**Insurance?**" in story:
        return INSURANCE
    if "**The dealer " in story:
        return RESULT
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
    insurance = [INSURANCE] if seats.pop("Dealer").startswith("`A") else []
    if "The dealer has blackjack" in result["description"]:
        return insurance
    return insurance + [name for name, hands in seats.items() if "blackjack" not in hands.lower()]


def first_shown(boards, since):
    return min((board.applied for board in boards if board.applied >= since), default=math.inf)


def time_turns(order, boards, paid_at, since=0):
    """A `Turn` for each of `order`. What was on screen before `since` doesn't count as shown."""
    turns = []
    for n, name in enumerate(order):
        later = {*order[n + 1 :], RESULT}
        ended = min([paid_at, *(board.arrived for board in boards if board.turn in later)])
        own = [board for board in boards if board.turn == name and board.applied < math.inf]
        shown = first_shown(own, since)
        late = sum(board.countdown > ended for board in own)
        turns.append(Turn(ended - shown if shown < ended else None, late))
    return turns
